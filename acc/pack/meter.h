/* Turns the work of many threads into calls of a job's progress hook. */
#ifndef ACC_PACK_METER_H
#define ACC_PACK_METER_H

#include "acc/pack/pack.h"

#include <pthread.h>

/* The two long steps, which count as half of the work each. */
typedef enum MeteredStep { STEP_READING, STEP_ENCODING, METERED_STEP_COUNT } MeteredStep;

typedef struct Meter {
    const PackJob *job;
    MeteredStep step;
    uint64_t done, total;
    pthread_mutex_t lock;
} Meter;

static inline Meter meter_start(const PackJob *job, MeteredStep step, uint64_t total) {
    return (Meter){job, step, 0, total, PTHREAD_MUTEX_INITIALIZER};
}

static inline void meter_advance(Meter *meter, uint64_t amount) {
    enum { WHOLE_STEP = 1000 };
    if (!meter->job->progress)
        return;
    pthread_mutex_lock(&meter->lock);
    meter->done += amount;
    uint64_t part =
        meter->done < meter->total ? WHOLE_STEP * meter->done / meter->total : WHOLE_STEP;
    meter->job->progress(meter->job->context, meter->step * WHOLE_STEP + part,
                         METERED_STEP_COUNT * WHOLE_STEP);
    pthread_mutex_unlock(&meter->lock);
}

#endif
