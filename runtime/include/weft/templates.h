/* Templates: trees of entities that are kept apart from a world, to be spawned into it by name. Scene files define
 * them. They are part of the world's state, so they are hashed, saved and rolled back. */
#ifndef WEFT_TEMPLATES_H
#define WEFT_TEMPLATES_H

#include "system.h"

WEFT_BEGIN_C

/* Spawns a template with its children, all or none, and returns the root. After a failure it is null, and
 * weft_world_error says whether there is no such template. */
weft_entity weft_template_spawn(weft_world *world, const char *name);

/* `ctx->spawn_template` */
typedef struct weft_spawn_template_handle {
    weft_accessor *accessor; /* private */
} weft_spawn_template_handle;

/* Queues weft_template_spawn. The root's handle is the real one, and the children get theirs at the commit. If there is
 * no such template it is null, and the command counts as ignored. */
weft_entity weft_queue_spawn_template(weft_spawn_template_handle spawn_template, const char *name);

/* The templates as a world that can only be read, or NULL if there are none. Each is an entity that has the template's
 * name. It has no resources or events, and lasts until the templates change or the world's state is replaced. */
const weft_world *weft_world_templates(const weft_world *world);

/* Forgets every template. The entities that were spawned from them stay. */
weft_status weft_templates_clear(weft_world *world);

/* For loaders of file formats, such as the scene library. */

/* A copy of the templates, to change with the functions for entities and components and with no others. No hook runs in
 * it. Free it with weft_world_destroy. NULL when there is no memory. */
weft_world *weft_templates_copy(const weft_world *world);

/* Exchanges the world's templates for `*other`, which is a copy of them or NULL for none. It needs no memory, so a
 * second call can always undo the first. */
weft_status weft_templates_swap(weft_world *world, weft_world **other);

WEFT_END_C

#endif
