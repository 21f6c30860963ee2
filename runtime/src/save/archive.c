#include "archive.h"

#include "../base/sort.h"

#include <inttypes.h>

/* A place in a section. After the first fault every read gives zero, so loops end and no caller need check each. */
typedef struct scanner {
    weft_archive *archive;
    const unsigned char *at;
    const unsigned char *end;
    const char *fault;
    bool no_memory;
} scanner;

/* The least room that each takes in a file. */
enum { LEAST_TEXT = 5, LEAST_TYPE = 1 + LEAST_TEXT, LEAST_READER = 1 + 3 * LEAST_TEXT + 4 };

static bool scan_require(scanner *s, bool condition, const char *fault) {
    if (!condition && !s->fault) {
        s->fault = fault;
    }
    return !s->fault;
}

static void *scan_allocated(scanner *s, void *block) {
    s->no_memory = s->no_memory || !block;
    scan_require(s, block != NULL, "no memory");
    return block;
}

static const unsigned char *scan_take(scanner *s, uint64_t size) {
    if (!scan_require(s, size <= (uint64_t)(s->end - s->at), "a section ends too soon")) {
        return NULL;
    }
    s->at += size;
    return s->at - size;
}

static uint64_t scan_number(scanner *s, size_t size) {
    const unsigned char *bytes = scan_take(s, size);
    return bytes ? little_read(bytes, size) : 0;
}

static uint32_t scan_u32(scanner *s) {
    return (uint32_t)scan_number(s, 4);
}

/* A count of things of at least `least` bytes each, which the rest of the section must be able to hold. */
static uint32_t scan_count(scanner *s, size_t least) {
    uint32_t count = scan_u32(s);
    return scan_require(s, count <= (size_t)(s->end - s->at) / least, "a count passes its section's end") ? count : 0;
}

static saved_numbers scan_numbers(scanner *s) {
    uint32_t count = scan_count(s, 4);
    return (saved_numbers){scan_take(s, (uint64_t)count * 4), count};
}

static const char *scan_text(scanner *s) {
    uint32_t length = scan_count(s, 1);
    const unsigned char *text = scan_take(s, (uint64_t)length + 1);
    return scan_require(s, text && text[length] == 0, "a string has no end") ? (const char *)text : "";
}

/* Names go into messages, so they hold nothing that a terminal would act on. */
static const char *scan_name(scanner *s) {
    const char *name = scan_text(s);
    for (const unsigned char *c = (const unsigned char *)name; !s->fault && c + 1 < s->at; c++) {
        scan_require(s, *c > ' ' && *c <= '~', "a name is not plain ASCII");
    }
    return s->fault ? "" : name;
}

/* ---- Types and values ---- */

static void scan_values(scanner *s, const saved_type *type, uint32_t count) {
    if (type->size != 0) {
        scan_take(s, (uint64_t)count * type->size);
        return;
    }
    for (uint32_t i = 0; i < count && !s->fault; i++) {
        if (type->kind == SAVED_BOOL) {
            scan_require(s, scan_number(s, 1) <= 1, "a bool is neither 0 nor 1");
        } else if (type->kind == SAVED_STRING) {
            scan_text(s);
        } else if (type->kind == SAVED_STRUCT) {
            for (uint32_t f = 0; f < type->count && !s->fault; f++) {
                scan_values(s, type->members[f].type, 1);
            }
        } else {
            scan_values(s, type->element, type->kind == SAVED_ARRAY ? type->count : scan_count(s, 1));
        }
    }
}

/* A type may hold only earlier ones, so none holds itself. */
static const saved_type *scan_inner_type(scanner *s, saved_type *outer) {
    static const saved_type stand_in = {.kind = SAVED_UNSIGNED, .size = 1};
    uint32_t index = scan_u32(s);
    if (!scan_require(s, index < (size_t)(outer - s->archive->types), "a type holds one that is not before it")) {
        return &stand_in;
    }
    const saved_type *inner = &s->archive->types[index];
    outer->depth = inner->depth >= outer->depth ? inner->depth + 1 : outer->depth;
    scan_require(s, outer->depth <= SAVE_MAX_DEPTH, "types nest too deeply");
    return inner;
}

static void scan_member_count(scanner *s, saved_type *type) {
    uint32_t count = scan_count(s, LEAST_TEXT + 1);
    type->members = scan_allocated(s, NEW(s->archive->mem, saved_member, count));
    type->count = type->members ? count : 0;
}

