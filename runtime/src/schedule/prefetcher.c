#include "prefetcher.h"

#include "../threads/platform.h"

enum { TRIAL_ROWS = 1024, PERIOD_ROWS = 128 * TRIAL_ROWS, SLOTS_AHEAD = 128, MAX_PREFETCHED_COLUMNS = 4 };
enum { SAMPLED_HANDLES = 8 };

static bool is_worth_prefetching(const accessor *a) {
    bool looks_up = a->access->kind == WEFT_ACCESS_LOOKUP || a->access->kind == WEFT_ACCESS_STORE;
    return looks_up && a->type && ((const component_store *)a->target)->info->width <= MAX_PREFETCHED_COLUMNS;
}

/* Notes the first few handles that have a fixed place in a column's values. */
static void find_handles(prefetcher *p, const column_info *column, const weft_type *type, size_t offset) {
    type_walk walk;
    for (walk_start(&walk, type, WALK_ALL); walk.type && p->handle_count < MAX_PREFETCHED_HANDLES; walk_next(&walk)) {
        if (walk.type->kind == WEFT_KIND_ENTITY) {
            p->handles[p->handle_count++] = (handle_field){column, offset + walk.offset};
        }
        for (size_t i = 0; walk.type->kind == WEFT_KIND_ARRAY && i < min_size(walk.type->count, MAX_PREFETCHED_HANDLES);
             i++) {
            find_handles(p, column, walk.type->element, offset + walk.offset + i * walk.type->element->size);
        }
    }
}

void prefetcher_init(prefetcher *p, const query_state *each, const accessor *accessors, size_t count) {
    *p = (prefetcher){.accessors = accessors, .accessor_count = count};
    bool looks_up = false;
    for (size_t i = 0; i < count; i++) {
        looks_up = looks_up || is_worth_prefetching(&accessors[i]);
    }
    for (size_t term = 0; looks_up && each && term + 1 < each->stride; term++) {
        const component_info *info = query_term(each, term)->info;
        bool in_row = role_has_values(each->info.query->terms[term].role) && !info->sparse;
        for (size_t part = 0; in_row && part < info->width; part++) {
            find_handles(p, &info->columns[part], info->columns[part].type, 0);
        }
    }
}

static inline weft_entity handle_at(const char *handle) {
    weft_entity entity;
    memcpy(&entity, handle, sizeof entity);
    return entity;
}

/* Fetches one column's values for `count` handles, and the slots for the handles `ahead` bytes further on. The fewer
 * instructions a handle takes, the more misses overlap, so this does not ask whether it is stale. */
WEFT_INLINE void follow_handles(const char *handle, size_t stride, size_t count, size_t ahead, const accessor *a,
                                size_t part, bool sparse) {
    const component_store *c = a->target;
    size_t size = c->info->columns[part].size;
    weft_entity_index index = *a->shared.index;
    void *const *const *by_table = c->by_table.items;
    for (size_t i = 0; i < count; i++, handle += stride) {
        size_t slot = handle_at(handle).index;
        prefetch_item(index.slots, handle_at(handle + ahead).index, sizeof *index.slots);
        if (sparse) {
            prefetch_item(c->sparse.rows, handle_at(handle + ahead).index, sizeof *c->sparse.rows);
        }
        if (sparse && slot < c->sparse.extent) {
            prefetch_item(c->sparse.columns[part], (size_t)c->sparse.rows[slot] - 1, size);
        } else if (!sparse && slot < index.count && by_table[index.slots[slot].table]) {
            prefetch_item(by_table[index.slots[slot].table][part], index.slots[slot].row, size);
        }
    }
}

/* A body with several handles and several lookups seldom uses each handle for each, and a few rows show which it can.
 */
static bool leads_to(const accessor *a, const char *handle, size_t stride, size_t count) {
    for (size_t i = 0; i < min_size(count, SAMPLED_HANDLES); i++) {
        if (weft_accessor_has(&a->shared, handle_at(handle + i * stride))) {
            return true;
        }
    }
    return false;
}

static void follow_field(const prefetcher *p, handle_field field, const table *t, size_t first, size_t count,
                         size_t readable) {
    const char *handle = table_cell(t, t->position[field.column->id] + field.column->part, first) + field.offset;
    size_t ahead = min_size(readable - count, SLOTS_AHEAD) * field.column->size;
    for (const accessor *a = p->accessors; a != p->accessors + p->accessor_count; a++) {
        const component_store *c = a->target;
        bool followed = is_worth_prefetching(a) && leads_to(a, handle, field.column->size, count);
        for (size_t part = 0; followed && part < c->info->width; part++) {
            if (c->dense) { /* each call is compiled for its own case */
                follow_handles(handle, field.column->size, count, ahead, a, part, true);
            } else {
                follow_handles(handle, field.column->size, count, ahead, a, part, false);
            }
        }
    }
}

uint64_t prefetcher_before(const prefetcher *p, const table *t, size_t first, size_t count, size_t readable) {
    size_t trial = p->rows / TRIAL_ROWS;
    uint64_t started = trial < 2 ? clock_ns() : 0;
    bool won = p->trial_ns[1] * p->trial_rows[0] < p->trial_ns[0] * p->trial_rows[1];
    for (size_t i = 0; (trial < 2 ? trial == 1 : won) && i < p->handle_count; i++) {
        if (table_has(t, p->handles[i].column->id)) {
            follow_field(p, p->handles[i], t, first, count, readable);
        }
    }
    return started;
}

void prefetcher_after(prefetcher *p, size_t count, uint64_t started) {
    size_t trial = p->rows / TRIAL_ROWS;
    if (trial < 2) {
        p->trial_ns[trial] += clock_ns() - started;
        p->trial_rows[trial] += count;
    }
    p->rows += count;
    if (p->rows >= PERIOD_ROWS) {
        p->rows = 0;
        p->trial_ns[0] = p->trial_ns[1] = p->trial_rows[0] = p->trial_rows[1] = 0;
    }
}
