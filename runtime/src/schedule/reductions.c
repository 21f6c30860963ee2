#include "reductions.h"

/* Fewer contributions are folded sooner than other threads could be handed them. */
enum { SHARED_FOLD_FROM = 8192 };

void reductions_begin(const bound_body *b, size_t job, size_t job_count) {
    for (size_t i = 0; i < b->plan->reducer_count; i++) {
        reducer_begin(&b->jobs.items[job]->reducers[i], job_count > 1 ? &b->jobs.items[0]->reducers[i] : NULL);
    }
}

void reductions_end_partials(const bound_body *b, const job_context *job) {
    for (size_t i = 0; i < b->plan->reducer_count; i++) {
        if (has_ordered_partials(job->reducers[i].reduction)) {
            reducer_end_partial(&job->reducers[i]);
        }
    }
}

typedef struct fold_job {
    const bound_body *body;
    size_t job_count;
} fold_job;

/* Folds one bucket of every reduction. Jobs are in row order. */
static void fold_bucket(void *data, size_t number) {
    const fold_job *fold = data;
    const bound_body *b = fold->body;
    for (size_t i = 0; i < b->plan->reducer_count; i++) {
        for (size_t k = 0; k < fold->job_count && number < b->jobs.items[k]->reducers[i].bucket_count; k++) {
            reducer_fold_bucket(&b->jobs.items[k]->reducers[i], number);
        }
    }
}

void reductions_fold(const bound_body *b, size_t job_count) {
    size_t logged = 0;
    size_t buckets = 0;
    for (size_t k = 0; k < job_count; k++) {
        for (size_t i = 0; i < b->plan->reducer_count; i++) {
            reducer *r = &b->jobs.items[k]->reducers[i];
            reducer_end_batch(r);
            logged += reducer_logged(r);
            buckets = max_size(buckets, r->bucket_count);
        }
    }
    fold_job fold = {b, job_count};
    if (job_count > 1 && buckets > 1 && logged >= SHARED_FOLD_FROM) {
        thread_pool_for(b->app->pool, buckets, fold_bucket, NULL, &fold);
    } else {
        for (size_t number = 0; logged != 0 && number < buckets; number++) {
            fold_bucket(&fold, number);
        }
    }
    for (size_t k = 0; k < job_count; k++) {
        for (size_t i = 0; i < b->plan->reducer_count; i++) {
            reducer_finish(&b->jobs.items[k]->reducers[i]);
        }
    }
}
