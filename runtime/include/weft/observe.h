/* Following what the host does to a world and what runs in it, and making the host's calls again from their
 * descriptions. It is for tools, such as the recording library. A world without an observer pays nothing for it. */
#ifndef WEFT_OBSERVE_H
#define WEFT_OBSERVE_H

#include "entity.h"

WEFT_BEGIN_C

/* A call of the host's, as data. The manual's page on the recording format lists the verbs. */
typedef struct weft_call {
    const char *verb;         /* such as "set" or "update"; NULL for a change that has no description */
    const weft_label *target; /* the label that a component, prefab, resource, system or the like starts with */
    const char *param;        /* whose locals it sets, or NULL */
    weft_entity entity;       /* that it acts on; for a queued spawn, the handle that it had reserved */
    const weft_type *type;    /* of the values, or NULL if it takes none */
    const void *values;       /* NULL stands for the defaults */
    size_t count;             /* of the values, of the components, or of the entities to spawn */
    const weft_component_value *components; /* for "set_components" and "remove_components" */
} weft_call;

/* What has just had its turn at changing a world. */
typedef enum weft_actor {
    WEFT_ACTOR_HOST,
    WEFT_ACTOR_SYSTEM,
    WEFT_ACTOR_HOOK,
    WEFT_ACTOR_COMMIT /* the commands of the named system; without a name, links, scopes and the rest of a commit */
} weft_actor;

/* Fill it in by member name; any member may be NULL. The functions may read the world, but not change it or its
 * observers. Subscribers count as the host. What the host's calls make bodies do is not reported as a call. */
typedef struct weft_observer {
    /* Before each call that can change the state, and for `async` events as the run that was last reported takes them
     * in. The host's queue is reported when it is applied, each command before any. */
    void (*calling)(void *user, const weft_call *call);
    /* The host has its turn again. `whole` is false if memory was refused, or the call did more than was reported. */
    void (*returned)(void *user, bool whole);
    /* The host gets a writable pointer to a component, of any entity for a null one; or for the first time to a
     * resource. One of the two is NULL. */
    void (*lending)(void *user, const weft_component *component, weft_entity entity, const weft_resource *resource);
    /* weft_update or weft_step is about to return `status`. Here alone an observer may take itself away. */
    void (*advanced)(void *user, weft_status status);
    /* After each system, hook and commit, and before a hook for whatever has set it off. `name` may be NULL. While an
     * observer has this function, systems run one by one. */
    void (*acted)(void *user, weft_actor actor, const char *name);
    /* The world is about to be destroyed, and has forgotten its observers. */
    void (*destroying)(void *user);
    void *user;
} weft_observer;

/* Adds an observer to a main world, between updates. It is borrowed. It first hears of the resources that are lent. */
weft_status weft_world_observe(weft_world *world, const weft_observer *observer);

/* Takes an observer away, if the world has it. */
void weft_world_unobserve(weft_world *world, const weft_observer *observer);

/* Starts the description of a call from its verb and the name of its target: it gets its target and its type, and a
 * count of one. WEFT_NOT_FOUND if the schema has no such target, or none that suits; WEFT_BAD_VALUE for no verb. */
weft_status weft_call_find(const weft_world *world, const char *verb, const char *target, const char *param,
                           weft_call *call);

/* Makes a call that weft_call_find has started or an observer was given, between updates. It calls no subscriber and
 * takes in no `async` event. "reserve" sets the call's entity to a handle, which one later spawn may be given. */
weft_status weft_call_make(weft_world *world, weft_call *call);

/* Gives a number that stands for this release and the world's schema, on any machine. Hashes can be compared only where
 * it is the same. */
weft_status weft_world_fingerprint(const weft_world *world, uint64_t *fingerprint);

/* The world's `fixed_dt` and `max_fixed_steps`. */
void weft_world_fixed_step(const weft_world *world, float *fixed_dt, uint32_t *max_fixed_steps);

/* Changes them, between updates. WEFT_BAD_VALUE unless both are above zero and finite. */
weft_status weft_world_set_fixed_step(weft_world *world, float fixed_dt, uint32_t max_fixed_steps);

WEFT_END_C

#endif
