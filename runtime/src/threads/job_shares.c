#include "job_shares.h"

void job_shares_init(job_shares *shares, size_t first, size_t end, size_t threads) {
    size_t job_count = end - first;
    shares->count = min_size(threads, MAX_JOB_SHARES);
    for (size_t i = 0; i < shares->count; i++) {
        job_share *share = &shares->items[i];
        share->size = job_count / shares->count + (i < job_count % shares->count);
        atomic_init(&share->claims, 0);
        atomic_init(&share->front, first);
        first += share->size;
        atomic_init(&share->back, first);
    }
}

static size_t share_left(job_share *share) {
    return share->size - min_size(atomic_load_explicit(&share->claims, memory_order_relaxed), share->size);
}

bool job_shares_take(job_shares *shares, size_t thread, size_t *index) {
    for (size_t i = 0; i < shares->count; i++) {
        job_share *share = &shares->items[(thread + i) % shares->count];
        if (share_left(share) != 0 &&
            atomic_fetch_add_explicit(&share->claims, 1, memory_order_relaxed) < share->size) {
            *index = i == 0 ? atomic_fetch_add_explicit(&share->front, 1, memory_order_relaxed)
                            : atomic_fetch_sub_explicit(&share->back, 1, memory_order_relaxed) - 1;
            return true;
        }
    }
    return false;
}

size_t job_shares_left(job_shares *shares) {
    size_t left = 0;
    for (size_t i = 0; i < shares->count; i++) {
        left += share_left(&shares->items[i]);
    }
    return left;
}
