/* Exports a world, or a part of it, as a scene. Entities go in the order of their handles' indices, children under
 * their parent. */
#include "document.h"
#include "writer.h"

#include <errno.h>

/* Deeper descendants are written at the top, with "parent". This bounds the recursion here and in any reader. */
enum { MAX_NESTED_DEPTH = 16 };

/* An object or array with one entry to a line. It opens at its first entry, so one without entries leaves no trace. */
typedef struct block {
    struct block *outer;
    const char *key; /* in `outer`; NULL in an array */
    const char *brackets;
    size_t depth;
    bool open;
} block;

static block block_in(block *outer, const char *key, const char *brackets) {
    return (block){outer, key, brackets, outer->depth + 1, false};
}

static void new_line(writer *w, size_t depth) {
    char *room = weft_bytes_extend(&w->out, 1 + 2 * depth);
    if (room) {
        memset(room, ' ', 1 + 2 * depth);
        room[0] = '\n';
    }
}

static void start_entry(writer *w, block *b, const char *key) {
    if (!b->open && b->outer) {
        start_entry(w, b->outer, b->key);
    }
    weft_bytes_append(&w->out, b->open ? "," : b->brackets, 1);
    b->open = true;
    new_line(w, b->depth + 1);
    if (key) {
        weft_bytes_append_text(&w->out, "\"");
        weft_bytes_append_text(&w->out, key);
        weft_bytes_append_text(&w->out, "\": ");
    }
}

static void end_block(writer *w, const block *b) {
    if (b->open) {
        new_line(w, b->depth);
        weft_bytes_append(&w->out, b->brackets + 1, 1);
    }
}

/* A NULL type writes `otherwise`. */
static void write_declared(writer *w, block *b, const weft_label *label, const weft_type *type, const void *value,
                           const char *otherwise) {
    start_entry(w, b, NULL);
    write_label(w, label);
    weft_bytes_append_text(&w->out, ": ");
    w->subject = label->name;
    if (type) {
        write_value(w, type, value);
    } else {
        weft_bytes_append_text(&w->out, otherwise);
    }
}

/* The components that an entity lacks although its prefab or `requires` would bring them. */
typedef struct omitted_list {
    const weft_component **items;
    size_t count;
} omitted_list;

static void omit_if_absent(writer *w, block *components, omitted_list *omitted, const weft_component *implied) {
    bool known = weft_component_has(w->world, implied, w->entity);
    for (size_t i = 0; !known && i < omitted->count; i++) {
        known = omitted->items[i] == implied;
    }
    if (!known) {
        omitted->items[omitted->count++] = implied;
        write_declared(w, components, &implied->label, NULL, NULL, "null");
    }
}

/* Writes null, once, for each component that loading would otherwise add to the entity that is being written. */
static void write_omitted(writer *w, block *components, const weft_prefab *prefab, const weft_component **held,
                          size_t count) {
    size_t member_count = prefab ? prefab->member_count : 0;
    size_t most = member_count;
    for (size_t i = 0; i < count; i++) {
        most += held[i]->required_count;
    }
    omitted_list omitted = {ARENA_NEW(&w->scratch, const weft_component *, most), 0};
    if (!omitted.items) {
        w->out.failed = true;
        return;
    }
    for (size_t i = 0; i < member_count; i++) {
        omit_if_absent(w, components, &omitted, prefab->members[i].component);
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t r = 0; r < held[i]->required_count; r++) {
            omit_if_absent(w, components, &omitted, held[i]->required[r]);
        }
    }
}

static void write_components(writer *w, block *object, weft_entity entity, const weft_prefab *prefab) {
    arena_reset(&w->scratch);
    size_t count = weft_entity_components(w->world, entity, NULL, 0);
    const weft_component **held = ARENA_NEW(&w->scratch, const weft_component *, count);
    w->out.failed = w->out.failed || !held;
    count = held ? weft_entity_components(w->world, entity, held, count) : 0;

    block components = block_in(object, "components", "{}");
    for (size_t i = 0; i < count; i++) {
        const weft_type *type = held[i]->type;
        void *value = type ? arena_alloc(&w->scratch, 1, type->size, type->align) : NULL;
        w->out.failed = w->out.failed || (type && !value);
        weft_component_get(w->world, held[i], entity, value);
        write_declared(w, &components, &held[i]->label, value ? type : NULL, value, "{}");
    }
    write_omitted(w, &components, prefab, held, count);
    end_block(w, &components);

    block disabled = block_in(object, "disabled", "[]");
    for (size_t i = 0; i < count; i++) {
        if (!weft_component_enabled(w->world, held[i], entity)) {
            start_entry(w, &disabled, NULL);
            write_label(w, &held[i]->label);
        }
    }
    end_block(w, &disabled);
}

