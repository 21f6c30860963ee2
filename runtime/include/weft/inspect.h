/* Finding, reading, writing and printing any value by name, for editors, consoles and file formats. */
#ifndef WEFT_INSPECT_H
#define WEFT_INSPECT_H

#include "base.h"
#include "reflect.h"

#include <stdio.h>

WEFT_BEGIN_C

/* Declarations by name; NULL if there is none. "Body" is the project's own, or else the only one among its imports,
 * where the built-in modules count last; "physics.Body" is that module's. A name under `was` counts where no present
 * name does. */

/* A component. */
const weft_component *weft_schema_component(const weft_schema *schema, const char *name);
/* A resource. */
const weft_resource *weft_schema_resource(const weft_schema *schema, const char *name);
/* An event. */
const weft_event *weft_schema_event(const weft_schema *schema, const char *name);
/* A prefab. */
const weft_prefab *weft_schema_prefab(const weft_schema *schema, const char *name);
/* A pool. */
const weft_pool *weft_schema_pool(const weft_schema *schema, const char *name);
/* A prefab, or the prefab of a pool, which then goes to `*pool` unless that is NULL. Of several imports with the name,
 * the last counts. */
const weft_prefab *weft_schema_prefab_or_pool(const weft_schema *schema, const char *name, const weft_pool **pool);
/* An index. */
const weft_index *weft_schema_index(const weft_schema *schema, const char *name);
/* A state. */
const weft_state *weft_schema_state(const weft_schema *schema, const char *name);
/* A custom command. */
const weft_custom_command *weft_schema_command(const weft_schema *schema, const char *name);

/* An enum, struct or extern; the type of a component, resource, event or prefab; or a built-in type such as "f32". */
const weft_type *weft_schema_type(const weft_schema *schema, const char *name);

/* A struct's field by its present or an earlier name, or NULL. */
const weft_field *weft_type_field(const weft_type *type, const char *name);

/* An enum's value or a flag by its present or an earlier name, or NULL. */
const weft_enum_value *weft_enum_find(const weft_type *type, const char *name);

/* The name of exactly this value, or NULL. */
const char *weft_enum_name(const weft_type *type, int64_t value);

/* Values of any type. */

/* Converts without loss, apart from rounding to a float: between numbers, enums and flags; between the two kinds of
 * string; between an enum and its name as a string; and from any type to itself. WEFT_BAD_VALUE if the types or the
 * value allow none. `to` is overwritten, not freed, and its growable parts borrow from `from`. */
weft_status weft_value_convert(const weft_type *to_type, void *to, const weft_type *from_type, const void *from);

/* Borrowed values of one type, side by side. */
typedef struct weft_items {
    const weft_type *type;
    const void *items;
    size_t count;
} weft_items;

/* The items in use of an array or list, or the bytes of a string. Any other value has none. */
weft_items weft_value_items(const weft_type *type, const void *value);

/* Writes a type's default into raw memory. Its growable parts are borrowed from constants. */
void weft_value_default(const weft_type *type, void *out);

/* Copies `from` into raw memory. The copy owns its growable parts, wherever the program moves it. */
weft_status weft_value_copy(weft_heap heap, const weft_type *type, void *to, const void *from);

/* Says that the bytes of a value have moved, so that it owns its growable parts at `to`. If that is in the world, they
 * become the world's without being copied. `from` is not read. */
void weft_value_moved(weft_heap heap, const weft_type *type, void *to, const void *from);

/* Frees the growable parts that a value owns, and leaves them empty. */
void weft_value_free(weft_heap heap, const weft_type *type, void *value);

/* Paths such as "Inventory.items[2].count". One starts with a component, or with a resource, for which `entity` is
 * ignored. It may also start with a system's locals, as "spawn.local" or, for those of a param, "spawn.camera.local".
 * ".count" after a list is its length. When a call on a world fails, weft_world_error says why. */

/* The type that a path leads to, or NULL. */
const weft_type *weft_path_type(const weft_schema *schema, const char *path);

/* Reads what a path leads to, converted to `type`. Growable parts are borrowed until the next write. */
weft_status weft_path_get(const weft_world *world, weft_entity entity, const char *path, const weft_type *type,
                          void *out);

/* Overwrites what a path leads to with a copy of `value`, converted from `type`. A list that grows gets defaults. */
weft_status weft_path_set(weft_world *world, weft_entity entity, const char *path, const weft_type *type,
                          const void *value);

/* Text that is the same in any locale, with floats that read back exactly. The `format` functions work like snprintf:
 * they write at most `size` bytes, the final zero included, and return the length of the whole text. */

/* One line, such as `{x: 1.5, team: red, tags: ["a"]}`. */
size_t weft_value_format(char *buffer, size_t size, const weft_type *type, const void *value);
/* The same, to a file. */
weft_status weft_value_print(FILE *file, const weft_type *type, const void *value);

/* A line for the entity, then one for each of its components. */
size_t weft_entity_format(char *buffer, size_t size, const weft_world *world, weft_entity entity);
/* The same, to a file. */
weft_status weft_entity_print(FILE *file, const weft_world *world, weft_entity entity);

WEFT_END_C

#endif
