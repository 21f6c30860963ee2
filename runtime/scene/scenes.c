/* The set of loaded scenes, which lives wholly in the world. The scene root is an inactive entity that exists while a
 * scene is loaded. Its children are the scenes, each named "scene:<name>"; only the active one has its active flag set.
 * Saves hold these names and flags, so they cannot change. */
#include "scenes.h"

weft_entity find_scene_root(const weft_world *world) {
    return weft_entity_find(world, SCENE_ROOT_NAME);
}

bool has_scene_prefix(const char *name) {
    return name && strncmp(name, SCENE_PREFIX, strlen(SCENE_PREFIX)) == 0;
}

static bool is_scene(const weft_world *world, weft_entity entity) {
    weft_entity parent = weft_entity_parent(world, entity);
    return !weft_entity_is_null(parent) && weft_entity_equal(parent, find_scene_root(world));
}

static weft_status require_scene(const weft_world *world, weft_entity entity) {
    if (is_scene(world, entity)) {
        return WEFT_OK;
    }
    weft_status status = weft_entity_alive(world, entity) ? WEFT_NOT_FOUND : WEFT_STALE_ENTITY;
    return weft_world_fail(world, status, "the entity is not a loaded scene");
}

weft_entity weft_scene_first(const weft_world *world) {
    return weft_entity_first_child(world, find_scene_root(world));
}

weft_entity weft_scene_active(const weft_world *world) {
    weft_entity scene = weft_scene_first(world);
    while (!weft_entity_is_null(scene) && !weft_entity_active(world, scene)) {
        scene = weft_entity_next_sibling(world, scene);
    }
    return scene;
}

const char *weft_scene_name(const weft_world *world, weft_entity scene) {
    if (!is_scene(world, scene)) {
        return NULL;
    }
    const char *name = weft_string_of(weft_entity_name(world, scene)).text;
    return has_scene_prefix(name) ? name + strlen(SCENE_PREFIX) : name;
}

weft_entity weft_scene_find(const weft_world *world, const char *name) {
    weft_entity scene = name ? weft_scene_first(world) : weft_entity_null();
    while (!weft_entity_is_null(scene) && strcmp(weft_scene_name(world, scene), name) != 0) {
        scene = weft_entity_next_sibling(world, scene);
    }
    return scene;
}

weft_entity weft_scene_of(const weft_world *world, weft_entity entity) {
    while (!weft_entity_is_null(entity) && !is_scene(world, entity)) {
        entity = weft_entity_parent(world, entity);
    }
    return entity;
}

weft_status weft_scene_set_active(weft_world *world, weft_entity scene) {
    weft_status status = weft_entity_is_null(scene) ? WEFT_OK : require_scene(world, scene);
    weft_entity before = weft_scene_active(world);
    if (status == WEFT_OK && !weft_entity_is_null(before) && !weft_entity_equal(before, scene)) {
        status = weft_entity_set_active(world, before, false);
    }
    return status == WEFT_OK && !weft_entity_is_null(scene) ? weft_entity_set_active(world, scene, true) : status;
}

weft_status weft_scene_unload(weft_world *world, weft_entity scene) {
    weft_status status = require_scene(world, scene);
    if (status != WEFT_OK) {
        return status;
    }
    bool only = weft_entity_equal(scene, weft_scene_first(world)) &&
                weft_entity_is_null(weft_entity_next_sibling(world, scene));
    return weft_entity_destroy(world, only ? find_scene_root(world) : scene);
}
