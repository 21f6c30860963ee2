#include "prefabs.h"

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
