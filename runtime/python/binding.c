#include "binding.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

#define SECONDS_BETWEEN_SIGNAL_CHECKS 0.05

void weft_py_note_mistake(void *user, const char *message) {
    weft_py_mistakes *mistakes = user;
    int none = WEFT_PY_NO_MISTAKE;
    if (atomic_compare_exchange_strong(&mistakes->stage, &none, WEFT_PY_NOTING_MISTAKE)) {
        (void)snprintf(mistakes->message, sizeof mistakes->message, "%s", message);
        atomic_store(&mistakes->stage, WEFT_PY_NOTED_MISTAKE);
    }
}

void weft_py_forget_error(const weft_world *world) {
    weft_world_fail(world, WEFT_OK, "%s", "");
}

/* ---- Values ---- */

/* Most fields are one number, which is not worth a call. */
static inline void copy_bytes(char *to, const char *from, size_t size) {
    switch (size) {
    case 1:
        *to = *from;
        break;
    case 2:
        memcpy(to, from, 2);
        break;
    case 4:
        memcpy(to, from, 4);
        break;
    case 8:
        memcpy(to, from, 8);
        break;
    default:
        memcpy(to, from, size);
    }
}

static inline void copy_from_row(char *value, weft_py_columns columns, size_t row) {
    for (const weft_py_column *c = columns.items; c != columns.items + columns.count; c++) {
        copy_bytes(value + c->offset, c->rows + row * c->stride, c->size);
    }
}

static inline void copy_to_row(const char *value, weft_py_columns columns, size_t row) {
    for (const weft_py_column *c = columns.items; c != columns.items + columns.count; c++) {
        copy_bytes(c->rows + row * c->stride, value + c->offset, c->size);
    }
}

static char *allocate_value(const weft_world *world, const weft_type *type) {
    weft_allocator allocator = weft_world_allocator(world);
    return allocator.allocate(allocator.user, type->size, type->align);
}

static void release_value(const weft_world *world, const weft_type *type, char *value) {
    weft_allocator allocator = weft_world_allocator(world);
    if (value) {
        allocator.release(allocator.user, value, type->size, type->align);
    }
}

void weft_py_measure(const weft_type *type, const char *values, size_t count, int64_t *lengths) {
    for (size_t i = 0; i < count; i++) {
        lengths[i] = (int64_t)weft_value_items(type, values + i * type->size).count;
    }
}

void weft_py_concatenate(const weft_type *type, const char *values, size_t count, char *out) {
    for (size_t i = 0; i < count; i++) {
        weft_items items = weft_value_items(type, values + i * type->size);
        if (items.count != 0) {
            memcpy(out, items.items, items.count * items.type->size);
            out += items.count * items.type->size;
        }
    }
}

/* ---- Entities ---- */

void weft_py_has(const weft_world *world, const weft_component *component, const weft_entity *entities, size_t count,
                 bool *out) {
    for (size_t i = 0; i < count; i++) {
        out[i] = component ? weft_component_has(world, component, entities[i]) : weft_entity_alive(world, entities[i]);
    }
}

weft_status weft_py_get(const weft_world *world, const weft_component *component, const weft_entity *entities,
                        size_t count, weft_py_columns columns) {
    char *value = allocate_value(world, component->type);
    weft_status status = value ? WEFT_OK : WEFT_NO_MEMORY;
    for (size_t i = 0; status == WEFT_OK && i < count; i++) {
        if (weft_component_get(world, component, entities[i], value)) {
            copy_to_row(value, columns, i);
        } else {
            status = WEFT_NOT_FOUND;
        }
    }
    release_value(world, component->type, value);
    return status;
}

/* Each value is fetched just before it is stored, since the hooks of one entity may change the next. */
weft_status weft_py_set(weft_world *world, const weft_component *component, const weft_entity *entities, size_t count,
                        weft_py_columns columns, bool add) {
    char *value = component->type ? allocate_value(world, component->type) : NULL;
    weft_status status = value || !component->type ? WEFT_OK : WEFT_NO_MEMORY;
    for (size_t i = 0; status == WEFT_OK && i < count; i++) {
        if (value && !weft_component_get(world, component, entities[i], value)) {
            weft_value_default(component->type, value);
            status = add ? WEFT_OK : WEFT_NOT_FOUND;
        }
        if (value) {
            copy_from_row(value, columns, i);
        }
        if (status == WEFT_OK) {
            status = weft_component_set(world, component, entities[i], value);
        }
    }
    release_value(world, component->type, value);
    return status;
}

weft_status weft_py_remove(weft_world *world, const weft_component *component, const weft_entity *entities,
                           size_t count) {
    weft_status status = WEFT_OK;
    for (size_t i = 0; status == WEFT_OK && i < count; i++) {
        if (weft_entity_alive(world, entities[i])) { /* a hook may have destroyed it */
            status = weft_component_remove(world, component, entities[i]);
        }
    }
    return status;
}

