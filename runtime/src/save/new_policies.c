#include "new_policies.h"

/* Keeps those of a struct's link fields whose policy the save lacks. A field that it lacks altogether holds null. */
static link_field *keep_new_policies(link_field *link, converter *of_struct) {
    link_field *first = NULL;
    for (link_field **end = &first, *next = NULL; link && of_struct; link = next) {
        next = link->next;
        const saved_member *saved = NULL;
        converter *part = converter_of_field(of_struct, link->field, &saved);
        link->inner = keep_new_policies(link->inner, part);
        if (part && (link->field->on_death == WEFT_ON_DEATH_KEEP ? link->inner != NULL
                                                                 : link->field->on_death != saved->on_death)) {
            link->taken = &part->losses[WEFT_LOSS_DEAD_LINK];
            link->next = NULL;
            *end = link;
            end = &link->next;
        }
    }
    return first;
}

/* Each component and each resource has a type of its own, but an `on_change` trigger may hold a resource's too. Their
 * records come in that order. */
static link_field *new_policies_of(world_state *state, const weft_type *type, converter *converters, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (converters[i].to == type) {
            return keep_new_policies(link_fields_of(&state->fixed.memory, type), &converters[i]);
        }
    }
    return NULL;
}

bool apply_new_policies(world_state *state, const link_layout *layout, converter *converters, size_t count) {
    link_set *set = links_create(layout, state);
    if (!set) {
        return false;
    }
    bool any = false;
    for (size_t i = 0; i < set->components.count; i++) {
        link_index *index = link_index_at(set, i);
        index->applied = new_policies_of(state, index->component->info->type, converters, count);
        any = any || index->applied;
    }
    for (linked_resource *r = set->resources; r != set->resources + set->resource_count; r++) {
        r->applied = new_policies_of(state, r->resource->info->type, converters, count);
        any = any || r->applied;
    }
    state->events.muted = true;
    bool ok = !atomic_load(&state->fixed.memory.refused) &&
              (!any || links_apply(set, (policy_run){.none_queued = true, .spare_rounds = 2}) == WEFT_OK);
    state->events.muted = false;
    links_release(set);
    return ok;
}
