/* Runs independent jobs on several cores. */
#ifndef ACC_IO_PARALLEL_H
#define ACC_IO_PARALLEL_H

#include <stddef.h>
#include <stdint.h>

enum { ACC_MAX_THREADS = 256 };

/* `wanted`, or for 0 the cores that this process may use; from 1 to ACC_MAX_THREADS. */
uint32_t acc_thread_count(uint32_t wanted);

/* No two jobs run at once with the same `worker`, which is below acc_thread_count(threads).
 * Worker 0 is the calling thread. */
typedef void acc_job(void *context, size_t index, uint32_t worker);

/* Runs the job for each index below `count`, started in order, and returns when all have ended.
 * It cannot fail: work for which no thread can be had falls to the others. */
void acc_parallel(uint32_t threads, size_t count, acc_job *job, void *context);

#endif
