/* Runs independent jobs on several cores. */
#include "runtime/io/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct Queue {
    acc_job *job;
    void *context;
    size_t count;
    atomic_size_t next;
} Queue;

typedef struct Worker {
    Queue *queue;
    uint32_t number;
    pthread_t thread;
} Worker;

static long core_count(void) {
#if defined(_WIN32)
    return pthread_num_processors_np();
#elif defined(CPU_COUNT)
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                               : sysconf(_SC_NPROCESSORS_ONLN);
#else
    return sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

uint32_t acc_thread_count(uint32_t wanted) {
    int64_t count = wanted ? (int64_t)wanted : core_count();
    return count < 1 ? 1 : count > ACC_MAX_THREADS ? ACC_MAX_THREADS : (uint32_t)count;
}

static void *work(void *argument) {
    const Worker *worker = argument;
    Queue *queue = worker->queue;
    for (size_t index; (index = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->job(queue->context, index, worker->number);
    return NULL;
}

void acc_parallel(uint32_t threads, size_t count, acc_job *job, void *context) {
    Queue queue = {job, context, count, 0};
    Worker workers[ACC_MAX_THREADS];
    threads = acc_thread_count(threads);
    uint32_t started = 1;
    for (; started < threads && started < count; started++) {
        workers[started] = (Worker){.queue = &queue, .number = started};
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0)
            break;
    }
    work(&(Worker){.queue = &queue});
    while (--started > 0)
        pthread_join(workers[started].thread, NULL);
}
