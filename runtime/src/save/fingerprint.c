/* A number that stands for a release and a schema. A save of a new state already describes every type, singleton, event
 * reader and watcher, so only what saves leave out is added to it. */
#include "../types/value_hash.h"
#include "../world/world.h"
#include "encode.h"

static uint64_t fold_storage(uint64_t hash, const component_info *info) {
    const weft_type *type = info->prefab ? info->prefab->type : info->type;
    hash = hash_fold(hash,
                     (uint64_t)info->sparse << 2 | (uint64_t)info->component->by_fields << 1 | info->component->toggle);
    return type && type->initial ? values_hash(hash, type, type->initial, 1) : hash;
}

weft_status weft_world_fingerprint(const weft_world *world, uint64_t *fingerprint) {
    weft_world *fresh = world_create_bare(world->plan, world->app, &world->config);
    if (!fresh) {
        return WEFT_NO_MEMORY;
    }
    save_bytes save = {0};
    bool ok = encode_state(&fresh->mem, &save, &fresh->state, (save_origin){WEFT_VERSION, NULL, 0});
    uint64_t hash = values_hash(weft_world_hash(fresh), &weft_u8_type, save.items, ok ? save.count : 0);
    for (size_t id = 0; id < fresh->state.layout->store.component_count; id++) {
        hash = fold_storage(hash, fresh->state.store.components[id].info);
    }
    *fingerprint = hash;
    ARRAY_FREE(&fresh->mem, &save);
    world_free_bare(fresh);
    return ok ? WEFT_OK : WEFT_NO_MEMORY;
}