size_t weft_py_children(const weft_world *world, weft_entity parent, weft_entity *out, size_t capacity) {
    size_t count = 0;
    weft_entity child = weft_entity_first_child(world, parent);
    for (; !weft_entity_is_null(child); child = weft_entity_next_sibling(world, child)) {
        if (count++ < capacity) {
            out[count - 1] = child;
        }
    }
    return count;
}

/* ---- One world, or all those of a group ---- */

typedef weft_status (*visitor)(void *user, weft_world *world, size_t index);

static weft_status visit_all(weft_py_worlds worlds, visitor visit, void *user) {
    return worlds.group ? weft_group_each(worlds.group, visit, user) : visit(user, worlds.world, 0);
}

void weft_py_list_statuses(const weft_group *group, int32_t *out) {
    for (size_t i = 0; i < weft_group_count(group); i++) {
        out[i] = (int32_t)weft_group_status(group, i);
    }
}

static weft_status hash_world(void *out, weft_world *world, size_t index) {
    ((uint64_t *)out)[index] = weft_world_hash(world);
    return WEFT_OK;
}

weft_status weft_py_hash(weft_py_worlds worlds, uint64_t *out) {
    return visit_all(worlds, hash_world, out);
}

typedef struct counting {
    const weft_query *query;
    const weft_component *component;
    int64_t *out;
} counting;

static weft_status count_in_world(void *user, weft_world *world, size_t index) {
    const counting *c = user;
    if (c->query) {
        c->out[index] = (int64_t)weft_query_count(weft_world_query_state(world, c->query));
    } else {
        c->out[index] = (int64_t)(c->component ? weft_component_count(world, c->component) : weft_entity_count(world));
    }
    return WEFT_OK;
}

weft_status weft_py_count(weft_py_worlds worlds, const weft_query *query, const weft_component *component,
                          int64_t *out) {
    return visit_all(worlds, count_in_world, &(counting){query, component, out});
}

static weft_status take_snapshot(void *user, weft_world *world, size_t index) {
    weft_snapshot **out = user;
    out[index] = weft_snapshot_create(world);
    return out[index] ? WEFT_OK : WEFT_NO_MEMORY;
}

weft_status weft_py_take_snapshots(weft_py_worlds worlds, weft_snapshot **out) {
    return visit_all(worlds, take_snapshot, (void *)out);
}

void weft_py_destroy_snapshots(weft_snapshot **snapshots, size_t count) {
    for (size_t i = 0; i < count; i++) {
        weft_snapshot_destroy(snapshots[i]);
    }
}

/* ---- The table of a query ---- */

/* A run of rows of a query, and the row of the table at which it goes. */
typedef struct batch {
    const weft_binding *bindings;
    size_t first;
    size_t count;
    size_t to;
} batch;

static void gather_values(const weft_component *component, batch b, size_t slot, char *out) {
    const weft_type *type = component->type;
    weft_binding binding = b.bindings[slot];
    size_t first = component->sparse ? weft_sparse_row(binding, weft_bound_entities(b.bindings)[b.first]) : b.first;
    if (!component->by_fields) {
        memcpy(out, (const char *)binding.columns[0] + first * type->size, b.count * type->size);
        return;
    }
    for (size_t f = 0; f < type->field_count; f++) {
        size_t size = type->fields[f].type->size;
        const char *from = (const char *)binding.columns[f] + first * size;
        for (size_t i = 0; i < b.count; i++) {
            copy_bytes(out + i * type->size + type->fields[f].offset, from + i * size, size);
        }
    }
}

/* An optional term is present in all the rows of a batch, or in none. */
static void gather_term(const weft_py_table *table, size_t term, batch b) {
    const weft_component *component = table->query->terms[term].component;
    weft_py_term out = table->terms[term];
    size_t slot = 1 + term;
    bool present = true;
    if (out.present) {
        bool only_enabled = component->toggle && table->query->components == WEFT_MATCH_ON;
        present = only_enabled ? weft_row_enabled(b.bindings, slot, b.first) : weft_row_has(b.bindings, slot, b.first);
        memset(out.present + b.to, present, b.count);
    }
    for (size_t i = 0; out.enabled && i < b.count; i++) {
        out.enabled[b.to + i] = weft_row_enabled(b.bindings, slot, b.first + i);
    }
    if (out.values && present) {
        gather_values(component, b, slot, out.values + b.to * component->type->size);
    }
}

static weft_status gather_world(void *user, weft_world *world, size_t index) {
    const weft_py_table *table = user;
    size_t end = (size_t)table->starts[index + 1];
    batch b = {.to = (size_t)table->starts[index]};
    weft_cursor cursor = weft_query_begin(weft_world_query_state(world, table->query));
    for (; weft_cursor_next_batch(&cursor, &b.first, &b.count); b.to += b.count) {
        if (b.count > end - b.to) {
            return weft_world_mistake(world, "a query has more rows than it counted");
        }
        b.bindings = cursor.bindings;
        memcpy(table->entities + b.to, weft_bound_entities(b.bindings) + b.first, b.count * sizeof(weft_entity));
        for (size_t i = 0; table->active && i < b.count; i++) {
            table->active[b.to + i] = weft_row_active(b.bindings, b.first + i);
        }
        for (size_t term = 0; term < table->query->term_count; term++) {
            gather_term(table, term, b);
        }
    }
    return b.to == end ? WEFT_OK : WEFT_NO_MEMORY; /* a query that cannot be sorted yields nothing */
}

