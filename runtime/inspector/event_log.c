#include "event_log.h"

#include "values.h"

enum { MAX_LOGGED_EVENTS = 50 };

typedef struct event_feed {
    const weft_event *event;
    uint64_t total;
    json_t *items;
    size_t held; /* how many the world had at the last collection */
} event_feed;

static json_t *logged_event(const event_feed *feed, const char *items, size_t index, weft_time time) {
    json_t *item = json_pack("{soso}", "frame", count_json(time.frame), "tick", count_json(time.tick));
    json_put_value(&item, feed->event->type, items + index * feed->event->type->size);
    return item;
}

/* With `clear: manual` the world still has those that were collected, unless the last of them has gone. */
static size_t count_collected(const event_feed *feed, const char *items, size_t count) {
    if (!feed->event->manual_clear || feed->held == 0 || feed->held > count) {
        return 0;
    }
    const json_t *last = json_array_get(feed->items, json_array_size(feed->items) - 1);
    json_t *there = logged_event(feed, items, feed->held - 1, (weft_time){0});
    bool same = json_object_get(last, "too_large") ||
                json_equal(json_object_get(there, "value"), json_object_get(last, "value"));
    json_decref(there);
    return same ? feed->held : 0;
}

static void collect_feed(event_feed *feed, const weft_world *world, weft_time time) {
    size_t count = 0;
    const char *items = weft_event_recent(world, feed->event, &count);
    size_t first = count_collected(feed, items, count);
    feed->total += count - first;
    feed->held = count;
    for (size_t i = count - first > MAX_LOGGED_EVENTS ? count - MAX_LOGGED_EVENTS : first; i < count; i++) {
        json_array_append_new(feed->items, logged_event(feed, items, i, time));
    }
    while (json_array_size(feed->items) > MAX_LOGGED_EVENTS) {
        json_array_remove(feed->items, 0);
    }
}

static bool open_feeds(event_log *log, const weft_schema *schema) {
    for (size_t m = 0; m < schema->module_count; m++) {
        for (size_t i = 0; i < schema->modules[m]->event_count; i++) {
            event_feed *feed = weft_bytes_extend_zeroed(&log->feeds, sizeof *feed);
            if (!feed) {
                event_log_clear(log);
                return false;
            }
            *feed = (event_feed){.event = schema->modules[m]->events[i], .items = json_array()};
        }
    }
    return true;
}

void event_log_collect(event_log *log, const weft_world *world, bool inside) {
    weft_time time = weft_world_time(world);
    bool known = log->collected && time.frame == log->time.frame && time.tick == log->time.tick;
    if ((log->feeds.count == 0 && !open_feeds(log, weft_world_schema(world))) || known || inside) {
        return;
    }
    log->collected = true;
    log->time = time;
    for (size_t i = 0; i < WEFT_BYTES_COUNT(&log->feeds, event_feed); i++) {
        collect_feed(&WEFT_BYTES_ITEMS(&log->feeds, event_feed)[i], world, time);
    }
}

json_t *event_log_json(const event_log *log) {
    json_t *events = json_array();
    for (size_t i = 0; i < WEFT_BYTES_COUNT(&log->feeds, event_feed); i++) {
        const event_feed *feed = &WEFT_BYTES_ITEMS(&log->feeds, event_feed)[i];
        json_push(&events, json_pack("{sososO}", "name", label_json(&feed->event->label), "total",
                                     count_json(feed->total), "items", feed->items));
    }
    return events;
}

void event_log_clear(event_log *log) {
    for (size_t i = 0; i < WEFT_BYTES_COUNT(&log->feeds, event_feed); i++) {
        json_decref(WEFT_BYTES_ITEMS(&log->feeds, event_feed)[i].items);
    }
    weft_bytes_free(&log->feeds);
    log->collected = false;
}
