/* An archive is an index over the bytes of a save, which knows nothing of the schema. Opening one checks every count,
 * bound and value, so all that reads it afterwards trusts the bytes. It takes memory and time in proportion to them. */
#ifndef WEFT_SAVE_ARCHIVE_H
#define WEFT_SAVE_ARCHIVE_H

#include "saved.h"

/* Some u32s, where they lie. */
typedef struct saved_numbers {
    const unsigned char *bytes;
    uint32_t count;
} saved_numbers;

/* A set of entities, as rising runs of positions in the archive's `entities`. */
typedef struct saved_set {
    const unsigned char *runs;
    uint32_t run_count;
    uint32_t size;
} saved_set;

typedef struct saved_run {
    uint32_t first;
    uint32_t end;
} saved_run;

typedef struct saved_key {
    key_kind kind;
    bool claimed; /* something in the loading world has matched it */
    const char *module;
    const char *name;
    const char *part;
} saved_key;

/* A query that watches a component, or a system that reads an event queue. */
typedef struct saved_reader {
    saved_key key;
    saved_set pending;
    uint32_t next;
} saved_reader;

/* A component, a singleton or an event queue, with its values. */
typedef struct saved_record {
    saved_key key;
    const saved_type *type; /* NULL for a tag */
    const unsigned char *values;
    uint32_t count;
    saved_reader *readers;
    uint32_t reader_count;

    saved_numbers required; /* indices of records: what a component requires, or a prefab and its members */
    saved_set entities;     /* those that have the component */
    saved_set disabled;

    uint32_t published; /* the first of a queue's values are; the rest are staged */
    uint32_t recent;

    /* Only after archive_index. */
    uint32_t *ranks;              /* by run of `entities`: how many come before it */
    const unsigned char **starts; /* of each entity's value */
    saved_type list;              /* of a queue's values, whose count lies just before them */
} saved_record;

struct weft_archive {
    memory *arena;
    const char *project;
    const char *subapp; /* NULL for a main world */
    uint32_t game_version;
    saved_type *types;
    uint32_t type_count;
    saved_numbers generations; /* from slot 1 */
    saved_numbers free_slots;
    weft_entity *entities;
    uint32_t entity_count;
    uint32_t *positions; /* by slot: 1 + the index in `entities`, or 0 */
    ARRAY(saved_record) records;
    const unsigned char *templates; /* a save of their own, which is not opened yet; or NULL */
    size_t templates_size;
};

/* `a` starts zeroed but for `arena`, which holds all that it allocates. `source` opens each message. */
INTERNAL weft_status archive_open(weft_archive *a, reporter *report, const char *source, const unsigned char *bytes,
                                  size_t size);
/* Prepares for the public functions, which look values up by entity. */
INTERNAL bool archive_index(weft_archive *a);

static inline uint32_t saved_number_at(saved_numbers numbers, size_t index) {
    return little_u32(numbers.bytes + 4 * index);
}

static inline saved_run saved_run_at(saved_set set, size_t index) {
    uint32_t first = little_u32(set.runs + 8 * index);
    return (saved_run){first, first + little_u32(set.runs + 8 * index + 4)};
}

/* Whether a record is of the runtime's own making, and not declared in a schema. */
static inline bool saved_by_runtime(const saved_record *record) {
    return strcmp(record->key.module, "weft") == 0;
}

#endif