static int compare_saved_members(const void *a, const void *b, void *user) {
    (void)user;
    uint64_t left = ((const saved_member *)a)->value;
    uint64_t right = ((const saved_member *)b)->value;
    return (left > right) - (left < right);
}

static void scan_enum(scanner *s, saved_type *type) {
    type->element = scan_inner_type(s, type);
    type->size = type->element->size;
    scan_require(s, type->element->kind == SAVED_SIGNED || type->element->kind == SAVED_UNSIGNED,
                 "an enum's type is not an integer");
    scan_member_count(s, type);
    scan_require(s, type->kind == SAVED_ENUM || type->count <= 8 * type->size, "there are more flags than bits");
    for (uint32_t v = 0; v < type->count && !s->fault; v++) {
        type->members[v].name = scan_name(s);
        const unsigned char *bytes = scan_take(s, type->size);
        type->members[v].value = bytes ? saved_integer(type, bytes) : 0;
    }
    if (!s->fault) {
        sort_stably(type->members, type->count, sizeof(saved_member), compare_saved_members, NULL);
    }
}

static void scan_struct(scanner *s, saved_type *type) {
    scan_member_count(s, type);
    uint64_t size = type->count == 0 ? 1 : 0;
    bool fixed = true;
    for (uint32_t f = 0; f < type->count && !s->fault; f++) {
        type->members[f].name = scan_name(s);
        type->members[f].type = scan_inner_type(s, type);
        size += type->members[f].type->size;
        fixed = fixed && type->members[f].type->size != 0;
    }
    type->size = fixed && size <= UINT32_MAX ? (uint32_t)size : 0;
}

static void scan_type(scanner *s, saved_type *type) {
    uint64_t kind = scan_number(s, 1);
    scan_name(s);
    type->kind = scan_require(s, kind >= SAVED_BOOL && kind <= SAVED_LIST, "a type is of no known kind")
                     ? (saved_kind)kind
                     : SAVED_BOOL;
    if (type->kind >= SAVED_SIGNED && type->kind <= SAVED_FLOAT) {
        uint32_t size = type->size = (uint32_t)scan_number(s, 1);
        scan_require(s, size == 8 || size == 4 || (type->kind != SAVED_FLOAT && (size == 2 || size == 1)),
                     "a number has an impossible size");
    } else if (type->kind == SAVED_ENTITY) {
        type->size = 8;
    } else if (type->kind == SAVED_ENUM || type->kind == SAVED_FLAGS) {
        scan_enum(s, type);
    } else if (type->kind == SAVED_STRUCT) {
        scan_struct(s, type);
    } else if (type->kind == SAVED_LIST) {
        type->element = scan_inner_type(s, type);
    } else if (type->kind == SAVED_ARRAY) {
        type->element = scan_inner_type(s, type);
        type->count = scan_u32(s);
        scan_require(s, type->count != 0, "an array is empty");
        uint64_t size = (uint64_t)type->count * type->element->size;
        type->size = size <= UINT32_MAX ? (uint32_t)size : 0;
    }
}

/* ---- Sections ---- */

static void scan_project(scanner *s) {
    s->archive->project = scan_name(s);
}

static void scan_types(scanner *s) {
    weft_archive *a = s->archive;
    uint32_t count = scan_count(s, LEAST_TYPE);
    a->types = scan_allocated(s, NEW(a->mem, saved_type, count));
    a->type_count = a->types ? count : 0;
    for (uint32_t i = 0; i < count && !s->fault; i++) {
        scan_type(s, &a->types[i]);
    }
}

/* Takes the slots in a list for the entities at the positions from 1 on. */
static void scan_claim_slots(scanner *s, saved_numbers slots) {
    weft_archive *a = s->archive;
    for (uint32_t i = 0; i < slots.count && !s->fault; i++) {
        uint32_t index = saved_number_at(slots, i);
        if (scan_require(s, index != 0 && index <= a->generations.count, "an entity has no slot") &&
            scan_require(s, a->positions[index] == 0, "a slot is used twice")) {
            a->positions[index] = i + 1;
        }
    }
}

