/* acc lsp: the language server, on the standard input and output. */
#include "acc/editor/lsp/server.h"
#include "base/clock.h"
#include "base/command_line.h"
#include "base/files.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { PAUSE_MILLISECONDS = 150 };

/* A thread reads the input, because Windows cannot wait for a pipe with a time limit. Its state is
 * static, since no portable call interrupts a read: the thread may run until the process ends. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t arrived = PTHREAD_COND_INITIALIZER;
static Buffer received;
static bool input_ended;

static void *read_input(void *unused) {
    char chunk[1 << 16];
    for (bool ended = false; !ended;) {
        ssize_t size = read(STDIN_FILENO, chunk, sizeof chunk);
        ended = size == 0 || (size < 0 && errno != EINTR);
        pthread_mutex_lock(&lock);
        buffer_append(&received, chunk, (size_t)MAX(size, 0));
        input_ended = ended;
        pthread_cond_signal(&arrived);
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

/* Takes all that has arrived, which is nothing after a pause. False once there can be no more. */
static bool await_input(Buffer *input) {
    int64_t end = file_clock() + (int64_t)PAUSE_MILLISECONDS * CLOCK_MILLISECOND;
    struct timespec deadline = {end / CLOCK_SECOND, (long)(end % CLOCK_SECOND)};
    pthread_mutex_lock(&lock);
    while (received.count == 0 && !input_ended &&
           pthread_cond_timedwait(&arrived, &lock, &deadline) == 0)
        continue;
    Buffer emptied = {input->items, 0, input->capacity};
    *input = received;
    received = emptied;
    bool goes_on = !input_ended || input->count > 0;
    pthread_mutex_unlock(&lock);
    return goes_on;
}

static int run(const Arguments *arguments) {
    (void)arguments;
    pthread_t thread;
    if (pthread_create(&thread, NULL, read_input, NULL) != 0)
        memory_exhausted();
    pthread_detach(thread);
    Server *server = server_new();
    Buffer input = {0}, output = {0};
    while (!server_has_ended(server) && !ferror(stdout) && await_input(&input)) {
        output.count = 0;
        if (input.count > 0)
            server_receive(server, input.items, input.count, &output);
        else
            server_idle(server, &output);
        if (output.count > 0 && fwrite(output.items, 1, output.count, stdout) > 0)
            fflush(stdout);
    }
    int status = server_exit_status(server);
    server_free(server);
    free(input.items);
    free(output.items);
    return status;
}

static const Option options[] = {
    {"stdio", 0, NULL, "changes nothing; some editors pass it to every server"},
    {0},
};

const Command lsp_command = {
    .name = "lsp",
    .synopsis = "[--stdio]",
    .summary = "Serves an editor with errors, completion and more.",
    .details = "It speaks the Language Server Protocol on the standard input and output, so it is\n"
               "for the editor to start. It writes no files.",
    .example = "acc lsp --stdio",
    .options = {options},
    .run = run,
};
