/* The set of loaded scenes, which lives wholly in the world. The scene root is an inactive entity that exists while a
 * scene is loaded. Its children are the scenes, each named "scene:<name>"; only the active one has its active flag set.
 * Saves hold these names and flags, so they cannot change. */
#include "scenes.h"

weft_entity find_scene_root(const weft_world *world) {
    return weft_entity_find(world, WEFT_SCENE_ROOT_NAME);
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

static weft_entity search_scenes(const weft_world *world, const char *name) {
    weft_entity scene = weft_scene_first(world);
    while (!weft_entity_is_null(scene) && strcmp(weft_scene_name(world, scene), name) != 0) {
        scene = weft_entity_next_sibling(world, scene);
    }
    return scene;
}

/* The world's index of names finds "scene:<name>", or else a scene that the program has renamed to plain `name`. The
 * scenes are searched one by one only if the index cannot decide: when the name is empty or too long for the stack, or
 * when both exist and the earlier must win. */
weft_entity weft_scene_find(const weft_world *world, const char *name) {
    if (!name) {
        return weft_entity_null();
    }
    char prefixed[256] = SCENE_PREFIX;
    size_t length = strlen(name);
    if (length == 0 || strlen(SCENE_PREFIX) + length >= sizeof prefixed) {
        return search_scenes(world, name);
    }
    memcpy(prefixed + strlen(SCENE_PREFIX), name, length + 1);
    weft_entity loaded = weft_entity_find(world, prefixed);
    weft_entity renamed = weft_entity_find(world, name);
    if (has_scene_prefix(name) || !is_scene(world, renamed)) {
        return is_scene(world, loaded) ? loaded : weft_entity_null();
    }
    return is_scene(world, loaded) ? search_scenes(world, name) : renamed;
}

weft_entity weft_scene_of(const weft_world *world, weft_entity entity) {
    weft_entity scene_root = find_scene_root(world);
    while (!weft_entity_is_null(scene_root) && !weft_entity_is_null(entity)) {
        weft_entity parent = weft_entity_parent(world, entity);
        if (weft_entity_equal(parent, scene_root)) {
            return entity;
        }
        entity = parent;
    }
    return weft_entity_null();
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