static void scan_entities(scanner *s) {
    weft_archive *a = s->archive;
    a->generations = scan_numbers(s);
    a->free_slots = scan_numbers(s);
    saved_numbers living = scan_numbers(s);
    if (!scan_require(s, a->generations.count < MAX_ENTITIES, "there are too many slots")) {
        return;
    }
    a->positions = scan_allocated(s, NEW(a->mem, uint32_t, (size_t)a->generations.count + 1));
    a->entities = scan_allocated(s, NEW(a->mem, weft_entity, living.count));
    a->entity_count = living.count;
    scan_claim_slots(s, living);
    scan_claim_slots(s, a->free_slots);
    for (uint32_t i = 0; i < a->free_slots.count && !s->fault; i++) {
        a->positions[saved_number_at(a->free_slots, i)] = 0;
    }
    for (uint32_t i = 0; i < a->generations.count && !s->fault; i++) {
        weft_entity entity = {i + 1, saved_number_at(a->generations, i)};
        if (scan_require(s, entity.generation != 0, "a slot has no generation") && a->positions[entity.index] != 0) {
            a->entities[a->positions[entity.index] - 1] = entity;
        }
    }
}

static saved_set scan_set(scanner *s) {
    saved_set set = {.run_count = scan_count(s, 8)};
    set.runs = s->at;
    uint64_t end = 0;
    for (uint32_t i = 0; i < set.run_count && !s->fault; i++) {
        uint64_t first = scan_u32(s);
        uint32_t count = scan_u32(s);
        scan_require(s, first >= end && count != 0 && first + count <= s->archive->entity_count,
                     "a set of entities is out of order or out of range");
        end = first + count;
        set.size += count;
    }
    return set;
}

/* `group` is the first kind of those that may stand here. */
static saved_key scan_key(scanner *s, key_kind group) {
    uint64_t kind = scan_number(s, 1);
    saved_key key = {.kind =
                         scan_require(s, kind / 16 == group / 16, "a key is out of place") ? (key_kind)kind : group};
    key.module = scan_name(s);
    key.name = scan_name(s);
    key.part = scan_name(s);
    return key;
}

static saved_record *scan_record(scanner *s, key_kind group) {
    weft_archive *a = s->archive;
    saved_record record = {.key = scan_key(s, group)};
    uint32_t index = scan_u32(s);
    bool tag = group == KEY_COMPONENT && index == SAVE_NO_TYPE;
    if (!scan_require(s, tag || index < a->type_count, "a type is not in the table")) {
        return NULL;
    }
    record.type = tag ? NULL : &a->types[index];
    return scan_allocated(s, ARRAY_PUSH(a->mem, &a->records, record) ? &a->records.items[a->records.count - 1] : NULL);
}

static void scan_readers(scanner *s, saved_record *record, key_kind group) {
    uint32_t count = scan_count(s, LEAST_READER);
    record->readers = scan_allocated(s, NEW(s->archive->mem, saved_reader, count));
    record->reader_count = count;
    for (uint32_t i = 0; i < count && !s->fault; i++) {
        saved_reader *r = &record->readers[i];
        r->key = scan_key(s, group);
        if (group == KEY_READER) {
            r->next = scan_u32(s);
            scan_require(s, r->next <= record->published, "a reader is past the last event");
        } else {
            r->pending = scan_set(s);
        }
    }
}

static void scan_record_values(scanner *s, saved_record *record, uint32_t count) {
    record->count = count;
    record->values = s->at;
    if (record->type) {
        scan_values(s, record->type, count);
    }
}

static void scan_component(scanner *s) {
    saved_record *record = scan_record(s, KEY_COMPONENT);
    if (record) {
        record->required = scan_numbers(s);
        record->entities = scan_set(s);
        record->disabled = scan_set(s);
        scan_readers(s, record, KEY_SEES_ADDED);
        scan_record_values(s, record, record->entities.size);
    }
}

static void scan_cell(scanner *s) {
    saved_record *record = scan_record(s, KEY_CLOCK);
    if (record) {
        scan_record_values(s, record, scan_u32(s));
        scan_require(s, record->count <= 1, "there are several values in place of one");
    }
}

static void scan_channel(scanner *s) {
    saved_record *record = scan_record(s, KEY_EVENT);
    if (record) {
        record->published = scan_u32(s);
        record->recent = scan_u32(s);
        scan_readers(s, record, KEY_READER);
        scan_record_values(s, record, scan_u32(s));
        scan_require(s, record->recent <= record->published && record->published <= record->count,
                     "the counts of events disagree");
    }
}