/* Lists the pools that have any entity out, so that each entity is tested against those alone. */
static bool list_pools_in_use(writer *w) {
    const weft_schema *schema = weft_world_schema(w->world);
    for (size_t m = 0; m < schema->module_count; m++) {
        for (size_t i = 0; i < schema->modules[m]->pool_count; i++) {
            const weft_pool *const *pool = &schema->modules[m]->pools[i];
            if (weft_pool_available(w->world, *pool) < (*pool)->size) {
                weft_bytes_append(&w->pools, (const void *)pool, sizeof(const weft_pool *));
            }
        }
    }
    return !w->pools.failed;
}

static void write_prefab_or_pool(writer *w, block *object, weft_entity entity, const weft_prefab *prefab) {
    const weft_pool *const *pools = (const weft_pool *const *)(void *)w->pools.items;
    for (size_t i = 0; i < w->pools.count / sizeof(const weft_pool *); i++) {
        if (weft_component_has(w->world, &pools[i]->mark, entity)) {
            start_entry(w, object, "pool");
            write_label(w, &pools[i]->mark.label);
            return;
        }
    }
    if (prefab) {
        start_entry(w, object, "prefab");
        write_label(w, &prefab->mark.label);
    }
}

static void write_children(writer *w, block *list, weft_entity parent, size_t depth);

/* The nearest ancestor that is exported, or null. At most a scene and the scene root lie between. */
static weft_entity exported_parent(const writer *w, weft_entity entity) {
    while (!weft_entity_is_null(entity) && !weft_entity_equal(entity, w->selection.root)) {
        entity = weft_entity_parent(w->world, entity);
        if (find_exported(&w->exported, entity)) {
            return entity;
        }
    }
    return weft_entity_null();
}

static void write_entity(writer *w, block *list, const exported_entity *exported, size_t depth) {
    block object = block_in(list, NULL, "{}");
    weft_entity entity = exported->entity;
    weft_entity parent = depth == 0 ? exported_parent(w, entity) : weft_entity_null();
    bool named = global_name(w->world, entity) != NULL;
    weft_string local_name = weft_string_of(named ? NULL : weft_entity_name(w->world, entity));
    w->entity = entity;
    w->subject = "its name";
    if (local_name.length != 0) {
        start_entry(w, &object, "local_name");
        write_value(w, &weft_string_type, &local_name);
    }
    if (named || exported->id != 0) {
        start_entry(w, &object, named ? "name" : "id");
        write_value(w, &weft_entity_type, &entity);
    }
    if (!weft_entity_is_null(parent)) {
        start_entry(w, &object, "parent");
        write_value(w, &weft_entity_type, &parent);
    }
    const weft_prefab *prefab = weft_entity_prefab(w->world, entity);
    write_prefab_or_pool(w, &object, entity, prefab);
    if (prefab && prefab->child_count != 0) { /* those that it still has are written like any others */
        start_entry(w, &object, "inherit_children");
        weft_bytes_append_text(&w->out, "false");
    }
    if (!weft_entity_active(w->world, entity)) {
        start_entry(w, &object, "active");
        weft_bytes_append_text(&w->out, "false");
    }
    write_components(w, &object, entity, prefab);
    if (depth + 1 < MAX_NESTED_DEPTH) {
        block children = block_in(&object, "children", "[]");
        write_children(w, &children, entity, depth + 1);
        end_block(w, &children);
    } else {
        weft_bytes_append(&w->deferred, &entity, sizeof entity);
    }
    if (!object.open) {
        start_entry(w, list, NULL);
        weft_bytes_append_text(&w->out, "{}");
    }
    end_block(w, &object);
}

/* The children of an entity that is left out are written in its place. */
static void write_children(writer *w, block *list, weft_entity parent, size_t depth) {
    for (weft_entity child = weft_entity_first_child(w->world, parent); !weft_entity_is_null(child);
         child = weft_entity_next_sibling(w->world, child)) {
        const exported_entity *exported = find_exported(&w->exported, child);
        if (exported) {
            write_entity(w, list, exported, depth);
        } else {
            write_children(w, list, child, depth);
        }
    }
}

/* Writes an entity that has no exported ancestor. A scene's members keep their order, so the first brings the rest. */
static void write_top_level(writer *w, block *list, const exported_entity *exported) {
    weft_entity parent = weft_entity_parent(w->world, exported->entity);
    bool in_scene = weft_scene_name(w->world, parent) && !weft_entity_equal(exported->entity, w->selection.root);
    if (!in_scene) {
        write_entity(w, list, exported, 0);
    } else if (weft_entity_equal(exported->entity, weft_entity_first_child(w->world, parent))) {
        write_children(w, list, parent, 0);
    }
}

