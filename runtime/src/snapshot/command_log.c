#include "command_log.h"

static void clear_log(memory *mem, command_log *log) {
    while (log->count != 0) {
        value_vec_free(mem, &log->items[--log->count].values);
    }
}

void command_log_free(memory *mem, command_log *log) {
    clear_log(mem, log);
    ARRAY_FREE(mem, log);
}

static bool add_log_entry(memory *mem, command_log *log, log_entry entry, const void *values, size_t count) {
    return ARRAY_PUSH(mem, log, entry) && value_vec_push(mem, &log->items[log->count - 1].values, values, count);
}

/* A call's data has no type, so only what it does at the commit is compared. */
static bool log_command(memory *mem, command_log *log, weft_command_run *run, size_t i) {
    const accessor *a = (const accessor *)run->accessor;
    const command_info *info = command_describe(run->command);
    const weft_type *const types[] = {[VALUE_OF_TARGET] = a->type,
                                      [VALUE_ENTITY] = &weft_entity_type,
                                      [VALUE_INT] = &weft_i32_type,
                                      [VALUE_TEXT] = &weft_string_type};
    log_entry entry = {a, run->command, *run_record(run, i), {.type = types[info->value]}};
    weft_string text = weft_string_of(info->value == VALUE_TEXT ? run_value(run, i) : NULL);
    const void *value = info->value == VALUE_TEXT ? &text : run_value(run, i);
    return !info->name || add_log_entry(mem, log, entry, value, entry.values.type && value ? 1 : 0);
}

static bool emits(const accessor *a) {
    return a->access->kind == WEFT_ACCESS_EMIT;
}

bool command_log_record(memory *mem, command_log *log, const bound_body *b) {
    clear_log(mem, log);
    if (!b) {
        return true;
    }
    const job_context *job = b->jobs.items[0];
    bool ok = true;
    for (const accessor *a = job->accessors; ok && a != job->accessors + b->plan->accessor_count; a++) {
        log_entry events = {a, .values.type = a->type};
        ok = !emits(a) || add_log_entry(mem, log, events, a->items.items, value_vec_count(&a->items));
    }
    for (queue_reader reader = {.queue = &job->commands}; queue_next_run(&reader);) {
        for (size_t i = 0; ok && i < reader.run->count; i++) {
            ok = log_command(mem, log, reader.run, i);
        }
    }
    return ok;
}

static const char *target_name(const log_entry *entry) {
    const weft_label *label = entry->accessor->access->target;
    return label ? label->name : "";
}

static void enter_command(value_diff *d, const log_entry *entry) {
    const char *target = target_name(entry);
    value_diff_enter(d, WEFT_DIFFERS_COMMAND, entry->entity, target, "%s%s%s", command_describe(entry->command)->name,
                     target[0] != 0 ? " " : "", target);
}

static bool entries_match(const log_entry *a, const log_entry *b) {
    return a->accessor == b->accessor && a->command == b->command && weft_entity_equal(a->entity, b->entity);
}

static bool entry_comes_later(const log_entry *wanted, const command_log *log, size_t from) {
    while (from < log->count && !entries_match(wanted, &log->items[from])) {
        from++;
    }
    return from < log->count;
}

static void compare_entries(value_diff *d, const log_entry *a, const log_entry *b) {
    const weft_type *type = a->values.type;
    if (emits(a->accessor)) {
        value_diff_enter(d, WEFT_DIFFERS_EVENTS, weft_entity_null(), target_name(a), "emitted events %s",
                         target_name(a));
        value_diff_items(d, type, (span){a->values.items, value_vec_count(&a->values)},
                         (span){b->values.items, value_vec_count(&b->values)});
    } else if (a->values.items || b->values.items) {
        /* A command without a value takes the default, which may be what the other spells out. */
        const void *left = a->values.items ? a->values.items : type->initial;
        const void *right = b->values.items ? b->values.items : type->initial;
        enter_command(d, a);
        if (!value_diff_flags(d, left != NULL, right != NULL, "a value", "the default")) {
            value_diff_values(d, type, left, right);
        }
    }
}

void command_log_compare(value_diff *d, const command_log *left, const command_log *right) {
    size_t i = 0;
    for (; i < left->count && i < right->count && entries_match(&left->items[i], &right->items[i]); i++) {
        compare_entries(d, &left->items[i], &right->items[i]);
    }
    if (i < left->count || i < right->count) {
        bool left_has_more = i < left->count && !entry_comes_later(&left->items[i], right, i);
        enter_command(d, left_has_more ? &left->items[i] : &right->items[i]);
        value_diff_flags(d, left_has_more, !left_has_more, "queued", "not queued then");
    }
}
