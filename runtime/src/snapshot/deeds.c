#include "deeds.h"

static void clear_deeds(memory *mem, deeds *list) {
    while (list->count != 0) {
        const deed *last = &list->items[--list->count];
        if (last->values) {
            values_drop(mem, last->type, last->values, last->count);
            memory_free(mem, last->values, last->count * last->type->size, last->type->align);
        }
    }
}

void deeds_free(memory *mem, deeds *list) {
    clear_deeds(mem, list);
    ARRAY_FREE(mem, list);
}

static bool add_deed(memory *mem, deeds *list, deed done, const void *values) {
    if (!ARRAY_RESERVE(mem, list, 1)) {
        return false;
    }
    if (done.count != 0) {
        done.values = memory_alloc(mem, done.count * done.type->size, done.type->align);
        if (!done.values || !values_copy(mem, done.type, done.values, values, done.count)) {
            memory_free(mem, done.values, done.count * done.type->size, done.type->align);
            return false;
        }
    }
    list->items[list->count++] = done;
    return true;
}

/* A reservation changes no state. A call's data has no type, so only what it does at the commit is compared. */
static bool add_command(memory *mem, deeds *list, weft_command_run *run, size_t i) {
    if (run_verb(run) == WEFT_VERB_RESERVE) {
        return true;
    }
    const port *p = (const port *)run->port;
    const void *value = run_value(run, i);
    deed done = {.port = p, .verb = run_verb(run), .entity = run_entity(run, i), .type = p->type};
    weft_string name = weft_string_of(p->kind == WEFT_ACCESS_RENAME ? value : NULL);
    if (p->kind == WEFT_ACCESS_RENAME) {
        done.type = &weft_string_type;
        value = &name;
    } else if (p->kind == WEFT_ACCESS_CLONE || p->kind == WEFT_ACCESS_REPARENT) {
        done.type = &weft_entity_type;
    } else if (p->kind == WEFT_ACCESS_EXIT) {
        done.type = &weft_i32_type;
    }
    done.count = done.type && value ? 1 : 0;
    return add_deed(mem, list, done, value);
}

bool deeds_record(memory *mem, deeds *list, const actor *a) {
    clear_deeds(mem, list);
    if (!a) {
        return true;
    }
    const lane *l = a->lanes.items[0];
    bool ok = true;
    for (size_t i = 0; ok && i < l->ports.count; i++) {
        const port *p = l->ports.items[i];
        deed emitted = {.port = p, .type = p->type, .count = value_vec_count(&p->items)};
        ok = p->kind != WEFT_ACCESS_EMIT || add_deed(mem, list, emitted, p->items.items);
    }
    for (queue_reader runs = queue_read(&l->commands); queue_next_run(&runs);) {
        weft_command_run *run = runs.run;
        for (size_t i = 0; ok && i < run->count; i++) {
            ok = add_command(mem, list, run, i);
        }
    }
    return ok;
}

static const char *deed_subject(const port *p) {
    const blueprint *b = p->target;
    switch (p->kind) {
    case WEFT_ACCESS_ADD:
    case WEFT_ACCESS_REMOVE:
    case WEFT_ACCESS_ENABLE:
        return ((const storage *)p->target)->component->label.name;
    case WEFT_ACCESS_INSERT:
    case WEFT_ACCESS_REMOVE_RESOURCE:
        return ((const resource_slot *)p->target)->resource->label.name;
    case WEFT_ACCESS_EMIT:
    case WEFT_ACCESS_CLEAR_EVENTS:
        return ((const channel *)p->target)->subject->name;
    default:
        return !b ? "" : (b->pool ? b->pool_mark : b->mark)->component->label.name;
    }
}

static const char *deed_verb(const deed *done) {
    static const char *const words[] = {
        [WEFT_ACCESS_SPAWN] = "spawn",
        [WEFT_ACCESS_ACQUIRE] = "acquire",
        [WEFT_ACCESS_RELEASE] = "release",
        [WEFT_ACCESS_ADD] = "add",
        [WEFT_ACCESS_REMOVE] = "remove",
        [WEFT_ACCESS_ENABLE] = "enable",
        [WEFT_ACCESS_ADD_PREFAB] = "add",
        [WEFT_ACCESS_REMOVE_PREFAB] = "remove",
        [WEFT_ACCESS_INSERT] = "insert",
        [WEFT_ACCESS_REMOVE_RESOURCE] = "remove",
        [WEFT_ACCESS_CLEAR_EVENTS] = "clear_events",
        [WEFT_ACCESS_CREATE] = "create",
        [WEFT_ACCESS_CLONE] = "clone",
        [WEFT_ACCESS_DESTROY] = "destroy",
        [WEFT_ACCESS_CLEAR] = "clear",
        [WEFT_ACCESS_ACTIVATE] = "activate",
        [WEFT_ACCESS_RENAME] = "rename",
        [WEFT_ACCESS_REPARENT] = "reparent",
        [WEFT_ACCESS_CLEAR_WORLD] = "clear_world",
        [WEFT_ACCESS_TRIM] = "trim",
        [WEFT_ACCESS_CALL] = "call",
        [WEFT_ACCESS_EXIT] = "exit",
    };
    if (done->verb == WEFT_VERB_UNDO) {
        return done->port->kind == WEFT_ACCESS_ENABLE ? "disable" : "deactivate";
    }
    return done->verb == WEFT_VERB_ADD_IF_ABSENT ? "add_if_absent" : words[done->port->kind];
}

static void enter_command(value_diff *d, const deed *done) {
    const char *subject = deed_subject(done->port);
    value_diff_enter(d, WEFT_DIFFERS_COMMAND, done->entity, subject, "%s%s%s", deed_verb(done),
                     subject[0] != 0 ? " " : "", subject);
}

static bool deeds_match(const deed *a, const deed *b) {
    return a->port == b->port && a->verb == b->verb && weft_entity_equal(a->entity, b->entity);
}

static bool deed_comes_later(const deed *wanted, const deeds *list, size_t from) {
    while (from < list->count && !deeds_match(wanted, &list->items[from])) {
        from++;
    }
    return from < list->count;
}

static void compare_deed(value_diff *d, const deed *a, const deed *b) {
    if (a->port->kind == WEFT_ACCESS_EMIT) {
        const char *event = deed_subject(a->port);
        value_diff_enter(d, WEFT_DIFFERS_EVENTS, weft_entity_null(), event, "emitted events %s", event);
        value_diff_items(d, a->type, (span){a->values, a->count}, (span){b->values, b->count});
    } else if (a->count + b->count != 0) {
        /* A command without a value takes the default, which may be what the other spells out. */
        const void *left = a->values ? a->values : a->type->initial;
        const void *right = b->values ? b->values : a->type->initial;
        enter_command(d, a);
        if (!value_diff_flags(d, left != NULL, right != NULL, "a value", "the default")) {
            value_diff_values(d, a->type, left, right);
        }
    }
}

void deeds_compare(value_diff *d, const deeds *left, const deeds *right) {
    size_t i = 0;
    for (; i < left->count && i < right->count && deeds_match(&left->items[i], &right->items[i]); i++) {
        compare_deed(d, &left->items[i], &right->items[i]);
    }
    if (i < left->count || i < right->count) {
        bool left_has_more = i < left->count && !deed_comes_later(&left->items[i], right, i);
        enter_command(d, left_has_more ? &left->items[i] : &right->items[i]);
        value_diff_flags(d, left_has_more, !left_has_more, "queued", "not queued then");
    }
}