static void write_entities(writer *w, block *scene) {
    block list = block_in(scene, "entities", "[]");
    w->deferred.count = 0;
    for (size_t i = 0; i < w->exported.count; i++) {
        if (weft_entity_is_null(exported_parent(w, w->exported.items[i].entity))) {
            write_top_level(w, &list, &w->exported.items[i]);
        }
    }
    for (size_t i = 0; i < w->deferred.count / sizeof(weft_entity); i++) {
        write_children(w, &list, ((const weft_entity *)(void *)w->deferred.items)[i], 0);
    }
    end_block(w, &list);
}

static void write_resources(writer *w, block *scene) {
    const weft_schema *schema = weft_world_schema(w->world);
    block resources = block_in(scene, "resources", "{}");
    w->entity = weft_entity_null();
    for (size_t m = 0; w->selection.resources && m < schema->module_count; m++) {
        for (size_t i = 0; i < schema->modules[m]->resource_count; i++) {
            const weft_resource *resource = schema->modules[m]->resources[i];
            const void *value = weft_resource_read(w->world, resource);
            write_declared(w, &resources, &resource->label, value ? resource->type : NULL, value, "null");
        }
    }
    end_block(w, &resources);
}

static void write_scene(writer *w) {
    block scene = {.brackets = "{}"};
    w->out.count = 0;
    start_entry(w, &scene, "weft_scene");
    write_value(w, &weft_u32_type, &(uint32_t){WEFT_SCENE_VERSION});
    write_entities(w, &scene);
    write_resources(w, &scene);
    end_block(w, &scene);
    weft_bytes_append_text(&w->out, "\n");
}

weft_status weft_scene_export_memory(const weft_world *world, weft_scene_json *json,
                                     const weft_scene_selection *selection) {
    weft_bytes empty = {.allocator = weft_world_allocator(world)};
    writer w = {.world = world, .out = empty, .pools = empty, .deferred = empty, .scratch.allocator = empty.allocator};
    w.selection = selection ? *selection : w.selection;
    if (!weft_entity_is_null(w.selection.root) && !weft_entity_alive(world, w.selection.root)) {
        w.status = weft_world_fail(world, WEFT_STALE_ENTITY, "cannot export: the root is not alive");
    } else if (select_entities(&w.exported, world, w.selection.root) && list_pools_in_use(&w)) {
        write_scene(&w);
    }
    if (w.status == WEFT_OK && w.last_id != 0) {
        write_scene(&w); /* again, now that it is known which entities need an id */
    }
    if (w.status == WEFT_OK &&
        (!weft_bytes_text(&w.out) || w.exported.storage.failed || w.pools.failed || w.deferred.failed)) {
        w.status = weft_world_fail(world, WEFT_NO_MEMORY, "cannot export: no memory");
    } else if (w.status == WEFT_OK && w.out.count > (size_t)MAX_FILE_MIB << 20) {
        w.status = weft_world_fail(world, WEFT_BAD_VALUE, "cannot export: a scene holds at most %d MiB", MAX_FILE_MIB);
    }
    if (w.status != WEFT_OK) {
        weft_bytes_free(&w.out);
    }
    *json = (weft_scene_json){w.out.items, w.out.count, w.out.capacity, empty.allocator};
    weft_bytes_free(&w.exported.storage);
    weft_bytes_free(&w.pools);
    weft_bytes_free(&w.deferred);
    arena_release(&w.scratch);
    return w.status;
}

void weft_scene_json_free(weft_scene_json *json) {
    weft_bytes_free(&(weft_bytes){.allocator = json->allocator, .items = json->text, .capacity = json->capacity});
    *json = (weft_scene_json){0};
}

weft_status weft_scene_export_file(const weft_world *world, const char *path, const weft_scene_selection *selection) {
    if (!path) {
        return weft_world_fail(world, WEFT_BAD_VALUE, "cannot export: the path is NULL");
    }
    weft_scene_json json;
    weft_status status = weft_scene_export_memory(world, &json, selection);
    if (status != WEFT_OK) {
        return status;
    }
    status = weft_file_replace(world, path, json.text, json.length);
    if (status != WEFT_OK) {
        weft_world_fail(world, status, "%s: error: cannot write the scene: %s", path_for_message(path),
                        strerror(errno));
    }
    weft_scene_json_free(&json);
    return status;
}
