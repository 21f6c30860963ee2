/* What a library needs in order to build entities from a file. Adopting lets it make every handle first and fill in
 * values afterwards, so that hooks see references to entities that come later in the file. */
#include "../storage/edit.h"
#include "../storage/lifetime.h"
#include "../world/world.h"
#include "weft/inspect.h"

#include <stdarg.h>

weft_allocator weft_world_allocator(const weft_world *world) {
    return world->mem.allocator;
}

weft_status weft_world_fail(const weft_world *world, weft_status status, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    return report_error(world_reporter(world), status, "%s", message);
}

weft_status weft_lifecycle_reserve(weft_world *world, size_t count) {
    if (!world_enter(world, __func__)) {
        return WEFT_MISTAKE;
    }
    return realm_reserve_lifecycle(&world->realm, count) ? WEFT_OK : WEFT_NO_MEMORY;
}

static weft_status adopt_into_prefab(store *st, const blueprint *b, weft_entity entity, const weft_prefab *present) {
    return present && present != b->prefab ? WEFT_BAD_VALUE : edit_add_one(st, b->mark, entity, NULL, false);
}

static weft_status adopt_into_pool(store *st, const blueprint *b, weft_entity entity, const weft_prefab *present) {
    bool fit = present == b->prefab;
    for (size_t i = 0; i < st->blueprints.count; i++) {
        fit = fit && !(st->blueprints.items[i].pool && store_has(st, st->blueprints.items[i].pool_mark, entity));
    }
    if (!fit || pool_available(b) == 0) {
        return fit ? WEFT_NO_MEMORY : WEFT_BAD_VALUE;
    }
    weft_status status = edit_add_one(st, b->pool_mark, entity, NULL, false);
    if (status == WEFT_OK) {
        edit_notify_all(st, WEFT_HOOK_ACQUIRE, entity);
    }
    return status;
}

static weft_status adopt_entity(weft_world *world, const char *function, const void *prefab_or_pool,
                                weft_entity entity) {
    store *st = &world->realm.store;
    const blueprint *b = world_find(world, &st->recipes, prefab_or_pool);
    if (!b || !world_enter(world, function)) {
        return WEFT_MISTAKE;
    }
    if (!store_slot(st, entity)) {
        return WEFT_STALE_ENTITY;
    }
    const weft_prefab *present = weft_entity_prefab(world, entity);
    return world_leave(world, (b->pool ? adopt_into_pool : adopt_into_prefab)(st, b, entity, present));
}

weft_status weft_prefab_adopt(weft_world *world, const weft_prefab *prefab, weft_entity entity) {
    return adopt_entity(world, __func__, prefab, entity);
}

weft_status weft_pool_adopt(weft_world *world, const weft_pool *pool, weft_entity entity) {
    return adopt_entity(world, __func__, pool, entity);
}
