#include "index.h"

/* A log lists up to one entity in this many. Beyond that, looking at them all is as quick. */
enum { LOGGED_SHARE = 8, MIN_LOGGED = 32 };

bool index_layout_add(memory *mem, index_layout *layout, store_layout *stored, const index_kind *kind,
                      const weft_index *index) {
    for (const weft_term *term = index->query->terms; term != index->query->terms + index->query->term_count; term++) {
        if (term->role == WEFT_ROLE_READ) {
            layout_find(stored, term->component)->watched = true;
        }
    }
    index_info info = {kind, index, query_info_create(mem, stored, index->query, NULL, false)};
    return info.query && ARRAY_PUSH(mem, layout, info);
}

size_t index_layout_find(const index_layout *layout, const weft_index *index) {
    size_t at = 0;
    while (at < layout->count && layout->items[at].index != index) {
        at++;
    }
    return at;
}

static index_state *create_index(const index_info *info, world_state *state) {
    store *st = &state->store;
    memory *fixed = &state->fixed.memory;
    const weft_query *query = info->query->query;
    index_state *index = memory_alloc_zeroed(fixed, 1, info->kind->size, _Alignof(max_align_t));
    if (!index) {
        return NULL;
    }
    index->info = info;
    index->state = state;
    index->query = query_state_create(&state->query_cache, fixed, info->query);
    index->log.any_entity = true;
    bool ok = index->query && (query->entities == WEFT_MATCH_ALL ||
                               write_log_follow(st, fixed, &index->log, &st->components[INACTIVE_ID], false));
    for (size_t term = 0; ok && term < query->term_count; term++) {
        bool values = query->terms[term].role == WEFT_ROLE_READ;
        ok = write_log_follow(st, fixed, &index->log, query_term(index->query, term), values);
    }
    for (size_t i = 0; ok && i < info->query->filters.count; i++) {
        const row_filter *filter = &info->query->filters.items[i];
        ok = filter->rule < FILTER_PREFAB ||
             write_log_follow(st, fixed, &index->log, &st->components[filter->id], false);
    }
    return ok && info->kind->init(index) ? index : NULL;
}

bool indexes_init(index_set *set, const index_layout *layout, world_state *state) {
    set->items = NEW(&state->fixed.memory, index_state *, layout->count);
    while (set->items && set->count < layout->count) {
        set->items[set->count] = create_index(&layout->items[set->count], state);
        if (!set->items[set->count]) {
            return false;
        }
        set->count++;
    }
    return set->items != NULL;
}

/* A log without room cannot name the entities that the host has pointers to, so it stands for them all. */
static void release_index(index_state *index) {
    write_log *log = &index->log;
    index->info->kind->release(index);
    if (log->lent != 0 && log->lent_at > atomic_load_explicit(&log->all_lent_at, memory_order_relaxed)) {
        atomic_store_explicit(&log->all_lent_at, log->lent_at, memory_order_relaxed);
    }
    ARRAY_FREE(index->state->mem, &log->entities);
    log->lent = 0;
    log->any_entity = true;
}

void indexes_release(const index_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        release_index(set->items[i]);
    }
}

bool index_refresh(index_state *index, thread_pool *pool) {
    const index_kind *kind = index->info->kind;
    store *st = &index->state->store;
    size_t room = kind->lists_entities ? MIN_LOGGED + st->entities.index.count / LOGGED_SHARE : 0;
    if (kind->update(index, pool) && write_log_reset(st, &index->log, room)) {
        return true;
    }
    release_index(index);
    return false;
}

bool index_refresh_fully(index_state *index, thread_pool *pool) {
    return index_refresh(index, pool) && (!index->info->kind->finish || index->info->kind->finish(index));
}
