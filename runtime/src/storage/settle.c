#include "settle.h"

void settle_log_add(const store *st, settle_log *log, const weft_entity *entities, size_t count) {
    spin_lock(&log->locked);
    log->overflowed = log->overflowed || log->entities.count > 2 * st->entities.alive ||
                      !ARRAY_RESERVE(st->mem, &log->entities, count);
    if (!log->overflowed) {
        memcpy(log->entities.items + log->entities.count, entities, count * sizeof *entities);
        log->entities.count += count;
    }
    spin_unlock(&log->locked);
}

static void settle_row(store *st, const component_store *c, row_ref at, size_t parts, weft_entity entity,
                       const char *writer) {
    settle_site site = {writer, c->info->component->label.name, c->info->type, 0, entity};
    for (size_t part = 0; part < parts; part++) {
        site.offset = c->info->columns[part].offset;
        stored_settle(st->mem, c->info->columns[part].type, component_cell(c, at, part), &site);
    }
}

void settle_entity(store *st, const component_store *c, weft_entity entity, const char *writer) {
    if (component_owns(c) && store_has(st, c, entity)) {
        settle_row(st, c, store_ref(st, c, entity), c->info->width, entity, writer);
    }
}

static size_t settle_table(store *st, const component_store *c, const table *t, const char *writer) {
    for (size_t row = 0; row < t->count; row++) {
        settle_row(st, c, (row_ref){component_columns(c, t), row}, c->info->column_count, table_entities(t)[row],
                   writer);
    }
    return t->count;
}

size_t settle_component(store *st, const component_store *c, const char *writer) {
    if (!component_owns(c)) {
        return 0;
    }
    size_t count = c->dense ? settle_table(st, c, c->dense, writer) : 0;
    const table_list *holders = &st->holders[c->info->id];
    for (size_t i = 0; !c->dense && i < holders->count; i++) {
        count += settle_table(st, c, holders->items[i], writer);
    }
    return count;
}

void settle_logged(store *st, const component_store *c, const settle_log *log, const char *writer) {
    if (log->overflowed) {
        settle_component(st, c, writer);
    }
    for (size_t i = 0; !log->overflowed && i < log->entities.count; i++) {
        settle_entity(st, c, log->entities.items[i], writer);
    }
}