/* The first three come once each, and in this order. */
static void scan_sections(scanner *s) {
    static const struct {
        const char *tag;
        void (*scan)(scanner *s);
    } known[] = {{"PROJ", scan_project},   {"TYPE", scan_types}, {"ENTS", scan_entities},
                 {"COMP", scan_component}, {"CELL", scan_cell},  {"CHAN", scan_channel}};
    enum { OPENING = 3 };
    const unsigned char *end = s->end;
    size_t seen = 0;
    while (!s->fault && s->at != end) {
        const unsigned char *tag = scan_take(s, SAVE_TAG_SIZE);
        const unsigned char *body = scan_take(s, scan_number(s, 8));
        if (s->fault || (tag[0] >= 'a' && tag[0] <= 'z')) {
            continue;
        }
        size_t which = 0;
        while (which < LENGTH_OF(known) && memcmp(tag, known[which].tag, SAVE_TAG_SIZE) != 0) {
            which++;
        }
        s->end = s->at;
        s->at = body;
        if (scan_require(s, which < LENGTH_OF(known), "a section is unknown, and may not be skipped") &&
            scan_require(s, min_size(which, OPENING) == min_size(seen++, OPENING), "a section is out of order")) {
            known[which].scan(s);
            scan_require(s, s->at == s->end, "a section is longer than its contents");
        }
        s->end = end;
    }
    scan_require(s, seen >= OPENING, "a section is missing");
}

static weft_status check_save_envelope(reporter *report, const char *source, const unsigned char *bytes, size_t size) {
    if (size == 0 || memcmp(bytes, SAVE_MAGIC, min_size(size, SAVE_MAGIC_SIZE)) != 0) {
        return report_error(report, WEFT_BAD_FILE, "%s: not a Weft save%s", source, size == 0 ? ": it is empty" : "");
    }
    if (size < SAVE_HEADER_SIZE + SAVE_CHECKSUM_SIZE) {
        return report_error(report, WEFT_BAD_FILE, "%s: the save is cut short within its header", source);
    }
    uint32_t version = little_u32(bytes + SAVE_VERSION_AT);
    if (version != SAVE_VERSION) {
        return report_error(report, WEFT_BAD_FILE, "%s: the save has format version %" PRIu32 ", but Weft %s reads %d",
                            source, version, WEFT_VERSION, SAVE_VERSION);
    }
    uint64_t length = little_read(bytes + SAVE_LENGTH_AT, 8);
    if (length > size) {
        return report_error(report, WEFT_BAD_FILE, "%s: the save is cut short: it has %" PRIu64 " of %" PRIu64 " bytes",
                            source, (uint64_t)size, length);
    }
    if (length < size) {
        return report_error(report, WEFT_BAD_FILE, "%s: the save is damaged: it goes on past its %" PRIu64 " bytes",
                            source, length);
    }
    if (save_checksum(bytes, size - SAVE_CHECKSUM_SIZE) != little_u32(bytes + size - SAVE_CHECKSUM_SIZE)) {
        return report_error(report, WEFT_BAD_FILE, "%s: the save is damaged: its checksum is wrong", source);
    }
    return WEFT_OK;
}

weft_status archive_open(weft_archive *a, reporter *report, const char *source, const unsigned char *bytes,
                         size_t size) {
    weft_status status = check_save_envelope(report, source, bytes, size);
    if (status != WEFT_OK) {
        return status;
    }
    a->game_version = little_u32(bytes + SAVE_GAME_VERSION_AT);
    scanner s = {.archive = a, .at = bytes + SAVE_HEADER_SIZE, .end = bytes + size - SAVE_CHECKSUM_SIZE};
    scan_sections(&s);
    if (s.no_memory || !s.fault) {
        return s.no_memory ? WEFT_NO_MEMORY : WEFT_OK;
    }
    return report_error(report, WEFT_BAD_FILE, "%s: the save is damaged before byte %" PRIu64 ": %s", source,
                        (uint64_t)(s.at - bytes), s.fault);
}

void archive_close(weft_archive *a) {
    for (size_t i = 0; i < a->records.count; i++) {
        const saved_record *record = &a->records.items[i];
        FREE(a->mem, saved_reader, record->readers, record->reader_count);
        FREE(a->mem, uint32_t, record->ranks, record->entities.run_count);
        FREE(a->mem, const unsigned char *, record->starts, record->count);
    }
    for (size_t i = 0; i < a->type_count; i++) {
        FREE(a->mem, saved_member, a->types[i].members, a->types[i].count);
    }
    ARRAY_FREE(a->mem, &a->records);
    FREE(a->mem, saved_type, a->types, a->type_count);
    FREE(a->mem, uint32_t, a->positions, (size_t)a->generations.count + 1);
    FREE(a->mem, weft_entity, a->entities, a->entity_count);
}
