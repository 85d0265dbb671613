/* Puts off the signals that ask a program to stop. */
#include "base/interrupts.h"

#include "base/memory.h"

#include <signal.h>
#include <stdatomic.h>

#ifdef SIGHUP
static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
#else
static const int signals[] = {SIGINT, SIGTERM, SIGBREAK};
#endif

static void (*usual_handlers[COUNT_OF(signals)])(int);
static atomic_int pending;
static atomic_int depth; /* while one thread has put them off, others may do so too */

static void note_signal(int number) {
    pending = number;
}

void interrupts_defer(void) {
    if (depth++ > 0)
        return;
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        usual_handlers[i] = signal(signals[i], note_signal);
        if (usual_handlers[i] == SIG_IGN) /* as under nohup */
            signal(signals[i], SIG_IGN);
    }
}

void interrupts_resume(void) {
    if (--depth > 0)
        return;
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        signal(signals[i], usual_handlers[i]);
    int number = pending;
    pending = 0;
    if (number)
        raise(number);
}

bool interrupt_is_pending(void) {
    return pending;
}
