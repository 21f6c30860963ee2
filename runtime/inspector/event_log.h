/* The recent events. The world keeps only those of its last update, so they are collected after each. */
#ifndef WEFT_INSPECTOR_EVENT_LOG_H
#define WEFT_INSPECTOR_EVENT_LOG_H

#include "internal.h"

typedef struct event_log {
    weft_bytes feeds; /* one for each event of the schema, or none yet */
    weft_time time;   /* of the last collection */
    bool collected;   /* there has been one since the log was cleared */
} event_log;

/* Adds the last update's events, unless the log has them or the world is `inside` a frame, where they are not whole. */
INTERNAL void event_log_collect(event_log *log, const weft_world *world, bool inside);
INTERNAL json_t *event_log_json(const event_log *log);
INTERNAL void event_log_clear(event_log *log);

#endif
