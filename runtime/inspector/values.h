/* Values, handles and names as JSON. Nothing passes through a double that a double cannot hold. */
#ifndef WEFT_INSPECTOR_VALUES_H
#define WEFT_INSPECTOR_VALUES_H

#include "internal.h"

enum { MAX_VALUE_ITEMS = 100000, HANDLE_TEXT_SIZE = 24 };

/* Adds an item to an array, or a member to an object, and takes its reference. After a failure the whole is NULL. */
INTERNAL void json_push(json_t **array, json_t *item);
INTERNAL void json_put(json_t **object, const char *key, json_t *member);

/* Bytes that are not UTF-8 become U+FFFD. NULL is null. */
INTERNAL json_t *text_json(const char *text);
/* Such as "game.Position". NULL is null. */
INTERNAL json_t *label_json(const weft_label *label);
/* The system of this bare name, with its module unless several have it. */
INTERNAL json_t *system_name_json(const weft_world *world, const char *name);
/* The schedule that is running, or null. As in the plan, only an import's has its module. */
INTERNAL json_t *current_schedule_json(const weft_world *world);
INTERNAL json_t *entity_json(weft_entity entity);
INTERNAL json_t *count_json(uint64_t count);

INTERNAL bool value_is_too_large(const weft_type *type, const void *value);
/* A NULL type is a tag's, whose value is null. */
INTERNAL json_t *value_json(const weft_type *type, const void *value);
/* Gives an object the member `value`, or else `too_large`. A NULL value is null. */
INTERNAL void json_put_value(json_t **object, const weft_type *type, const void *value);

/* Whether a type is a number, a bool, an enum or flags, and the nearest double to such a value. */
INTERNAL bool type_is_plottable(const weft_type *type);
INTERNAL double value_as_double(const weft_type *type, const void *value);

/* Zeroed room for one value, to be freed with free; or NULL. */
INTERNAL void *value_room(const weft_type *type);

#endif
