/* Reading and changing entities at once, from outside systems. Bodies queue their changes instead: see system.h.
 * A function that returns an entity returns null when it fails.
 *
 * A call that runs out of memory changes nothing. What its hooks queue is applied before it returns, and if that goes
 * wrong the call has been made, yet returns WEFT_NO_MEMORY or WEFT_ENDLESS_HOOKS.
 *
 * These are mistakes: a change from a hook or from a system that is not exclusive; a table of another schema; adding or
 * removing a mark; going on with a loop over a query after entities or components have come or gone. */
#ifndef WEFT_ENTITY_H
#define WEFT_ENTITY_H

#include "base.h"
#include "reflect.h"

WEFT_BEGIN_C

/* Makes an entity with no components. */
weft_entity weft_entity_create(weft_world *world);

/* Makes an entity with copies of another's components, flags and name, under the same parent. Children stay. */
weft_entity weft_entity_clone(weft_world *world, weft_entity entity);

/* Clones an entity and its descendants, all or none. Their entity fields that point into the tree reach the clones. */
weft_entity weft_entity_clone_tree(weft_world *world, weft_entity root);

/* Destroys an entity and its descendants, children first. An entity from a pool goes back to it. */
weft_status weft_entity_destroy(weft_world *world, weft_entity entity);

/* Destroys each of `entities` that is alive. The array must not be one of the world's, such as a batch's. */
weft_status weft_entity_destroy_many(weft_world *world, const weft_entity *entities, size_t count);

/* Whether a handle's entity is alive. */
bool weft_entity_alive(const weft_world *world, weft_entity entity);

/* How many entities are alive, inactive ones included. */
size_t weft_entity_count(const weft_world *world);

/* The first of all entities, in the order of queries. */
weft_entity weft_entity_first(const weft_world *world);

/* The entity after a living one, in the order of queries. */
weft_entity weft_entity_next(const weft_world *world, weft_entity entity);

/* A component with a value for it, as made by `game_Position_value(&position)`. NULL `data` is the default. */
typedef struct weft_component_value {
    const weft_component *component;
    const void *data;
} weft_component_value;

/* Adds or overwrites several components, moving the entity once. */
weft_status weft_entity_set_components(weft_world *world, weft_entity entity, const weft_component_value *values,
                                       size_t count);

/* Removes those of `components` that the entity has, moving it once. */
weft_status weft_entity_remove_components(weft_world *world, weft_entity entity,
                                          const weft_component *const *components, size_t count);

/* Removes every component. The entity keeps its name, parent, children and active flag. */
weft_status weft_entity_clear(weft_world *world, weft_entity entity);

/* Lists up to `capacity` of an entity's components in name order, and returns how many it has. */
size_t weft_entity_components(const weft_world *world, weft_entity entity, const weft_component **components,
                              size_t capacity);

/* The prefab that an entity was spawned from, or NULL. */
const weft_prefab *weft_entity_prefab(const weft_world *world, weft_entity entity);

/* Whether an entity is alive and was spawned from a prefab, or from one that extends it at any depth. */
bool weft_entity_is_a(const weft_world *world, weft_entity entity, const weft_prefab *prefab);

/* Shows an entity to ordinary queries or hides it from them. Its row stays put, and its children are not affected. */
weft_status weft_entity_set_active(weft_world *world, weft_entity entity, bool active);

/* Whether an entity is alive and active. */
bool weft_entity_active(const weft_world *world, weft_entity entity);

/* Names an entity; a name that is taken gains a number, as in "Enemy (1)". NULL or "" takes the name away. */
weft_status weft_entity_set_name(weft_world *world, weft_entity entity, const char *name);

/* The same, but the name need only differ from those of the entity's siblings. WEFT_BAD_VALUE if it has a '/'. */
weft_status weft_entity_set_local_name(weft_world *world, weft_entity entity, const char *name);

/* An entity's name, borrowed until it is renamed or destroyed; NULL if it has none. */
const char *weft_entity_name(const weft_world *world, weft_entity entity);

/* The entity with exactly this name. It does not find local names. */
weft_entity weft_entity_find(const weft_world *world, const char *name);

/* Follows a path of names, such as "tank/turret", from parent to child. The first name is that of a child of `start`.
 * If `start` is null, it is the local name of an entity without a parent, or else any name that weft_entity_find finds.
 */
weft_entity weft_entity_find_path(const weft_world *world, weft_entity start, const char *path);

/* Makes `child` the last child of `parent`, unless it is one of its children already. A null parent detaches it. */
weft_status weft_entity_set_parent(weft_world *world, weft_entity child, weft_entity parent);

/* An entity's parent. */
weft_entity weft_entity_parent(const weft_world *world, weft_entity entity);

/* The child that was attached first. */
weft_entity weft_entity_first_child(const weft_world *world, weft_entity entity);

