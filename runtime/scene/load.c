/* The public calls that load a file: each validates it, and then builds it. */
#include "build.h"
#include "scenes.h"
#include "validate.h"

weft_status weft_scene_spawn(weft_world *world, weft_scene_source source, weft_entity parent, weft_entity *first) {
    loader l;
    bool ok = loader_open(&l, world, source, weft_entity_null()) && loader_validate(&l) &&
              (weft_entity_is_null(parent) || weft_entity_alive(world, parent) ||
               fail_file(&l.doc, WEFT_STALE_ENTITY, "the parent to spawn it under is not alive")) &&
              loader_reserve(&l, world) && loader_build(&l, world, parent);
    if (first) {
        *first = ok && l.count != 0 ? l.descs[0].entity : weft_entity_null();
    }
    return loader_close(&l);
}

static void format_scene_name(buffer *name, weft_scene_source source) {
    buffer_add_text(name, SCENE_PREFIX);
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
static bool create_named(loader *l, weft_world *world, const char *name, bool active, weft_entity *made) {
    *made = weft_entity_create(world);
    return loader_check(l, weft_entity_is_null(*made) ? WEFT_NO_MEMORY : WEFT_OK) &&
           loader_check(l, weft_entity_set_name(world, *made, name)) &&
           loader_check(l, weft_entity_set_active(world, *made, active));
}

static weft_entity build_scene(loader *l, weft_world *world, const char *name) {
    weft_entity new_root = weft_entity_null();
    weft_entity scene = weft_entity_null();
    bool ok =
        loader_reserve(l, world) &&
        (!weft_entity_is_null(find_scene_root(world)) || create_named(l, world, SCENE_ROOT_NAME, false, &new_root)) &&
        create_named(l, world, name, weft_entity_is_null(weft_scene_active(world)), &scene) &&
        loader_check(l, weft_entity_set_parent(world, scene, find_scene_root(world))) && loader_build(l, world, scene);
    if (!ok && l->doc.status != WEFT_MISTAKE) {
        weft_entity_destroy(world, scene);
        weft_entity_destroy(world, new_root);
    }
    return ok ? scene : weft_entity_null();
}

static weft_status replace_scene(weft_world *world, weft_entity replaced, weft_scene_source source, weft_entity *out) {
    buffer name = {.allocator = weft_world_allocator(world)};
    format_scene_name(&name, source); /* now, since the source may borrow from the scene that is replaced */
    loader l;
    bool ok = loader_open(&l, world, source, replaced) && loader_validate(&l) &&
              loader_check(&l, name.failed ? WEFT_NO_MEMORY : WEFT_OK);
    if (ok && !weft_entity_is_null(replaced)) {
        l.doc.file = path_for_message(name.bytes + strlen(SCENE_PREFIX));
        ok = loader_check(&l, weft_scene_unload(world, replaced));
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
