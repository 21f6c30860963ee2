#include "accessor.h"

#include "../storage/prefabs.h"
#include "../storage/settle.h"
#include "../storage/write_log.h"

void accessor_init(accessor *a, const weft_access *access, world_state *state, command_source *source,
                   command_queue *queue) {
    *a = (accessor){.access = access, .state = state, .source = source, .queue = queue};
    command_info info = {.target = access->kind == WEFT_ACCESS_EMIT ? TARGET_EVENT : TARGET_COMPONENT,
                         .value = VALUE_OF_TARGET};
    if (access->kind == WEFT_ACCESS_COMMAND) {
        info = *command_describe(access->command);
    }
    a->target = target_find(state, info.target, access->target);
    a->type = info.value == VALUE_OF_TARGET ? target_type(info.target, a->target) : NULL;
    a->spawn_mark = info.spawns ? a->target : NULL;
    a->items.type = access->kind == WEFT_ACCESS_EMIT ? a->type : &weft_entity_type;
    a->shared =
        (weft_accessor){.events = &a->items.room, .commands = &queue->shared, .plain = !a->type || !a->type->owns};
    a->spawns_plainly = info.spawns && a->shared.plain && access->command != WEFT_COMMAND_ACQUIRE;
    if (access->kind == WEFT_ACCESS_LOOKUP || access->kind == WEFT_ACCESS_STORE) {
        const component_store *c = a->target;
        a->shared.index = &state->store.entities.index;
        a->shared.by_table = (void *const *const *const *)&c->by_table.items;
        a->shared.sparse = &c->sparse;
        a->shared.plain = a->shared.plain && !c->info->watched;
    }
}

/* ---- Lookups and stores ---- */

/* With values spread more evenly, a lookup could not predict which way it goes. A component in many tables is not
 * looked into, so that this costs a system next to nothing. */
void accessor_choose_main_table(accessor *a) {
    enum { MOST_HOLDERS = 16, STRAYS_ONE_IN = 32 };
    const store *st = &a->state->store;
    const component_store *c = a->target;
    const table_list *holders = &st->holders[c->info->id];
    const table *largest = NULL;
    size_t total = 0;
    for (size_t i = 0; holders->count <= MOST_HOLDERS && i < holders->count; i++) {
        total += holders->items[i]->count;
        largest = largest && largest->count >= holders->items[i]->count ? largest : holders->items[i];
    }
    weft_main_table *chosen = &a->shared.main_table;
    chosen->index = st->entities.index;
    chosen->id = UINT64_MAX << 32;
    if (largest && total - largest->count <= total / STRAYS_ONE_IN && c->info->width <= WEFT_MAIN_COLUMNS) {
        chosen->id = (uint64_t)largest->id << 32;
        for (size_t part = 0; part < c->info->width; part++) {
            chosen->columns[part] = component_columns(c, largest)[part];
        }
    }
}

bool weft_accessor_has(const weft_accessor *shared, weft_entity entity) {
    const accessor *a = (const accessor *)shared;
    return store_has(&a->state->store, a->target, entity);
}

bool weft_accessor_enabled(const weft_accessor *shared, weft_entity entity) {
    const accessor *a = (const accessor *)shared;
    return store_enabled(&a->state->store, a->target, entity);
}

/* The value is settled and compared when the body has finished, since it may yet put the old value back. */
static void remember_write(accessor *a, weft_entity entity) {
    if (!value_vec_push(a->state->mem, &a->items, &entity, 1)) {
        a->lost_track = true;
    }
}

/* An exclusive system may search an index or destroy an entity before it ends, so there the write logs hear at once. */
void weft_accessor_note_write(weft_accessor *shared, weft_entity entity) {
    accessor *a = (accessor *)shared;
    remember_write(a, entity);
    if (!a->state->read_only) {
        writes_lend(&a->state->store, a->target, entity);
    }
}

bool weft_accessor_store(weft_accessor *shared, weft_entity entity, const void *value) {
    accessor *a = (accessor *)shared;
    store *st = &a->state->store;
    const component_store *c = a->target;
    if (!store_has(st, c, entity) || !component_stage(st->mem, c, store_ref(st, c, entity), value, c->info->width)) {
        return false;
    }
    component_overwrite(st->mem, c, store_ref(st, c, entity), c->info->width);
    if (c->info->watched) {
        remember_write(a, entity);
    }
    if (!a->state->read_only) {
        writes_note(c, entity);
    }
    return true;
}

void accessor_settle_stored(const accessor *a) {
    settle_log log = {{(weft_entity *)(void *)a->items.items, value_vec_count(&a->items), 0},
                      .overflowed = a->lost_track};
    settle_logged(&a->state->store, a->target, &log, a->source->label->name);
}

void accessor_compare_stored(accessor *a) {
    store *st = &a->state->store;
    if (a->lost_track) {
        changes_compare_all(st, a->target);
    }
    for (size_t i = 0, count = value_vec_count(&a->items); i < count; i++) {
        changes_compare_entity(st, a->target, ((const weft_entity *)(void *)a->items.items)[i]);
    }
    value_vec_clear(st->mem, &a->items);
    a->lost_track = false;
}

/* ---- Events ---- */

