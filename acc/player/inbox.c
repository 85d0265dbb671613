/* The threads that wait for news of builds, and the place where they leave it. */
#include "acc/player/inbox.h"

#include "base/path.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { POLL_MILLISECONDS = 100 };

typedef struct WatchedFile {
    char *path; /* or NULL */
    acc_stamp stamp;
    atomic_bool changed;
} WatchedFile;

/* All this is static, because no portable call interrupts a read: the threads run until the process
 * ends. The lock guards all that is not atomic. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static acc_app *app_to_wake;
static Buffer received;
static atomic_bool input_ended;
static WatchedFile sprite_table, backdrop;

static void post(const char *bytes, size_t size) {
    pthread_mutex_lock(&lock);
    buffer_append(&received, bytes, size);
    if (app_to_wake)
        acc_app_wake(app_to_wake);
    pthread_mutex_unlock(&lock);
}

/* It avoids stdio, whose lock this thread would still hold when the process exits. */
static void *read_input(void *unused) {
    char chunk[1 << 16];
    ssize_t size;
    while ((size = read(STDIN_FILENO, chunk, sizeof chunk)) > 0 || (size < 0 && errno == EINTR))
        post(chunk, (size_t)MAX(size, 0));
    input_ended = true;
    post("", 0);
    return unused;
}

static void look_at(WatchedFile *file) {
    pthread_mutex_lock(&lock);
    acc_stamp before = file->stamp;
    bool changed = file->path && acc_file_stamp(file->path, &file->stamp) &&
                   !acc_same_stamp(&before, &file->stamp);
    pthread_mutex_unlock(&lock);
    if (changed) {
        file->changed = true;
        post("", 0);
    }
}

/* A build replaces sprites.dat last, so a new one means that the whole set is ready. */
static void *watch_files(void *unused) {
    for (;;) {
        acc_sleep(POLL_MILLISECONDS);
        look_at(&sprite_table);
        look_at(&backdrop);
    }
    return unused;
}

static bool start_thread(void *run(void *)) {
    pthread_t thread;
    return pthread_create(&thread, NULL, run, NULL) == 0 && pthread_detach(thread) == 0;
}

bool inbox_open(acc_app *app, const char *folder, bool reads_input) {
    app_to_wake = app;
    sprite_table.path = path_join(folder, "sprites.dat");
    acc_file_stamp(sprite_table.path, &sprite_table.stamp);
    return start_thread(watch_files) && (!reads_input || start_thread(read_input));
}

void inbox_close(void) {
    pthread_mutex_lock(&lock);
    app_to_wake = NULL;
    pthread_mutex_unlock(&lock);
}

bool inbox_take_message(BuildMessage *message) {
    pthread_mutex_lock(&lock);
    bool taken = build_message_take(&received, message);
    pthread_mutex_unlock(&lock);
    return taken;
}

bool inbox_take_folder_change(void) {
    return atomic_exchange(&sprite_table.changed, false);
}

void inbox_watch_backdrop(const char *path, acc_stamp stamp) {
    pthread_mutex_lock(&lock);
    free(backdrop.path);
    backdrop.path = text_format("%s", path);
    backdrop.stamp = stamp;
    pthread_mutex_unlock(&lock);
}

bool inbox_take_backdrop_change(void) {
    return atomic_exchange(&backdrop.changed, false);
}

bool inbox_input_ended(void) {
    return input_ended;
}
