/* The set of loaded scenes, which lives wholly in the world. The shelf is an inactive entity that exists while a scene
 * is loaded. Its children are the scenes, each named "scene:<name>"; only the active one has its active flag set. */
#include "loader.h"

static const char scene_prefix[] = "scene:";

static bool is_scene(const weft_world *world, weft_entity entity) {
    weft_entity parent = weft_entity_parent(world, entity);
    return !weft_entity_is_null(parent) && weft_entity_equal(parent, weft_entity_find(world, SHELF_NAME));
}

static weft_status require_scene(const weft_world *world, weft_entity entity) {
    weft_status status = weft_entity_alive(world, entity) ? WEFT_NOT_FOUND : WEFT_STALE_ENTITY;
    return is_scene(world, entity) ? WEFT_OK : weft_world_fail(world, status, "the entity is not a loaded scene");
}

weft_entity weft_scene_first(const weft_world *world) {
    return weft_entity_first_child(world, weft_entity_find(world, SHELF_NAME));
}

weft_entity weft_scene_active(const weft_world *world) {
    weft_entity scene = weft_scene_first(world);
    while (!weft_entity_is_null(scene) && !weft_entity_active(world, scene)) {
        scene = weft_entity_next_sibling(world, scene);
    }
    return scene;
}

const char *weft_scene_name(const weft_world *world, weft_entity scene) {
    const char *name = weft_string_of(weft_entity_name(world, scene)).text;
    size_t length = sizeof scene_prefix - 1;
    return !is_scene(world, scene) ? NULL : strncmp(name, scene_prefix, length) == 0 ? name + length : name;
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
    bool only = weft_entity_equal(scene, weft_scene_first(world)) &&
                weft_entity_is_null(weft_entity_next_sibling(world, scene));
    return status == WEFT_OK ? weft_entity_destroy(world, only ? weft_entity_parent(world, scene) : scene) : status;
}

static void spell_scene_name(buffer *name, weft_scene_source source) {
    buffer_add_text(name, scene_prefix);
    if (source.name || !source.path) {
        buffer_add_text(name, source.name ? source.name : "scene");
        return;
    }
    const char *stem = source.path;
    for (const char *c = source.path; *c != 0; c++) {
        stem = *c == '/' || *c == '\\' ? c + 1 : stem;
    }
    const char *dot = strrchr(stem, '.');
    buffer_add(name, stem, dot && dot != stem ? (size_t)(dot - stem) : strlen(stem));
}

/* `made` is set even if a later step fails, for the caller to destroy. */
static bool make_holder(loader *l, weft_world *world, const char *name, bool active, weft_entity *made) {
    *made = weft_entity_create(world);
    return loader_try(l, weft_entity_is_null(*made) ? WEFT_NO_MEMORY : WEFT_OK) &&
           loader_try(l, weft_entity_set_name(world, *made, name)) &&
           loader_try(l, weft_entity_set_active(world, *made, active));
}

static weft_entity build_scene(loader *l, weft_world *world, const char *name) {
    weft_entity new_shelf = weft_entity_null();
    weft_entity scene = weft_entity_null();
    bool ok = loader_reserve(l, world, 2) &&
              (!weft_entity_is_null(weft_entity_find(world, SHELF_NAME)) ||
               make_holder(l, world, SHELF_NAME, false, &new_shelf)) &&
              make_holder(l, world, name, weft_entity_is_null(weft_scene_active(world)), &scene) &&
              loader_try(l, weft_entity_set_parent(world, scene, weft_entity_find(world, SHELF_NAME))) &&
              loader_build(l, world, scene);
    if (!ok && l->doc.status != WEFT_MISTAKE) {
        weft_entity_destroy(world, scene);
        weft_entity_destroy(world, new_shelf);
    }
    return ok ? scene : weft_entity_null();
}

static weft_status replace_scene(weft_world *world, weft_entity leaving, weft_scene_source source, weft_entity *out) {
    buffer name = {.allocator = weft_world_allocator(world)};
    spell_scene_name(&name, source); /* now, since the source may borrow from the scene that is leaving */
    loader l;
    bool ok = loader_open(&l, world, source, leaving) && loader_try(&l, name.failed ? WEFT_NO_MEMORY : WEFT_OK);
    if (ok && !weft_entity_is_null(leaving)) {
        l.doc.file = path_for_message(name.bytes + sizeof scene_prefix - 1);
        ok = loader_try(&l, weft_scene_unload(world, leaving));
    }
    weft_entity scene = ok ? build_scene(&l, world, name.bytes) : weft_entity_null();
    if (out) {
        *out = scene;
    }
    buffer_free(&name);
    return loader_close(&l);
}

weft_status weft_scene_load(weft_world *world, weft_scene_source source, weft_entity *scene) {
    return replace_scene(world, weft_entity_null(), source, scene);
}

weft_status weft_scene_switch(weft_world *world, weft_scene_source source, weft_entity *scene) {
    return replace_scene(world, weft_scene_active(world), source, scene);
}
