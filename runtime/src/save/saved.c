/* Reading the values of an open archive, for the loader and for migration hooks. */
#include "../types/resolve.h"
#include "archive.h"

const unsigned char *saved_skip(const saved_type *type, const unsigned char *bytes, size_t count) {
    if (type->size != 0 || type->kind == SAVED_BOOL) {
        return bytes + count * max_size(type->size, 1);
    }
    for (size_t i = 0; i < count; i++) {
        if (type->kind == SAVED_STRING) {
            bytes += 4 + (size_t)little_u32(bytes) + 1;
        } else if (type->kind == SAVED_LIST) {
            bytes = saved_skip(type->element, bytes + 4, little_u32(bytes));
        } else if (type->kind == SAVED_ARRAY) {
            bytes = saved_skip(type->element, bytes, type->count);
        }
        for (size_t f = 0; type->kind == SAVED_STRUCT && f < type->count; f++) {
            bytes = saved_skip(type->members[f].type, bytes, 1);
        }
    }
    return bytes;
}

uint64_t saved_integer(const saved_type *type, const unsigned char *bytes) {
    size_t size = max_size(type->size, 1);
    uint64_t sign = saved_is_signed(type) ? (uint64_t)1 << (8 * size - 1) : 0;
    return (little_read(bytes, size) ^ sign) - sign;
}

double saved_float(const saved_type *type, const unsigned char *bytes) {
    if (type->size == 4) {
        union {
            uint32_t bits;
            float number;
        } narrow = {little_u32(bytes)};
        return (double)narrow.number;
    }
    union {
        uint64_t bits;
        double number;
    } wide = {little_read(bytes, 8)};
    return wide.number;
}

