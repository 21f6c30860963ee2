#include "selection.h"

#include "scenes.h"

#include <stdlib.h>

static int compare_by_index(const void *a, const void *b) {
    uint32_t left = ((const exported_entity *)a)->entity.index;
    uint32_t right = ((const exported_entity *)b)->entity.index;
    return (left > right) - (left < right);
}

/* A child of the scene root without a scene's name was put there, or renamed, by the program. It is exported so that
 * nothing is lost, unless it has no components and the caller has asked for its members. */
static bool is_bookkeeping(const weft_world *world, weft_entity scene_root, weft_entity root, weft_entity entity) {
    if (weft_entity_is_null(scene_root)) {
        return false;
    }
    if (!weft_entity_equal(weft_entity_parent(world, entity), scene_root)) {
        return weft_entity_equal(entity, scene_root);
    }
    return has_scene_prefix(weft_entity_name(world, entity)) ||
           (weft_entity_equal(entity, root) && weft_entity_components(world, entity, NULL, 0) == 0);
}

bool select_entities(entity_selection *selected, const weft_world *world, weft_entity root) {
    *selected = (entity_selection){.storage.allocator = weft_world_allocator(world)};
    weft_entity scene_root = find_scene_root(world);
    bool all = weft_entity_is_null(root);
    weft_entity entity = all ? weft_entity_first(world) : root;
    while (!weft_entity_is_null(entity)) {
        if (!is_bookkeeping(world, scene_root, root, entity)) {
            weft_bytes_append(&selected->storage, &(exported_entity){.entity = entity}, sizeof(exported_entity));
        }
        entity = all ? weft_entity_next(world, entity) : weft_entity_next_descendant(world, root, entity);
    }
    selected->items = WEFT_BYTES_ITEMS(&selected->storage, exported_entity);
    selected->count = WEFT_BYTES_COUNT(&selected->storage, exported_entity);
    if (selected->count != 0) {
        qsort(selected->items, selected->count, sizeof(exported_entity), compare_by_index);
    }
    return !selected->storage.failed;
}

exported_entity *find_exported(const entity_selection *selected, weft_entity entity) {
    if (selected->count == 0 || weft_entity_is_null(entity)) {
        return NULL;
    }
    exported_entity key = {.entity = entity};
    exported_entity *found = bsearch(&key, selected->items, selected->count, sizeof key, compare_by_index);
    return found && weft_entity_equal(found->entity, entity) ? found : NULL;
}
