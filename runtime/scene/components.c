#include "components.h"

#include "inherit.h"
#include "values.h"

/* The declaration that a member's key names. Keys differ, but two can be names of one thing. */
static const void *find_once(loader *l, node member, declaration_kind kind, const void **earlier, size_t count) {
    earlier[count] = find_declaration(&l->doc, &l->declarations, node_key(member), kind);
    for (size_t i = 0; earlier[count] && i < count; i++) {
        if (earlier[i] == earlier[count]) {
            fail_at(&l->doc, node_key(member), "'%s' is another name for an earlier key here; keep one", member.key);
            return NULL;
        }
    }
    return earlier[count];
}

/* The base's disabled components stay so, unless the entity has a list of its own. */
static bool start_from_base(loader *l, const entity_desc *d, size_t count, component_set *set) {
    const weft_component **held = ARENA_NEW(&l->values, const weft_component *, count);
    if (!held) {
        return loader_check(l, WEFT_NO_MEMORY);
    }
    weft_entity_components(l->templates, d->base, held, count);
    for (size_t i = 0; i < count; i++) {
        const void *value = held[i]->type ? inherit_value(l, d, held[i]) : NULL;
        if (held[i]->type && !value) {
            return false;
        }
        set->values[set->value_count++] = (weft_component_value){held[i], value};
        if (!node_member(d->source, "disabled").value && !weft_component_enabled(l->templates, held[i], d->base)) {
            set->disabled[set->disabled_count++] = held[i];
        }
    }
    return true;
}

static bool start_from_prefab(loader *l, const entity_desc *d, component_set *set) {
    const weft_prefab *prefab = d->prefab;
    const char *whole = d->prefab_value ? d->prefab_value : prefab->type->initial;
    whole = whole ? whole : arena_alloc(&l->values, 1, prefab->type->size, prefab->type->align);
    for (size_t i = 0; whole && i < prefab->member_count; i++) {
        const weft_member *member = &prefab->members[i];
        set->values[set->value_count++] =
            (weft_component_value){member->component, member->component->type ? whole + member->offset : NULL};
    }
    return whole || loader_check(l, WEFT_NO_MEMORY);
}

/* Writes a stated component over the prefab's value, if there is one, or else appends it. */
static bool read_component(loader *l, node source, const weft_component *component, component_set *set) {
    size_t at = 0;
    while (at < set->value_count && set->values[at].component != component) {
        at++;
    }
    bool inherited = at < set->value_count;
    if (json_is_null(source.value)) {
        set->removed[set->removed_count++] = component;
        if (inherited) {
            set->values[at] = set->values[--set->value_count];
        }
        return true;
    }
    const void *start = inherited ? set->values[at].data : NULL;
    set->value_count += inherited ? 0 : 1;
    set->values[at] =
        (weft_component_value){component, component->type ? read_value(l, source, component->type, start) : NULL};
    if (component->type) {
        return set->values[at].data != NULL;
    }
    return (json_is_object(source.value) && json_object_size(source.value) == 0) ||
           fail_at(&l->doc, source, "'%s' is a tag; write {} to add it, or null to leave it out", source.key);
}

static bool will_have(const component_set *set, const weft_component *component) {
    for (size_t i = 0; i < set->value_count; i++) {
        if (set->values[i].component == component) {
            return true;
        }
    }
    return false;
}

static bool is_left_out(const component_set *set, const weft_component *component) {
    for (size_t i = 0; i < set->removed_count; i++) {
        if (set->removed[i] == component) {
            return true;
        }
    }
    return false;
}

/* Appends what the components require, but for those that the file leaves out, or that a template has left out. */
static bool add_required(loader *l, const entity_desc *d, component_set *set) {
    size_t most = set->given_count = set->value_count;
    for (size_t i = 0; i < set->given_count; i++) {
        most += set->values[i].component->required_count;
    }
    weft_component_value *values = ARENA_NEW(&l->values, weft_component_value, most);
    if (!values) {
        return loader_check(l, WEFT_NO_MEMORY);
    }
    set->values = memcpy(values, set->values, set->given_count * sizeof *values);
    for (size_t i = 0; i < set->given_count; i++) {
        const weft_component *given = values[i].component;
        bool inherited = !weft_entity_is_null(d->base) && weft_component_has(l->templates, given, d->base);
        for (size_t r = 0; !inherited && r < given->required_count; r++) {
            if (!will_have(set, given->required[r]) && !is_left_out(set, given->required[r])) {
                values[set->value_count++] = (weft_component_value){given->required[r], NULL};
            }
        }
    }
    return true;
}

