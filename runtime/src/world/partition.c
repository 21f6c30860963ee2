/* What the regions library asks of a world, apart from the parts of a step. */
#include "../index/spatial_index.h"
#include "../storage/changes.h"
#include "../storage/transfer.h"
#include "../types/value_hash.h"
#include "world.h"

void weft_world_confine(weft_world *world, const double *lower, const double *upper) {
    world->confined = true;
    indexes_confine(&world->indexes, lower, upper);
}

/* The values of a sparse component do not follow its rows, so each of them is a run. */
bool weft_field_run_next(const weft_world *world, const weft_component *component, size_t offset, weft_field_run *run) {
    const component_store *c = world_component(world, component);
    const table_list *holders = &world->state.store.holders[c->info->id];
    const column_info *column = &c->info->columns[c->info->width - 1];
    while (column->offset > offset) {
        column--;
    }
    for (run->row += run->count; run->table < holders->count; run->table++, run->row = 0) {
        const table *t = holders->items[run->table];
        run->row = c->info->sparse && run->row < t->count ? table_next_bit(t, c->info->id, run->row) : run->row;
        if (run->row < t->count) {
            run->entities = table_entities(t) + run->row;
            run->first = component_cell(c, component_ref(c, t, run->row), column->part) + offset - column->offset;
            run->stride = column->size;
            run->count = c->info->sparse ? 1 : t->count - run->row;
            return true;
        }
    }
    return false;
}

bool weft_component_edit(weft_world *world, const weft_component *component, weft_entity entity,
                         void (*edit)(void *value, void *user), void *user) {
    store *st = &world->state.store;
    const component_store *c = world_component(world, component);
    if (!store_has(st, c, entity)) {
        return false;
    }
    observe_change(world);
    component_gather(c, store_ref(st, c, entity), c->gathered);
    edit(c->gathered, user);
    component_scatter(c, store_ref(st, c, entity), c->gathered);
    changes_compare_entity(st, c, entity);
    return true;
}

uint64_t weft_value_hash(uint64_t hash, const weft_type *type, const void *value) {
    return values_hash(hash, type, value, 1);
}

weft_status weft_entities_pack(weft_world *world, weft_entity_span entities, bool as_ghosts, weft_bytes *out) {
    return transfer_pack(&world->state.store, entities, as_ghosts, out) ? WEFT_OK : WEFT_NO_MEMORY;
}

weft_status weft_entities_unpack(weft_world *world, char *bytes, size_t size, weft_bytes *ghosts) {
    if (!world_enter(world, __func__)) {
        return WEFT_MISTAKE;
    }
    world->state.store.in_transit = true;
    bool ok = transfer_unpack(&world->state.store, bytes, size, ghosts);
    world->state.store.in_transit = false;
    return world_leave(world, ok ? WEFT_OK : WEFT_NO_MEMORY);
}

weft_status weft_entities_withdraw(weft_world *world, weft_entity_span entities) {
    world->state.store.in_transit = true;
    weft_status status = weft_entity_destroy_many(world, entities.items, entities.count);
    world->state.store.in_transit = false;
    return status;
}
