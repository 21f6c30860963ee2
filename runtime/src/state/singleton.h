/* A singleton is one named value outside the store: a resource, a system's locals, the clock. All state that is neither
 * an entity nor an event is a singleton, so snapshots, hashes and saves need to know of nothing else. */
#ifndef WEFT_STATE_SINGLETON_H
#define WEFT_STATE_SINGLETON_H

#include "../base/dirty_list.h"
#include "../types/stored.h"

typedef enum singleton_kind {
    SINGLETON_CLOCK,    /* a world_clock */
    SINGLETON_RESOURCE, /* `owner` is the resource */
    SINGLETON_STATE,    /* the value of the weft_state `owner` */
    SINGLETON_LOCAL,    /* `owner` is a system, here and in the next four; `part` is a param of it, or NULL */
    SINGLETON_SYSTEM,   /* a system_state */
    SINGLETON_CHANGE,   /* the value that the path `part` had when `on_change` last looked */
    SINGLETON_EDGE,     /* a bool: whether the trigger on the path `part` saw its value when it last looked */
    SINGLETON_MEMBERS,  /* a list of the entities in the tracked query `part` */
    SINGLETON_SET       /* a bool: whether the set `owner` is enabled */
} singleton_kind;

typedef struct singleton_info {
    singleton_kind kind;
    const weft_label *owner;
    const char *part;
    const weft_type *type;
    const void *initial; /* NULL for zeros, or for the default of a large type */
    bool starts_absent;
    bool transient; /* it mirrors a transient field, so it is left out of hashes and diffs */
    size_t index;   /* among a state's singletons */
} singleton_info;

typedef struct singleton {
    const singleton_info *info;
    bool present; /* an absent singleton's value means nothing, and owns nothing */
    bool lent;    /* the host has had a writable pointer to it */
    void *value;  /* never moves */
    dirty_node exposed;
} singleton;

/* After a failure singleton_free still works, as it does on a zeroed singleton. */
INTERNAL bool singleton_init(memory *mem, singleton *s, const singleton_info *info);
INTERNAL void singleton_free(memory *mem, singleton *s);
/* The same in zeroed room of the caller's, which singleton_remove undoes. */
INTERNAL bool singleton_init_at(memory *mem, singleton *s, const singleton_info *info, void *value);
/* The room for a value. One that bodies write shares no cache line, and one that can grow has room for the next. */
INTERNAL size_t singleton_size(const singleton_info *info);
INTERNAL size_t singleton_align(const singleton_info *info);
/* Overwrites the value with a copy, or with the type's default for NULL, and makes it present. */
INTERNAL bool singleton_assign(memory *mem, singleton *s, const void *value);
/* Puts a present value back to its type's default. Without memory, some strings and lists are left empty. */
INTERNAL void singleton_reset(memory *mem, singleton *s);
INTERNAL void singleton_remove(memory *mem, singleton *s);
/* `writer` names the body that may have assigned to it, or is NULL for the host. */
INTERNAL void singleton_settle(memory *mem, const singleton *s, const char *writer);

/* From here on, NULL stands for absent. */
static inline void *singleton_value(const singleton *s) {
    return s->present ? s->value : NULL;
}

static inline bool singleton_mirror(memory *mem, singleton *s, const void *value) {
    if (!value) {
        singleton_remove(mem, s);
    }
    return !value || singleton_assign(mem, s, value);
}

/* Transient fields do not count. */
static inline bool singleton_differs(const singleton *s, const void *value) {
    return s->present != (value != NULL) || (value && !values_equal_state(s->info->type, s->value, value, 1));
}

#endif