static bool read_disabled(loader *l, node list, component_set *set) {
    EACH_CHILD(item, list) {
        if (!json_is_string(item.value)) {
            return fail_type(&l->doc, item, list.key, "an array of component names");
        }
        const weft_component *component = find_declaration(&l->doc, &l->declarations, item, DECLARED_COMPONENT);
        if (!component) {
            return false;
        }
        if (!component->toggle) {
            return fail_at(&l->doc, item, "'%s' cannot be disabled; give it `toggle: true` in the schema",
                           component->label.name);
        }
        if (!will_have(set, component)) {
            return fail_at(&l->doc, item, "the entity has no '%s' to disable; add it under \"components\"",
                           component->label.name);
        }
        set->disabled[set->disabled_count++] = component;
    }
    return true;
}

bool read_components(loader *l, const entity_desc *d, component_set *set) {
    node components = node_member(d->source, "components");
    node disabled = node_member(d->source, "disabled");
    size_t stated = json_object_size(components.value);
    arena_reset(&l->values);
    bool based = !weft_entity_is_null(d->base);
    size_t inherited = d->prefab ? d->prefab->member_count : 0;
    inherited = based ? weft_entity_components(l->templates, d->base, NULL, 0) : inherited;
    const json_t *active = node_member(d->source, "active").value;
    *set = (component_set){.inactive =
                               active ? json_is_false(active) : based && !weft_entity_active(l->templates, d->base)};
    set->values = ARENA_NEW(&l->values, weft_component_value, stated + inherited);
    set->removed = ARENA_NEW(&l->values, const weft_component *, stated);
    set->disabled = ARENA_NEW(&l->values, const weft_component *, json_array_size(disabled.value) + inherited);
    const void **earlier = ARENA_NEW(&l->values, const void *, stated);
    if (!set->values || !set->removed || !set->disabled || !earlier) {
        return loader_check(l, WEFT_NO_MEMORY);
    }
    bool ok = based ? start_from_base(l, d, inherited, set) : !d->prefab || start_from_prefab(l, d, set);
    size_t count = 0;
    for (node member = node_first(components); ok && member.value; member = node_next(member)) {
        const weft_component *component = find_once(l, member, DECLARED_COMPONENT, earlier, count++);
        ok = component && read_component(l, member, component, set);
    }
    return ok && add_required(l, d, set) && read_disabled(l, disabled, set);
}

static bool read_resource(loader *l, node source, resource_edit *s) {
    if (json_is_null(source.value)) {
        return s->resource->optional ||
               fail_at(&l->doc, source, "'%s' cannot be removed; give it `optional: true` in the schema", source.key);
    }
    s->value = read_value(l, source, s->resource->type, weft_resource_read(l->doc.world, s->resource));
    return s->value != NULL;
}

bool read_resources(loader *l, resource_edit **changes, size_t *count) {
    node resources = node_member((node){.value = l->doc.root}, "resources");
    arena_reset(&l->values);
    *count = 0;
    *changes = ARENA_NEW(&l->values, resource_edit, json_object_size(resources.value));
    const void **earlier = ARENA_NEW(&l->values, const void *, json_object_size(resources.value));
    bool ok = (*changes && earlier) || loader_check(l, WEFT_NO_MEMORY);
    for (node member = node_first(resources); ok && member.value; member = node_next(member)) {
        resource_edit *s = &(*changes)[*count];
        s->resource = find_once(l, member, DECLARED_RESOURCE, earlier, (*count)++);
        ok = s->resource && read_resource(l, member, s);
    }
    return ok;
}