/* The child of the same parent that was attached next. */
weft_entity weft_entity_next_sibling(const weft_world *world, weft_entity entity);

/* The descendant of `root` that follows `entity`, depth first, parents before children. Start with `root` itself. */
weft_entity weft_entity_next_descendant(const weft_world *world, weft_entity root, weft_entity entity);

/* Components, prefabs and pools by their tables, for tools. Games call the typed functions that the generator makes.
 * A NULL `value` stands for the default. */

/* Whether an entity is alive and has a component, enabled or not. */
bool weft_component_has(const weft_world *world, const weft_component *component, weft_entity entity);

/* Copies a component out. Growable fields in the copy are borrowed. */
bool weft_component_get(const weft_world *world, const weft_component *component, weft_entity entity, void *out);

/* A component with `layout: struct` in place, until the next structural change or update; NULL if it is absent.
 * A tag, or `layout: fields`, is a mistake. */
void *weft_component_pointer(weft_world *world, const weft_component *component, weft_entity entity);

/* Adds or overwrites a component. */
weft_status weft_component_set(weft_world *world, const weft_component *component, weft_entity entity,
                               const void *value);

/* Adds a component unless the entity has it. If `out` is given, copies the component that it now has there. */
weft_status weft_component_add_if_absent(weft_world *world, const weft_component *component, weft_entity entity,
                                         const void *value, void *out);

/* Removes a component, if the entity has it. */
weft_status weft_component_remove(weft_world *world, const weft_component *component, weft_entity entity);

/* Turns a component with `toggle: true` on or off; any other is a mistake. Its row stays put. */
weft_status weft_component_enable(weft_world *world, const weft_component *component, weft_entity entity, bool enabled);

/* Whether an entity has a component and it is on. */
bool weft_component_enabled(const weft_world *world, const weft_component *component, weft_entity entity);

/* The first entity with a component, or with a prefab's or pool's `mark`, after `entity`; from the start if null. */
weft_entity weft_component_next(const weft_world *world, const weft_component *component, weft_entity entity);

/* How many entities have a component or mark. */
size_t weft_component_count(const weft_world *world, const weft_component *component);

/* Spawns one entity. */
weft_entity weft_prefab_spawn(weft_world *world, const weft_prefab *prefab, const void *value);

/* Spawns all of `count` entities or none. `values` and `out` are arrays of that length, or NULL. */
weft_status weft_prefab_spawn_many(weft_world *world, const weft_prefab *prefab, const void *values, size_t count,
                                   weft_entity *out);

/* Makes room for `count` more entities of a prefab. */
weft_status weft_prefab_reserve(weft_world *world, const weft_prefab *prefab, size_t count);

/* Adds or overwrites all of a prefab's components on an entity, moving it once. */
weft_status weft_prefab_set(weft_world *world, const weft_prefab *prefab, weft_entity entity, const void *value);

/* Removes all of a prefab's components from an entity, moving it once. */
weft_status weft_prefab_remove(weft_world *world, const weft_prefab *prefab, weft_entity entity);

/* Spawns an entity in the room that a pool holds; null when the pool is empty. */
weft_entity weft_pool_acquire(weft_world *world, const weft_pool *pool, const void *value);

/* Destroys an entity of a pool; WEFT_NOT_FOUND for any other entity. */
weft_status weft_pool_release(weft_world *world, const weft_pool *pool, weft_entity entity);

/* How many more entities a pool can give. */
size_t weft_pool_available(const weft_world *world, const weft_pool *pool);

/* For loaders of file formats, such as the scene library. A loader creates every entity before it adds any component,
 * so that values and hooks can refer to entities that come later in the file. */

/* The name of the entity whose children stand for loaded scenes. A query that requires no component skips them all. */
#define WEFT_SCENE_ROOT_NAME "weft.scenes"

/* Between a call with `true` and one with `false`, whatever creates an entity or adds a component or a resource also
 * reserves room for the lifecycle events of taking it away. That needs no other memory, so a loader can destroy what it
 * has created even after memory has run out. Calls may nest. */
weft_status weft_lifecycle_reserve(weft_world *world, bool on);

/* As weft_entity_set_components, but it does not add what the components require. */
weft_status weft_entity_set_components_exact(weft_world *world, weft_entity entity, const weft_component_value *values,
                                             size_t count);

/* Makes an entity count as spawned from a prefab, without adding components. WEFT_BAD_VALUE if it already counts as
 * spawned from another prefab. */
weft_status weft_prefab_adopt(weft_world *world, const weft_prefab *prefab, weft_entity entity);

/* Makes an entity of a pool's prefab count as acquired from the pool, and runs its `acquire` hooks. WEFT_BAD_VALUE if
 * it is not of that prefab or is already in a pool; WEFT_NO_MEMORY if the pool is empty. */
weft_status weft_pool_adopt(weft_world *world, const weft_pool *pool, weft_entity entity);

WEFT_END_C

#endif
