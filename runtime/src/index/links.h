/* A link is an entity field with an `on_death` policy. Each component that has links gets an index from their targets
 * to its holders, so a death costs in step with those. A resource's links are simply looked through.
 *
 * A holder becomes due when a target of its dies, or when its index meets a handle that is not alive. A round applies
 * the policies of all that are due, by handle index, and the next round those of the holders that this made due. What
 * is due follows from the state alone, so after a restore or a failure it is found again by looking at every holder. */
#ifndef WEFT_INDEX_LINKS_H
#define WEFT_INDEX_LINKS_H

#include "../storage/rows.h"
#include "link_fields.h"
#include "value_index.h"

/* The constant half. */
typedef struct link_layout {
    index_layout components;
    ARRAY(const singleton_info *) resources;
} link_layout;

typedef struct link_index {
    value_index values;
    struct link_set *set;
    component_store *component;
    link_field *links;   /* all of the component's */
    link_field *applied; /* those whose policies are applied: the same, unless a load has chosen fewer */
    char *scratch;       /* a whole value */
    entity_list due;
    entity_list waiting; /* holders of handles that may be spawns in a queue */
} link_index;

typedef struct linked_resource {
    singleton *resource;
    link_field *applied;
    char *scratch;
} linked_resource;

typedef struct link_set {
    world_state *state;
    index_set components; /* each a link_index */
    linked_resource *resources;
    size_t resource_count;
    bool died;           /* some entity has, since policies were last applied */
    bool none_queued;    /* while they are: no spawn waits in a queue */
    entity_list targets; /* that have died, and had holders */
    entity_list turns;   /* of the present round: a holder's index, and for a generation the place of a link_index */
    entity_list spare;   /* for sorting those */
} link_set;

/* `mem` is an arena. */
INTERNAL bool link_layout_init(memory *mem, link_layout *layout, state_layout *state);
/* A set in the state's arena, or NULL if there is no memory. */
INTERNAL link_set *links_create(const link_layout *layout, world_state *state);
/* Gives back its memory, which leaves every holder to be looked at again. NULL is fine. */
INTERNAL void links_release(link_set *set);

/* The set hears of destroys by itself. This is for a handle that was reserved, and will never be spawned. */
INTERNAL void links_note_death(link_set *set, weft_entity entity);
/* Shortens a run of destroys, so that no policy becomes due before its last. */
INTERNAL void links_limit_destroys(link_set *set, entity_run *run);

typedef struct policy_run {
    bool none_queued;          /* no spawn waits in a queue, so a handle that is not alive is dead */
    void (*after)(void *user); /* called after each policy, to apply what hooks have queued; NULL in a load */
    void *user;
    size_t spare_rounds; /* beyond those that the living entities could need */
} policy_run;

/* WEFT_NO_MEMORY, or WEFT_ENDLESS_HOOKS if hooks keep making holders due. What is left is done the next time. */
INTERNAL weft_status links_apply(link_set *set, policy_run how);

static inline bool has_links(const link_layout *layout) {
    return layout->components.count != 0 || layout->resources.count != 0;
}

static inline link_index *link_index_at(const link_set *set, size_t i) {
    return (link_index *)set->components.items[i];
}

#endif
