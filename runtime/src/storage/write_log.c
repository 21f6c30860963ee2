#include "write_log.h"

typedef struct follower {
    write_log *log;
    uint32_t kinds; /* of the changes that it hears of */
    struct follower *next;
} follower;

static bool follows_values(const follower *f) {
    return (f->kinds & CHANGE_BIT(CHANGE_SET)) != 0;
}

static bool log_entity(write_log *log, weft_entity entity) {
    if (log->entities.count == log->entities.capacity) {
        return false;
    }
    log->entities.items[log->entities.count++] = entity.index;
    return true;
}

static void log_any_value(write_log *log) {
    atomic_store_explicit(&log->any_value, true, memory_order_relaxed);
}

static void log_entities(write_log *log, const weft_entity *entities, size_t count) {
    log->any_entity = log->any_entity || count > log->entities.capacity - log->entities.count;
    for (size_t i = 0; !log->any_entity && i < count; i++) {
        log->entities.items[log->entities.count++] = entities[i].index;
    }
}

static void log_change(void *user, const change *made) {
    (void)user;
    for (size_t c = 0; c < made->components.count; c++) {
        for (const follower *f = made->components.items[c]->followers; f; f = f->next) {
            if (change_is(made, f->kinds)) {
                log_entities(f->log, made->entities, made->count);
            }
        }
    }
}

bool write_log_follow(store *st, memory *fixed, write_log *log, component_store *c, bool values) {
    ASSERT(!values || c->info->watched);
    follower *added = NEW(fixed, follower, 1);
    if (!added) {
        return false;
    }
    uint32_t kinds =
        CHANGE_BIT(CHANGE_ADD) | CHANGE_BIT(CHANGE_REMOVE) | CHANGE_BIT(CHANGE_ENABLE) | CHANGE_BIT(CHANGE_DISABLE);
    kinds |= values ? CHANGE_BIT(CHANGE_SPAWN) | CHANGE_BIT(CHANGE_DESTROY) | CHANGE_BIT(CHANGE_SET) : 0;
    *added = (follower){log, kinds, c->followers};
    c->followers = added;
    c->observed |= kinds;
    if (!st->logs_writes) {
        listeners_add(&st->listeners, (listener){.notify = log_change});
        st->logs_writes = true;
    }
    return true;
}

/* The host's pointers last until a change of structure or a run of systems, each of which starts a new period. */
static size_t pointer_period(const store *st) {
    return 1 + (size_t)(st->version % VERSION_PARENT) + st->exposures_ended;
}

bool write_log_reset(store *st, write_log *log, size_t room) {
    size_t period = pointer_period(st);
    log->lent = log->entities.count = log->lent_at == period ? log->lent : 0;
    log->any_entity = false;
    bool all_lent = atomic_load_explicit(&log->all_lent_at, memory_order_relaxed) == period;
    atomic_store_explicit(&log->any_value, all_lent, memory_order_relaxed);
    return room <= log->entities.capacity || ARRAY_RESERVE(st->mem, &log->entities, room - log->entities.count);
}

void writes_note(const component_store *c, weft_entity entity) {
    for (const follower *f = c->followers; f; f = f->next) {
        if (follows_values(f) && !log_entity(f->log, entity)) {
            log_any_value(f->log);
        }
    }
}

void writes_note_all(const component_store *c) {
    for (const follower *f = c->followers; f; f = f->next) {
        if (follows_values(f)) {
            log_any_value(f->log);
        }
    }
}

static void lend_any_value(const store *st, write_log *log) {
    log_any_value(log);
    atomic_store_explicit(&log->all_lent_at, pointer_period(st), memory_order_relaxed);
}

static void lend_entity(const store *st, write_log *log, weft_entity entity) {
    if (weft_entity_is_null(entity)) {
        lend_any_value(st, log);
        return;
    }
    log->lent = log->lent_at == pointer_period(st) ? log->lent : 0;
    log->lent_at = pointer_period(st);
    if (log->lent != 0 && log->entities.items[log->lent - 1] == entity.index) {
        return;
    }
    if (!log_entity(log, entity)) {
        lend_any_value(st, log);
        return;
    }
    log->entities.items[log->entities.count - 1] = log->entities.items[log->lent];
    log->entities.items[log->lent++] = entity.index;
}

void writes_lend(store *st, const component_store *c, weft_entity entity) {
    for (const follower *f = c->followers; f; f = f->next) {
        if (follows_values(f)) {
            lend_entity(st, f->log, entity);
            atomic_store_explicit(&st->exposed, true, memory_order_relaxed);
        }
    }
}

void writes_note_store(const store *st) {
    for (size_t id = 0; st->logs_writes && id < st->layout->component_count; id++) {
        for (const follower *f = st->components[id].followers; f; f = f->next) {
            f->log->any_entity = true;
        }
    }
}

bool writes_have_room(const component_store *c, size_t count) {
    for (const follower *f = c->followers; f; f = f->next) {
        write_log *log = f->log;
        bool listing = !log->any_entity && !atomic_load_explicit(&log->any_value, memory_order_relaxed);
        if (follows_values(f) && listing && log->entities.capacity - log->entities.count >= count) {
            return true;
        }
    }
    return false;
}
