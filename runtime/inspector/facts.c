#include "facts.h"

#include "references.h"
#include "values.h"

/* A child that comes back before more siblings than this becomes the last instead. */
enum { MAX_MOVED_SIBLINGS = 2000 };

bool is_named_locally(const weft_world *world, weft_entity entity) {
    const char *name = weft_entity_name(world, entity);
    return name && !weft_entity_equal(weft_entity_find(world, name), entity);
}

const weft_component **list_components_of(const weft_world *world, weft_entity entity) {
    size_t count = weft_entity_components(world, entity, NULL, 0);
    const weft_component **components = calloc(count + 1, sizeof *components);
    if (components) {
        weft_entity_components(world, entity, components, count);
    }
    return components;
}

/* ---- Reading ---- */

static void free_fact(fact *f, weft_world *world) {
    if (f->value) {
        weft_value_free(weft_world_heap(world), f->type, f->value);
    }
    free(f->value);
    free(f->text);
}

static weft_status borrow_value(const fact *f, const weft_world *world, void *out) {
    if (f->kind == FACT_VALUE) {
        return weft_path_get(world, f->entity, f->text, f->type, out);
    }
    if (f->kind == FACT_COMPONENT) {
        weft_component_get(world, f->subject, f->entity, out);
    } else {
        memcpy(out, weft_resource_read(world, f->subject), f->type->size);
    }
    return WEFT_OK;
}

static weft_status copy_into_fact(fact *f, weft_world *world, const weft_type *type) {
    if (!type) {
        return WEFT_OK;
    }
    f->type = type;
    void *borrowed = value_room(type);
    void *copy = value_room(type);
    weft_status status = borrowed && copy ? borrow_value(f, world, borrowed) : WEFT_NO_MEMORY;
    status = status == WEFT_OK ? weft_value_copy(weft_world_heap(world), type, copy, borrowed) : status;
    free(borrowed);
    if (status == WEFT_OK) {
        f->value = copy;
    } else {
        free(copy);
    }
    return status;
}

static weft_status copy_text_into_fact(fact *f, const char *text) {
    f->text = text ? strdup(text) : NULL;
    return text && !f->text ? WEFT_NO_MEMORY : WEFT_OK;
}

static const weft_pool *pool_holding(const weft_world *world, weft_entity entity) {
    const weft_schema *schema = weft_world_schema(world);
    for (size_t m = 0; m < schema->module_count; m++) {
        for (size_t i = 0; i < schema->modules[m]->pool_count; i++) {
            if (weft_component_has(world, &schema->modules[m]->pools[i]->mark, entity)) {
                return schema->modules[m]->pools[i];
            }
        }
    }
    return NULL;
}

static bool read_scope(fact *f, const weft_world *world) {
    const weft_component *mark = &((const weft_state *)f->subject)->mark;
    uint64_t stored = 0;
    return weft_component_get(world, mark, f->entity, &stored) &&
           weft_value_convert(&weft_i32_type, &f->number, mark->type, &stored) == WEFT_OK;
}

static weft_status read_fact(fact *f, weft_world *world, const char *path) {
    switch (f->kind) {
    case FACT_ALIVE:
        f->on = weft_entity_alive(world, f->entity);
        f->subject = weft_entity_prefab(world, f->entity);
        f->pool = pool_holding(world, f->entity);
        return WEFT_OK;
    case FACT_COMPONENT:
        f->on = weft_component_has(world, f->subject, f->entity);
        f->enabled = weft_component_enabled(world, f->subject, f->entity);
        return copy_into_fact(f, world, f->on ? ((const weft_component *)f->subject)->type : NULL);
    case FACT_ENABLED:
        f->on = weft_component_enabled(world, f->subject, f->entity);
        return WEFT_OK;
    case FACT_SCOPE:
        f->on = read_scope(f, world);
        return WEFT_OK;
    case FACT_PARENT:
        f->parent = weft_entity_parent(world, f->entity);
        f->next = weft_entity_next_sibling(world, f->entity);
        return WEFT_OK;
    case FACT_NAME:
        f->on = is_named_locally(world, f->entity);
        return copy_text_into_fact(f, weft_entity_name(world, f->entity));
    case FACT_ACTIVE:
        f->on = weft_entity_active(world, f->entity);
        return WEFT_OK;
    case FACT_VALUE:
        return copy_text_into_fact(f, path) == WEFT_OK
                   ? copy_into_fact(f, world, weft_path_type(weft_world_schema(world), path))
                   : WEFT_NO_MEMORY;
    case FACT_RESOURCE:
        f->on = weft_resource_read(world, f->subject) != NULL;
        return copy_into_fact(f, world, f->on ? ((const weft_resource *)f->subject)->type : NULL);
    case FACT_STATE:
        f->number = weft_state_get(world, f->subject);
        return WEFT_OK;
    case FACT_SYSTEM:
        f->on = weft_system_enabled(world, f->subject);
        return WEFT_OK;
    default:
        f->on = weft_set_enabled(world, f->subject);
        return WEFT_OK;
    }
}

