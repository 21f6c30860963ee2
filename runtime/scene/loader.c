#include "loader.h"

#include "choices.h"
#include "scenes.h"
#include "source.h"

#include <inttypes.h>

enum { ID_ROOM = 24 };

bool loader_open(loader *l, const weft_world *world, weft_scene_source source, weft_entity replaced) {
    weft_allocator allocator = weft_world_allocator(world);
    *l = (loader){.storage.allocator = allocator, .values.allocator = allocator, .replaced = replaced};
    l->declarations.found.allocator = allocator;
    if (!document_open(&l->doc, world, source)) {
        return false;
    }
    l->names = json_object();
    l->ids = json_object();
    return (l->names && l->ids) || loader_check(l, WEFT_NO_MEMORY);
}

weft_status loader_close(loader *l) {
    if (l->reserving) {
        weft_lifecycle_reserve(l->reserving, false);
    }
    weft_world_destroy(l->draft);
    json_decref(l->names);
    json_decref(l->ids);
    declaration_cache_free(&l->declarations);
    arena_release(&l->values);
    weft_bytes_free(&l->storage);
    document_close(&l->doc);
    return l->doc.status;
}

bool loader_check(loader *l, weft_status status) {
    if (status == WEFT_MISTAKE || status == WEFT_ENDLESS_HOOKS) { /* the world's own message says more */
        l->doc.status = status;
        return false;
    }
    return status == WEFT_OK || fail_file(&l->doc, status, weft_status_text(status));
}

/* The key for a name or an id in its index. */
static const char *index_key(const json_t *reference, char room[ID_ROOM]) {
    if (json_is_string(reference)) {
        return json_string_value(reference);
    }
    (void)snprintf(room, ID_ROOM, "%" PRId64, whole_number(reference));
    return room;
}

entity_desc *loader_find_entity(const loader *l, const json_t *reference) {
    if (!json_is_string(reference) && !is_whole_number(reference)) {
        return NULL;
    }
    char room[ID_ROOM];
    const json_t *found = json_object_get(json_is_string(reference) ? l->names : l->ids, index_key(reference, room));
    ASSERT((size_t)json_integer_value(found) < l->count || !found);
    return found ? &l->descs[json_integer_value(found)] : NULL;
}

bool fail_reference(loader *l, node reference, const char *where) {
    char room[ID_ROOM];
    choices c = {.typed = index_key(reference.value, room), .too_many = true};
    if (!json_is_string(reference.value)) {
        return fail_at(&l->doc, reference, "no entity in this %s has \"id\": %s; write null for none",
                       l->in_template ? "template" : "scene", c.typed);
    }
    EACH_CHILD(named, (node){.value = l->names}) {
        choices_offer(&c, NULL, named.key);
    }
    return fail_choice(&l->doc, reference, &c, "the name of an entity", where);
}

/* Enters the name or the id, if it has one, of the entity that was added last. */
static bool index_entity(loader *l, json_t *index, node label) {
    if (!label.value) {
        return true;
    }
    char room[ID_ROOM];
    const char *key = index_key(label.value, room);
    if (key[0] == 0 || strcmp(key, WEFT_SCENE_ROOT_NAME) == 0) {
        return fail_at(&l->doc, label, "an entity cannot be named \"%s\"; choose another name, or leave the key out",
                       key);
    }
    if (json_object_get(index, key)) {
        return fail_at(&l->doc, label, "an earlier entity in this %s has the %s '%.60s'; change one of the two",
                       l->in_template ? "template" : "scene", label.key, key);
    }
    return json_object_set_new_nocheck(index, key, json_integer((json_int_t)l->count - 1)) == 0 ||
           loader_check(l, WEFT_NO_MEMORY);
}

bool loader_add_entity(loader *l, entity_desc desc) {
    ASSERT(!l->building && desc.parent <= l->count);
    if (!weft_bytes_append(&l->storage, &desc, sizeof desc)) {
        return loader_check(l, WEFT_NO_MEMORY);
    }
    l->descs = WEFT_BYTES_ITEMS(&l->storage, entity_desc);
    l->count++;
    return index_entity(l, l->names, node_member(desc.source, "name")) &&
           index_entity(l, l->ids, node_member(desc.source, "id"));
}

void loader_forget_entities(loader *l) {
    json_object_clear(l->names);
    json_object_clear(l->ids);
    l->count = l->storage.count = 0;
    l->building = l->in_template = false;
}

weft_entity loader_find_template(const loader *l, const char *name) {
    return l->templates ? weft_entity_find(l->templates, name) : weft_entity_null();
}

bool loader_knows_template(const loader *l, const char *name) {
    return json_object_get(json_object_get(l->doc.root, "templates"), name) ||
           !weft_entity_is_null(loader_find_template(l, name));
}

bool fail_template(loader *l, node stated) {
    choices c = {.typed = json_string_value(stated.value)};
    node in_file = node_member((node){.value = l->doc.root}, "templates");
    EACH_CHILD(defined, in_file) {
        choices_offer(&c, NULL, defined.key);
    }
    const weft_world *earlier = weft_world_templates(l->doc.world);
    for (weft_entity e = earlier ? weft_entity_first(earlier) : weft_entity_null(); !weft_entity_is_null(e);
         e = weft_entity_next(earlier, e)) {
        const char *name = weft_entity_name(earlier, e);
        if (name && weft_entity_is_null(weft_entity_parent(earlier, e)) && !json_object_get(in_file.value, name)) {
            choices_offer(&c, NULL, name);
        }
    }
    return fail_choice(&l->doc, stated, &c, "a template", "of this file or of one that was loaded before it");
}