weft_status weft_accessor_emit_many(weft_accessor *shared, const void *items, size_t count) {
    accessor *a = (accessor *)shared;
    return value_vec_send(a->state->mem, &a->items, items, count);
}

void accessor_stage_events(accessor *a) {
    if (!value_vec_is_empty(&a->items)) {
        event_bus_note(&a->state->events, a->target);
        value_vec_move(a->state->mem, &((event_queue *)a->target)->staged, &a->items);
        value_vec_clear(a->state->mem, &a->items);
    }
}

/* ---- Commands ---- */

void run_drop_values(weft_command_run *run, size_t first, size_t count) {
    const accessor *a = (const accessor *)run->accessor;
    if (!a->shared.plain && run_value(run, 0) && command_describe(run->command)->value == VALUE_OF_TARGET) {
        for (size_t i = first; i < first + count; i++) {
            values_drop(a->state->mem, a->type, run_value(run, i), 1);
        }
    }
}

bool weft_accessor_make_room(weft_accessor *shared, size_t size, size_t count) {
    accessor *a = (accessor *)shared;
    if (a->access->kind == WEFT_ACCESS_EMIT) {
        return value_vec_reserve(a->state->mem, &a->items, count);
    }
    if (size >= UINT32_MAX / 2 || count > SIZE_MAX / 2 / weft_record_size(size)) {
        return memory_refuse(a->state->mem);
    }
    return count == 0 ||
           queue_reserve(a->state->mem, a->queue, sizeof(weft_command_run) + weft_record_size(size) * count);
}

weft_status weft_accessor_own(weft_accessor *shared, void *value) {
    const accessor *a = (const accessor *)shared;
    weft_status status = values_own_as(a->state->mem, a->type, value, 1, BLOCK_HELD);
    if (status == WEFT_OK) {
        return WEFT_OK;
    }
    if (a->access->kind == WEFT_ACCESS_EMIT) {
        shared->events->cursor = value;
    } else {
        queue_withdraw(a->queue, 1);
    }
    return status;
}

static weft_status make_room_for_handles(const accessor *a, size_t count) {
    entity_allocator *entities = &a->state->store.entities;
    bool pooled = a->access->command == WEFT_COMMAND_ACQUIRE;
    if (pooled && pool_available(a->spawn_mark) < count) {
        return WEFT_NOT_FOUND;
    }
    bool ok = entities_have_room(entities, count, pooled) || entities_grow(a->state->mem, entities, count);
    return ok ? WEFT_OK : WEFT_NO_MEMORY;
}

/* Systems that spawn never run side by side, so this needs no lock, and gives the same handles at any thread count. */
static inline weft_entity reserve_handle(const accessor *a) {
    if (a->spawn_mark) {
        a->spawn_mark->queued++;
    }
    return entities_reserve(&a->state->store.entities);
}

/* Makes the last `count` records of the queue own their values and gives them handles, or takes them all back. */
WEFT_NOINLINE static weft_status finish_spawns(const accessor *a, size_t count, weft_entity *out) {
    weft_command_run *run = a->queue->shared.last;
    size_t first = run->count - count;
    weft_status status = make_room_for_handles(a, count);
    for (size_t i = 0; status == WEFT_OK && !a->shared.plain && run_value(run, 0) && i < count; i++) {
        status = values_own_as(a->state->mem, a->type, run_value(run, first + i), 1, BLOCK_HELD);
        if (status != WEFT_OK) {
            run_drop_values(run, first, i);
        }
    }
    if (status != WEFT_OK) {
        queue_withdraw(a->queue, count);
        return status;
    }
    for (size_t i = 0; i < count; i++) {
        *run_record(run, first + i) = reserve_handle(a);
        if (out) {
            out[i] = *run_record(run, first + i);
        }
    }
    return WEFT_OK;
}

/* Out of line, so that the usual way saves no registers. */
WEFT_NOINLINE static weft_entity finish_spawn(const accessor *a, const weft_entity *record) {
    return finish_spawns(a, 1, NULL) == WEFT_OK ? *record : weft_entity_null();
}

weft_entity weft_accessor_reserve_entity(weft_accessor *shared, weft_entity *record) {
    const accessor *a = (const accessor *)shared;
    if (WEFT_LIKELY(a->spawns_plainly && entities_have_room(&a->state->store.entities, 1, false))) {
        return *record = reserve_handle(a);
    }
    return finish_spawn(a, record);
}

weft_status weft_accessor_spawn_many(weft_accessor *shared, const void *values, size_t count, weft_entity *out) {
    const accessor *a = (const accessor *)shared;
    size_t size = values ? a->type->size : 0;
    weft_status status = make_room_for_handles(a, count);
    if (status != WEFT_OK || count == 0) {
        return status;
    }
    if (!weft_accessor_make_room(shared, size, count)) {
        return WEFT_NO_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        weft_entity *record = weft_accessor_append(shared, a->access->command, size);
        if (values) {
            memcpy(record + 1, (const char *)values + i * size, size);
        }
    }
    return finish_spawns(a, count, out);
}

size_t weft_accessor_available(const weft_accessor *shared) {
    return pool_available(((const accessor *)shared)->spawn_mark);
}