weft_status facts_add(weft_bytes *facts, weft_world *world, fact about) {
    fact f = {.kind = about.kind, .entity = about.entity, .subject = about.subject};
    weft_status status = read_fact(&f, world, about.text);
    if (status == WEFT_OK && !weft_bytes_append(facts, &f, sizeof f)) {
        status = WEFT_NO_MEMORY;
    }
    if (status != WEFT_OK) {
        free_fact(&f, world);
    }
    return status;
}

void facts_free(weft_bytes *facts, weft_world *world) {
    for (size_t i = 0; i < WEFT_BYTES_COUNT(facts, fact); i++) {
        free_fact(&WEFT_BYTES_ITEMS(facts, fact)[i], world);
    }
    weft_bytes_free(facts);
}

/* ---- Restoring ---- */

static weft_status restore_name(weft_world *world, weft_entity entity, const char *name, bool local) {
    const char *now = weft_entity_name(world, entity);
    if (strcmp(now ? now : "", name ? name : "") == 0 && is_named_locally(world, entity) == local) {
        return WEFT_OK;
    }
    return local ? weft_entity_set_local_name(world, entity, name) : weft_entity_set_name(world, entity, name);
}

/* Its local name may gain a number while it has no parent, so that is put back too. */
static weft_status make_last_child(weft_world *world, weft_entity child, weft_entity parent) {
    fact name = {.kind = FACT_NAME, .entity = child};
    weft_status status = read_fact(&name, world, NULL);
    status = status == WEFT_OK ? weft_entity_set_parent(world, child, weft_entity_null()) : status;
    status = status == WEFT_OK ? weft_entity_set_parent(world, child, parent) : status;
    status = status == WEFT_OK ? restore_name(world, child, name.text, name.on) : status;
    free_fact(&name, world);
    return status;
}

/* A child can only be attached last, so the siblings that followed it are attached again after it. */
static weft_status restore_parent(const fact *f, weft_world *world) {
    weft_status status = weft_entity_set_parent(world, f->entity, f->parent);
    size_t later = 0;
    weft_entity sibling =
        weft_entity_equal(weft_entity_parent(world, f->next), f->parent) ? f->next : weft_entity_null();
    for (; !weft_entity_is_null(sibling) && !weft_entity_equal(sibling, f->entity) && later <= MAX_MOVED_SIBLINGS;
         later++) {
        sibling = weft_entity_next_sibling(world, sibling);
    }
    bool movable = weft_entity_equal(sibling, f->entity);
    for (sibling = f->next; movable && status == WEFT_OK && later != 0; later--) {
        weft_entity following = weft_entity_next_sibling(world, sibling);
        status = make_last_child(world, sibling, f->parent);
        sibling = following;
    }
    return status;
}

static weft_status restore_component(const fact *f, weft_world *world) {
    const weft_component *component = f->subject;
    if (!f->on) {
        return weft_component_remove(world, component, f->entity);
    }
    weft_status status = weft_component_set(world, component, f->entity, f->value);
    return status == WEFT_OK && component->toggle ? weft_component_enable(world, component, f->entity, f->enabled)
                                                  : status;
}

weft_status fact_restore(const fact *f, weft_world *world) {
    switch (f->kind) {
    case FACT_ALIVE:
        return WEFT_OK;
    case FACT_COMPONENT:
        return restore_component(f, world);
    case FACT_ENABLED:
        return weft_component_enable(world, f->subject, f->entity, f->on);
    case FACT_SCOPE:
        return f->on ? weft_state_scope(world, f->subject, f->entity, f->number) : WEFT_OK;
    case FACT_PARENT:
        return restore_parent(f, world);
    case FACT_NAME:
        return restore_name(world, f->entity, f->text, f->on);
    case FACT_ACTIVE:
        return weft_entity_set_active(world, f->entity, f->on);
    case FACT_VALUE:
        return weft_path_set(world, f->entity, f->text, f->type, f->value);
    case FACT_RESOURCE:
        return f->on ? weft_resource_insert(world, f->subject, f->value) : weft_resource_remove(world, f->subject);
    case FACT_STATE:
        return weft_state_enter(world, f->subject, f->number);
    case FACT_SYSTEM:
        return weft_system_enable(world, f->subject, f->on);
    default:
        return weft_set_enable(world, f->subject, f->on);
    }
}

/* ---- New handles ---- */

typedef struct remapping {
    weft_entity (*map)(void *user, weft_entity entity);
    void *user;
} remapping;

/* The value is the fact's own copy. */
static void remap_reference(void *user, const reference *found) {
    const remapping *how = user;
    *(weft_entity *)found->target = how->map(how->user, *found->target);
}

void facts_remap(weft_bytes *facts, weft_entity (*map)(void *user, weft_entity entity), void *user) {
    reference_visitor visitor = {.visit = remap_reference, .user = &(remapping){map, user}};
    for (size_t i = 0; i < WEFT_BYTES_COUNT(facts, fact); i++) {
        fact *f = &WEFT_BYTES_ITEMS(facts, fact)[i];
        f->entity = map(user, f->entity);
        f->parent = map(user, f->parent);
        f->next = map(user, f->next);
        if (f->value) {
            references_in_value(&visitor, (reference){0}, f->type, f->value);
        }
    }
}
