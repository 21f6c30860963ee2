/* The public calls that load a file: each validates it, and then builds it. */
#include "build.h"
#include "scenes.h"
#include "templates.h"

weft_status weft_scene_spawn(weft_world *world, weft_scene_source source, weft_entity parent, weft_entity *first) {
    loader l;
    bool ok = loader_open(&l, world, source, weft_entity_null()) && loader_prepare(&l) &&
              (weft_entity_is_null(parent) || weft_entity_alive(world, parent) ||
               fail_file(&l.doc, WEFT_STALE_ENTITY, "the parent to spawn it under is not alive")) &&
              loader_reserve(&l, world) && loader_build(&l, world, parent);
    if (first) {
        *first = ok && l.count != 0 ? l.descs[0].entity : weft_entity_null();
    }
    return loader_close(&l);
}

static void format_scene_name(weft_bytes *name, weft_scene_source source) {
    weft_bytes_append_text(name, SCENE_PREFIX);
    if (source.name || !source.path) {
        weft_bytes_append_text(name, source.name ? source.name : "scene");
        return;
    }
    const char *stem = source.path;
    for (const char *c = source.path; *c != 0; c++) {
        stem = *c == '/' || *c == '\\' ? c + 1 : stem;
    }
    const char *dot = strrchr(stem, '.');
    weft_bytes_append(name, stem, dot && dot != stem ? (size_t)(dot - stem) : strlen(stem));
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
    bool ok = loader_reserve(l, world) &&
              (!weft_entity_is_null(find_scene_root(world)) ||
               create_named(l, world, WEFT_SCENE_ROOT_NAME, false, &new_root)) &&
              create_named(l, world, name, weft_entity_is_null(weft_scene_active(world)), &scene) &&
              loader_check(l, weft_entity_set_parent(world, scene, find_scene_root(world))) &&
              loader_build(l, world, scene);
    if (!ok && l->doc.status != WEFT_MISTAKE) {
        weft_entity_destroy(world, scene);
        weft_entity_destroy(world, new_root);
    }
    return ok ? scene : weft_entity_null();
}

/* A checked file that is to become a scene. */
typedef struct scene_load {
    loader loader;
    weft_bytes name;
    weft_entity scene;
} scene_load;

static weft_status unload_and_build(void *user, weft_world *world) {
    scene_load *load = user;
    if (loader_check(&load->loader, weft_scene_unload(world, load->loader.replaced))) {
        load->scene = build_scene(&load->loader, world, load->name.items);
    }
    return load->loader.doc.status;
}

/* The old scene goes first, to free its names and its pooled entities. So only a transaction can bring it back. */
static weft_status replace_scene(weft_world *world, weft_entity replaced, weft_scene_source source, weft_entity *out) {
    scene_load load = {.name.allocator = weft_world_allocator(world)};
    loader *l = &load.loader;
    format_scene_name(&load.name, source); /* now, since the source may borrow from the scene that is replaced */
    bool ok = loader_open(l, world, source, replaced) && loader_prepare(l) &&
              loader_check(l, weft_bytes_text(&load.name) ? WEFT_OK : WEFT_NO_MEMORY);
    if (ok && weft_entity_is_null(replaced)) {
        load.scene = build_scene(l, world, load.name.items);
    } else if (ok) {
        l->doc.file = path_for_message(load.name.items + strlen(SCENE_PREFIX));
        loader_check(l, weft_world_transact(world, unload_and_build, &load));
    }
    if (out) {
        *out = load.scene;
    }
    weft_bytes_free(&load.name);
    return loader_close(l);
}

weft_status weft_scene_load(weft_world *world, weft_scene_source source, weft_entity *scene) {
    return replace_scene(world, weft_entity_null(), source, scene);
}

weft_status weft_scene_switch(weft_world *world, weft_scene_source source, weft_entity *scene) {
    return replace_scene(world, weft_scene_active(world), source, scene);
}
