#include "prefabs.h"

#include "hierarchy.h"
#include "names.h"

bundle prefab_bundle(store *st, component_store *mark, const void *values, size_t stride) {
    bundle b = bundle_of_prefab(st, mark, values, stride);
    b.mark = mark;
    bundle_put(&b, &st->components[mark->info->prefab_id], NULL, 0);
    bundle_put(&b, mark, NULL, 0); /* the same again, unless it is a pool's */
    return b;
}

bool prefab_reserve(store *st, component_store *mark, size_t count) {
    bundle b = prefab_bundle(st, mark, NULL, 0);
    return edit_reserve_spawn(st, &b, count) != NULL;
}

static bool keep_room(store *st, table *t, uint32_t size) {
    t->pool_room += size;
    return table_reserve(&st->blocks, t, 0, false);
}

static bool init_pool(store *st, component_store *mark) {
    uint32_t size = mark->info->pool->size;
    st->entities.pool_room += size;
    bool ok =
        store_reserve_slots(st, 0, false) && prefab_reserve(st, mark, 0) && keep_room(st, mark->prefab_table, size);
    for (size_t i = 0; ok && i < mark->info->members.count; i++) {
        table *dense = st->components[mark->info->members.items[i]].dense;
        ok = !dense || keep_room(st, dense, size);
    }
    return ok;
}

bool pools_init(store *st) {
    bool ok = true;
    for (size_t id = 0; ok && id < st->layout->component_count; id++) {
        ok = !st->components[id].info->pool || init_pool(st, &st->components[id]);
    }
    return ok;
}

/* A clone is in no pool and has no children. It gets an empty node if it is to join its original's parent. */
weft_status clone_entity(store *st, weft_entity source, entity_run *run, weft_entity *out) {
    ASSERT(run->count == 1);
    if (!store_alive(st, source)) {
        return WEFT_STALE_ENTITY;
    }
    free_name name = {0};
    if (names_get(st, source) && !names_choose(st, weft_entity_null(), names_get(st, source), &name)) {
        return WEFT_NO_MEMORY;
    }
    bundle b = bundle_start(st);
    b.source = source;
    component_list listed = store_list_components(st, source);
    for (size_t i = 0; i < listed.count; i++) {
        component_store *c = listed.items[i];
        if (c->info->id == NAME_ID) {
            bundle_put(&b, c, &name.value, 0);
        } else if (c->info->id == HIERARCHY_ID) {
            if (!weft_entity_is_null(hierarchy_of(st, source).parent)) {
                bundle_put(&b, c, NULL, 0);
            }
        } else if (!c->info->pool) {
            component_gather(c, store_ref(st, c, source), c->gathered);
            bundle_put(&b, c, c->gathered, 0)->disabled = !store_enabled(st, c, source);
        }
    }
    weft_entity clone = weft_entity_null();
    weft_status status = edit_spawn(st, &b, run, &clone);
    names_release(st, &name, clone);
    if (out) {
        *out = clone;
    }
    return status;
}