uint32_t saved_enum_index(const saved_type *type, uint64_t value) {
    uint32_t low = 0;
    for (uint32_t high = type->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (type->members[middle].value < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < type->count && type->members[low].value == value ? low : type->count;
}

static bool index_carriers(memory *mem, saved_record *record) {
    record->ranks = NEW(mem, uint32_t, record->entities.run_count);
    record->starts = NEW(mem, const unsigned char *, record->count);
    if (!record->ranks || !record->starts) {
        return false;
    }
    for (size_t i = 1; i < record->entities.run_count; i++) {
        saved_run before = saved_run_at(record->entities, i - 1);
        record->ranks[i] = record->ranks[i - 1] + before.end - before.first;
    }
    for (size_t i = 0; i < record->count; i++) {
        record->starts[i] = i == 0 ? record->values : saved_skip(record->type, record->starts[i - 1], 1);
    }
    return true;
}

bool archive_index(weft_archive *a) {
    for (size_t i = 0; i < a->records.count; i++) {
        saved_record *record = &a->records.items[i];
        record->list = (saved_type){.kind = SAVED_LIST, .element = record->type};
        if (record->type && record->entities.size != 0 && !index_carriers(a->mem, record)) {
            return false;
        }
    }
    return true;
}

/* Takes a dot and `part` off the end of `name`. Returns false if they are not there, unless `part` is empty. */
static bool strip_part(string_view *name, const char *part) {
    size_t length = strlen(part);
    if (length == 0) {
        return true;
    }
    if (name->length <= length) {
        return false;
    }
    name->length -= length + 1;
    return name->text[name->length] == '.' && strcmp(name->text + name->length + 1, part) == 0;
}

/* Finds a record by "module.name.part", where the module may be left out unless it is the runtime's. */
static const saved_record *archive_find(const weft_archive *a, key_kind first, key_kind last, const char *text) {
    name_resolver resolver = {.project = a->project};
    for (size_t i = 0; i < a->records.count; i++) {
        const saved_record *record = &a->records.items[i];
        const saved_key *key = &record->key;
        string_view name = string_view_of(text);
        bool fits = key->kind >= first && key->kind <= last && strip_part(&name, key->part);
        if (fits && !(saved_by_runtime(record) && string_view_equals(name, key->name))) {
            resolver_offer(&resolver, name, &(weft_label){key->name, key->module, NULL}, record);
        }
    }
    return resolver.found;
}

uint32_t weft_archive_version(const weft_archive *old) {
    return old->game_version;
}

weft_entity_span weft_archive_entities(const weft_archive *old) {
    return (weft_entity_span){old->entity_count != 0 ? old->entities : NULL, old->entity_count};
}

weft_saved weft_archive_component(const weft_archive *old, weft_entity entity, const char *name) {
    static const saved_type tag_type = {.kind = SAVED_STRUCT, .size = 1};
    const saved_record *record = archive_find(old, KEY_COMPONENT, KEY_POOL, name);
    uint32_t position = entity.index <= old->generations.count ? old->positions[entity.index] : 0;
    if (!record || position == 0 || !weft_entity_equal(old->entities[--position], entity)) {
        return (weft_saved){0};
    }
    for (size_t low = 0, high = record->entities.run_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        saved_run run = saved_run_at(record->entities, middle);
        if (position < run.first) {
            high = middle;
        } else if (position >= run.end) {
            low = middle + 1;
        } else if (record->type) {
            return (weft_saved){record->type, record->starts[record->ranks[middle] + position - run.first]};
        } else {
            return (weft_saved){&tag_type, record->values};
        }
    }
    return (weft_saved){0};
}

static weft_saved archive_cell(const weft_archive *a, key_kind kind, const char *name) {
    const saved_record *record = archive_find(a, kind, kind, name);
    return record && record->count != 0 ? (weft_saved){record->type, record->values} : (weft_saved){0};
}

weft_saved weft_archive_resource(const weft_archive *old, const char *name) {
    return archive_cell(old, KEY_RESOURCE, name);
}

weft_saved weft_archive_local(const weft_archive *old, const char *system) {
    return archive_cell(old, KEY_LOCAL, system);
}

weft_saved weft_archive_events(const weft_archive *old, const char *name) {
    const saved_record *record = archive_find(old, KEY_EVENT, KEY_EVENT, name);
    return record ? (weft_saved){&record->list, record->values - 4} : (weft_saved){0};
}

static bool saved_is(weft_saved value, saved_kind first, saved_kind last) {
    return value.type && value.type->kind >= first && value.type->kind <= last;
}

bool weft_saved_exists(weft_saved value) {
    return value.type != NULL;
}

static weft_saved saved_own_field(weft_saved value, string_view name) {
    for (size_t f = 0; saved_is(value, SAVED_STRUCT, SAVED_STRUCT) && f < value.type->count; f++) {
        const saved_member *field = &value.type->members[f];
        if (string_view_equals(name, field->name)) {
            return (weft_saved){field->type, value.bytes};
        }
        value.bytes = saved_skip(field->type, value.bytes, 1);
    }
    return (weft_saved){0};
}

weft_saved weft_saved_field(weft_saved value, const char *path) {
    size_t length = strcspn(path, ".");
    value = saved_own_field(value, (string_view){path, length});
    return value.type && path[length] == '.' ? weft_saved_field(value, path + length + 1) : value;
}

size_t weft_saved_count(weft_saved value) {
    if (saved_is(value, SAVED_LIST, SAVED_LIST)) {
        return little_u32(value.bytes);
    }
    return saved_is(value, SAVED_ARRAY, SAVED_ARRAY) ? value.type->count : 0;
}

weft_saved weft_saved_item(weft_saved value, size_t index) {
    if (index >= weft_saved_count(value)) {
        return (weft_saved){0};
    }
    const unsigned char *items = value.bytes + (value.type->kind == SAVED_LIST ? 4 : 0);
    return (weft_saved){value.type->element, saved_skip(value.type->element, items, index)};
}

int64_t weft_saved_integer(weft_saved value, int64_t fallback) {
    bool integer = saved_is(value, SAVED_BOOL, SAVED_UNSIGNED) || saved_is(value, SAVED_ENUM, SAVED_FLAGS);
    return integer ? (int64_t)saved_integer(value.type, value.bytes) : fallback;
}

double weft_saved_number(weft_saved value, double fallback) {
    if (saved_is(value, SAVED_BOOL, SAVED_UNSIGNED)) {
        uint64_t number = saved_integer(value.type, value.bytes);
        return saved_is_signed(value.type) ? (double)(int64_t)number : (double)number;
    }
    return saved_is(value, SAVED_FLOAT, SAVED_FLOAT) ? saved_float(value.type, value.bytes) : fallback;
}

const char *weft_saved_text(weft_saved value) {
    if (saved_is(value, SAVED_ENUM, SAVED_ENUM)) {
        uint32_t index = saved_enum_index(value.type, saved_integer(value.type, value.bytes));
        return index < value.type->count ? value.type->members[index].name : NULL;
    }
    return saved_is(value, SAVED_STRING, SAVED_STRING) ? (const char *)value.bytes + 4 : NULL;
}

weft_entity weft_saved_entity(weft_saved value) {
    if (!saved_is(value, SAVED_ENTITY, SAVED_ENTITY)) {
        return weft_entity_null();
    }
    return (weft_entity){little_u32(value.bytes), little_u32(value.bytes + 4)};
}
