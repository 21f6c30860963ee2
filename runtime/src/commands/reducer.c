#include "reducer.h"

enum { BUCKET_BYTES = 1024 };

static char *partial_at(const reducer *r, size_t i) {
    return (char *)r->shared.partial + i * r->reduction->size;
}

bool reducer_init(reducer *r, const weft_reduction *reduction, world_state *state, const weft_label *system,
                  const component_store *component, uint32_t threads) {
    *r = (reducer){.reduction = reduction, .state = state, .system = system};
    r->resource = reduction->resource ? state_find(state, reduction->resource) : NULL;
    size_t buckets = 1;
    while (threads > 1 && reduction->partial_count == 0 && buckets < min_size((size_t)2 * threads, MAX_BUCKETS)) {
        buckets *= 2;
    }
    size_t batch_length = reduction->partial_count == 0 ? BATCH_LENGTH : 0;
    size_t batch_size = batch_length * sizeof *r->batch;
    size_t log_size = round_up(buckets * sizeof *r->log, CACHE_LINE);
    size_t partial_size = round_up(reduction->partial_count * reduction->size, CACHE_LINE);
    size_t turn_size = buckets > 1 ? CACHE_LINE : 0;
    size_t size = batch_size + log_size + partial_size + turn_size;
    r->batch = memory_alloc_zeroed(&state->fixed.memory, 1, size, CACHE_LINE);
    if (!r->batch) {
        return false;
    }
    r->log = (void *)(r->batch + batch_length);
    r->own_turn = turn_size != 0 ? (void *)((char *)r->batch + size - turn_size) : NULL;
    r->bucket_count = buckets;
    r->shared = (weft_reducer){&r->shared, r->batch, r->batch + batch_length, .partial = (char *)r->log + log_size,
                               .watched = component && component->info->watched};
    for (size_t i = 0; i < reduction->partial_count; i++) {
        copy_bytes(partial_at(r, i), &reduction->identity, reduction->size);
    }
    return true;
}

void reducer_trim(reducer *r) {
    for (size_t i = 0; i < r->bucket_count; i++) {
        ASSERT(r->log[i].count == 0);
        ARRAY_FREE(r->state->mem, &r->log[i]);
    }
    ARRAY_FREE(r->state->mem, &r->unmerged);
    ARRAY_FREE(r->state->mem, &r->firsts);
}

void reducer_begin(reducer *r, const reducer *first) {
    r->in_place = !first && !r->reduction->observed;
    r->shared.direct = r->in_place && !r->resource && !r->shared.watched;
    r->turn = first && !r->reduction->observed && !r->reduction->ordered ? first->own_turn : NULL;
    r->shared.resource = r->resource ? singleton_value(r->resource) : NULL;
}

/* ---- Contributing ---- */

/* Neighbouring numbers share a bucket, so the threads that fold different buckets share no cache line. */
static void hand_in(reducer *r, const weft_contribution *items, size_t count) {
    if (r->in_place) {
        r->reduction->fold(items, count);
        return;
    }
    if (r->turn && !atomic_exchange_explicit(r->turn, true, memory_order_acquire)) {
        r->reduction->fold(items, count);
        atomic_store_explicit(r->turn, false, memory_order_release);
        return;
    }
    for (size_t i = 0, mask = r->bucket_count - 1; i < count; i++) {
        contribution_list *log = &r->log[(uintptr_t)items[i].to / BUCKET_BYTES & mask];
        (void)ARRAY_PUSH(r->state->mem, log, items[i]);
    }
}

weft_contribution *weft_reducer_drain(weft_reducer *original, const weft_contribution *cursor) {
    reducer *r = (reducer *)original;
    size_t count = (size_t)(cursor - r->batch);
    if (!has_ordered_partials(r->reduction)) {
        hand_in(r, r->batch, count);
    } else if (count != 0 && ARRAY_RESERVE(r->state->mem, &r->unmerged, count)) {
        memcpy(r->unmerged.items + r->unmerged.count, r->batch, count * sizeof *r->batch);
        r->unmerged.count += count;
    }
    return r->batch;
}

void reducer_end_batch(reducer *r) {
    r->shared.cursor = weft_reducer_drain(&r->shared, r->shared.cursor);
}

void weft_reducer_refuse_index(const weft_reducer *original, size_t index, size_t count) {
    const reducer *r = (const reducer *)original;
    report_mistake(r->state->query_cache.report,
                   "the system '%s' reduces into %s at index %llu, but the length is %llu", r->system->name,
                   r->reduction->path, (unsigned long long)index, (unsigned long long)count);
}

/* ---- Partials ---- */

static void hand_in_copy(reducer *r) {
    const weft_reduction *reduction = r->reduction;
    for (size_t i = 0; i < reduction->partial_count; i++) {
        if (memcmp(partial_at(r, i), &reduction->identity, reduction->size) == 0) {
            continue;
        }
        if (r->shared.resource) {
            weft_contribution partial = {.to = (char *)r->shared.resource + reduction->offset + i * reduction->size};
            copy_bytes(&partial.value, partial_at(r, i), reduction->size);
            hand_in(r, &partial, 1);
        }
        copy_bytes(partial_at(r, i), &reduction->identity, reduction->size);
    }
}

/* Each contribution is folded into the first that has its address, and those that remain are the partials. */
static void hand_in_merged(reducer *r, weft_contribution *items, size_t count) {
    size_t size = 2;
    while (size < 4 * count) {
        size *= 2;
    }
    if (!ARRAY_RESERVE(r->state->mem, &r->firsts, size)) {
        return;
    }
    size_t *firsts = memset(r->firsts.items, 0, size * sizeof *firsts);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        size_t at = (size_t)((uintptr_t)items[i].to * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (size - 1);
        while (firsts[at] != 0 && items[firsts[at] - 1].to != items[i].to) {
            at = (at + 1) & (size - 1);
        }
        if (firsts[at] == 0) {
            items[kept++] = items[i];
            firsts[at] = kept;
        } else {
            r->reduction->fold(&(weft_contribution){&items[firsts[at] - 1].value, items[i].value}, 1);
        }
    }
    hand_in(r, items, kept);
}

void reducer_end_partial(reducer *r) {
    reducer_end_batch(r);
    hand_in_copy(r);
    if (r->unmerged.count != 0) {
        hand_in_merged(r, r->unmerged.items, r->unmerged.count);
        r->unmerged.count = 0;
    }
}

/* ---- Folding ---- */

size_t reducer_logged(const reducer *r) {
    size_t count = 0;
    for (size_t i = 0; i < r->bucket_count; i++) {
        count += r->log[i].count;
    }
    return count;
}

void reducer_fold_bucket(reducer *r, size_t number) {
    ASSERT(number < r->bucket_count);
    r->reduction->fold(r->log[number].items, r->log[number].count);
    r->log[number].count = 0;
}

void reducer_finish(reducer *r) {
    ASSERT(reducer_logged(r) == 0);
    r->in_place = true;
    reducer_end_partial(r);
}
