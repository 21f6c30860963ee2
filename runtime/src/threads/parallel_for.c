/* weft_parallel_for, which makes a job of each range of indices. */
#include "thread_pool.h"

enum { DEFAULT_RANGE_COUNT = 256 };

typedef struct index_ranges {
    void (*run)(void *data, size_t first, size_t count);
    void *data;
    size_t count;
    size_t grain;
} index_ranges;

static void run_index_range(void *data, size_t index) {
    const index_ranges *ranges = data;
    size_t first = index * ranges->grain;
    ranges->run(ranges->data, first, min_size(ranges->grain, ranges->count - first));
}

void weft_parallel_for(weft_tasks tasks, size_t count, size_t grain,
                       void (*run)(void *data, size_t first, size_t count), void *data) {
    if (count != 0) {
        index_ranges ranges = {run, data, count, grain != 0 ? grain : (count - 1) / DEFAULT_RANGE_COUNT + 1};
        thread_pool_for(tasks.workers, (count - 1) / ranges.grain + 1, run_index_range, NULL, &ranges);
    }
}
