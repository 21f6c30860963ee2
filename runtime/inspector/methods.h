/* The methods of docs/inspector-protocol.md, by the file that has them. dispatch.c has their table. Each returns its
 * result, or NULL after it has failed the request. NULL alone stands for a lack of memory. */
#ifndef WEFT_INSPECTOR_METHODS_H
#define WEFT_INSPECTOR_METHODS_H

#include "request.h"

/* schema.c */
INTERNAL json_t *answer_schema_get(request *r);
/* A type as that result names it. */
INTERNAL json_t *type_json(const weft_type *type);

/* entities.c */
INTERNAL json_t *answer_entities_list(request *r);
INTERNAL json_t *answer_entity_get(request *r);
INTERNAL json_t *answer_entity_links(request *r);
INTERNAL json_t *answer_value_get(request *r);

/* map.c */
INTERNAL json_t *answer_map_get(request *r);

/* edits.c */
INTERNAL json_t *answer_value_set(request *r);
INTERNAL json_t *answer_entity_spawn(request *r);
INTERNAL json_t *answer_entity_destroy(request *r);
INTERNAL json_t *answer_entity_set(request *r);
INTERNAL json_t *answer_component_add(request *r);
INTERNAL json_t *answer_component_remove(request *r);
INTERNAL json_t *answer_component_enable(request *r);
INTERNAL json_t *answer_resource_insert(request *r);
INTERNAL json_t *answer_resource_remove(request *r);
INTERNAL json_t *answer_state_enter(request *r);
INTERNAL json_t *answer_event_send(request *r);
INTERNAL json_t *answer_system_enable(request *r);
INTERNAL json_t *answer_set_enable(request *r);
INTERNAL json_t *answer_edit_undo(request *r);
INTERNAL json_t *answer_edit_redo(request *r);

/* world.c */
INTERNAL json_t *answer_status(request *r);
INTERNAL json_t *answer_resources_list(request *r);
INTERNAL json_t *answer_events_recent(request *r);
INTERNAL json_t *answer_systems_list(request *r);
INTERNAL json_t *answer_world_save(request *r);
INTERNAL json_t *answer_world_load(request *r);
INTERNAL json_t *answer_world_losses(request *r);
INTERNAL json_t *answer_world_hash(request *r);
INTERNAL json_t *answer_game_exit(request *r);

/* time.c */
INTERNAL json_t *answer_time_pause(request *r);
INTERNAL json_t *answer_time_resume(request *r);
INTERNAL json_t *answer_time_step(request *r);
INTERNAL json_t *answer_time_seek(request *r);
INTERNAL json_t *answer_time_branch(request *r);
INTERNAL json_t *answer_time_record(request *r);
INTERNAL json_t *answer_time_open(request *r);

/* why.c */
INTERNAL json_t *answer_why_watch(request *r);
INTERNAL json_t *answer_why_unwatch(request *r);
INTERNAL json_t *answer_why_list(request *r);
INTERNAL json_t *answer_why_get(request *r);
INTERNAL json_t *answer_why_trace(request *r);

/* code.c */
INTERNAL json_t *answer_code_files(request *r);
INTERNAL json_t *answer_code_swap(request *r);

#endif