weft_status weft_py_fill_table(weft_py_worlds worlds, weft_py_table *table) {
    return visit_all(worlds, gather_world, table);
}

/* ---- Visits ---- */

/* Takes the columns of one resource from the front. */
static inline weft_py_columns take_resource(weft_py_columns *columns) {
    weft_py_columns taken = {columns->items, 1};
    while (taken.count < columns->count && taken.items[taken.count].resource == taken.items->resource) {
        taken.count++;
    }
    *columns = (weft_py_columns){columns->items + taken.count, columns->count - taken.count};
    return taken;
}

/* For a resource that is absent, or whose growable parts the world must copy. */
static weft_status insert_resource(weft_world *world, weft_py_columns columns, size_t row) {
    const weft_resource *resource = columns.items->resource;
    char *value = allocate_value(world, resource->type);
    if (!value) {
        return WEFT_NO_MEMORY;
    }
    const void *stored = weft_resource_read(world, resource);
    if (stored) {
        memcpy(value, stored, resource->type->size);
    } else {
        weft_value_default(resource->type, value);
    }
    copy_from_row(value, columns, row);
    weft_status status = weft_resource_insert(world, resource, value);
    release_value(world, resource->type, value);
    return status;
}

static inline weft_status write_resources(weft_world *world, weft_py_columns rest, size_t row) {
    weft_status status = WEFT_OK;
    while (status == WEFT_OK && rest.count != 0) {
        weft_py_columns columns = take_resource(&rest);
        const weft_resource *resource = columns.items->resource;
        char *value = resource->type->owns ? NULL : weft_resource_pointer(world, resource);
        if (value) {
            copy_from_row(value, columns, row);
        } else {
            status = insert_resource(world, columns, row);
        }
    }
    return status;
}

static inline weft_status read_resources(const weft_world *world, weft_py_columns rest, size_t row) {
    while (rest.count != 0) {
        weft_py_columns columns = take_resource(&rest);
        const weft_resource *resource = columns.items->resource;
        const char *value = weft_resource_read(world, resource);
        if (!value) {
            return weft_world_fail(world, WEFT_NOT_FOUND, "the resource '%s' is absent", resource->label.name);
        }
        copy_to_row(value, columns, row);
    }
    return WEFT_OK;
}

static inline weft_status act(weft_world *world, const weft_py_visit *visit) {
    switch (visit->action) {
    case WEFT_PY_START:
        return weft_start(world);
    case WEFT_PY_UPDATE:
        return weft_update(world, visit->dt);
    case WEFT_PY_STEP:
        return weft_step(world);
    case WEFT_PY_STOP:
        return weft_stop(world);
    default:
        return WEFT_OK;
    }
}

static weft_status visit_world(void *user, weft_world *world, size_t index) {
    const weft_py_visit *visit = user;
    size_t row = visit->rows ? (size_t)visit->rows[index] : index;
    weft_status status = WEFT_OK;
    if (visit->snapshot_count != 0) {
        status = weft_snapshot_restore(visit->snapshots[visit->snapshot_count == 1 ? 0 : index], world);
    }
    if (status == WEFT_OK) {
        status = write_resources(world, visit->writes, row);
    }
    if (status == WEFT_OK) {
        status = act(world, visit);
    }
    for (size_t i = 0; status == WEFT_OK && i < visit->system_count; i++) {
        status = weft_system_run(world, visit->systems[i], visit->dt);
    }
    /* An update succeeds even if a body made a mistake, and only the world's message shows whose body it was. */
    if (visit->mistakes->stage != WEFT_PY_NO_MISTAKE && status == WEFT_OK && *weft_world_error(world) != '\0') {
        status = WEFT_MISTAKE;
    }
    return status == WEFT_OK ? read_resources(world, visit->reads, row) : status;
}

static double seconds_now(void) {
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* No world stays paused between calls. */
static void pause_rowless(weft_group *group, const int64_t *rows, bool paused) {
    size_t count = group && rows ? weft_group_count(group) : 0;
    for (size_t i = 0; i < count; i++) {
        if (rows[i] < 0) {
            weft_group_pause(group, i, paused);
        }
    }
}

weft_status weft_py_repeat(weft_py_worlds worlds, weft_py_visit *visit, uint64_t *left) {
    double began = seconds_now();
    weft_status status = WEFT_OK;
    pause_rowless(worlds.group, visit->rows, true);
    do {
        status = visit_all(worlds, visit_world, visit);
        *left = visit->until_exit && weft_exit_requested(worlds.world, NULL) ? 0 : *left - 1;
    } while (*left != 0 && status == WEFT_OK && visit->mistakes->stage == WEFT_PY_NO_MISTAKE &&
             fabs(seconds_now() - began) < SECONDS_BETWEEN_SIGNAL_CHECKS);
    pause_rowless(worlds.group, visit->rows, false);
    return status;
}
