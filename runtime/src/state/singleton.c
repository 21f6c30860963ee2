#include "singleton.h"

/* Only the thread that runs the schedule writes these, so they need no cache line of their own. */
static bool is_schedulers_own(const singleton_info *info) {
    return info->kind == SINGLETON_CLOCK || info->kind == SINGLETON_SYSTEM || info->kind == SINGLETON_SET ||
           info->kind == SINGLETON_EDGE;
}

size_t singleton_size(const singleton_info *info) {
    return round_up((info->type->owns ? 2 : 1) * info->type->size, singleton_align(info));
}

size_t singleton_align(const singleton_info *info) {
    return max_size(info->type->align, is_schedulers_own(info) ? 1 : CACHE_LINE);
}

bool singleton_init(memory *mem, singleton *s, const singleton_info *info) {
    void *value = memory_alloc_zeroed(mem, 1, singleton_size(info), singleton_align(info));
    return value && singleton_init_at(mem, s, info, value);
}

bool singleton_init_at(memory *mem, singleton *s, const singleton_info *info, void *value) {
    const weft_type *type = info->type;
    s->info = info;
    s->value = value;
    s->present = !info->starts_absent;
    if (s->present && info->initial) {
        memcpy(s->value, info->initial, type->size);
    } else if (s->present) {
        value_write_default_runs(type, 0, type->size, s->value);
    }
    if (s->present && !values_own(mem, type, s->value, 1)) {
        return false;
    }
    stored_place(mem, type, s->value, s->present);
    return true;
}

void singleton_free(memory *mem, singleton *s) {
    if (s->value) {
        singleton_remove(mem, s);
        memory_free(mem, s->value, singleton_size(s->info), singleton_align(s->info));
    }
}

bool singleton_assign(memory *mem, singleton *s, const void *value) {
    const weft_type *type = s->info->type;
    if (!type->owns) {
        s->present = true;
        return value == s->value || value_copy(mem, type, s->value, value);
    }
    char *next = (char *)s->value + type->size;
    if (!stored_stage(mem, type, next, value ? value : type->initial, s->value)) {
        return false;
    }
    stored_replace(mem, type, s->value, next);
    s->present = true;
    return true;
}

void singleton_reset(memory *mem, singleton *s) {
    if (!singleton_assign(mem, s, NULL)) {
        char *next = (char *)s->value + s->info->type->size;
        values_default(s->info->type, next, 1);
        stored_mirror(mem, s->info->type, s->value, next);
    }
}

void singleton_remove(memory *mem, singleton *s) {
    stored_release(mem, s->info->type, s->value, 1);
    s->present = false;
}

void singleton_settle(memory *mem, const singleton *s, const char *writer) {
    const weft_type *type = s->info->type;
    if (type->owns && s->present) {
        stored_settle(mem, type, s->value, &(settle_site){.writer = writer, .name = type->label.name, .whole = type});
    }
}
