#include "archive.h"

#include "../types/resolve.h"

#include <inttypes.h>
#include <stdlib.h>

/* ---- Opening ---- */

static saved_numbers scan_numbers(scanner *s) {
    uint32_t count = scan_count(s, 4);
    return (saved_numbers){scan_take(s, (uint64_t)count * 4), count};
}

static void scan_project(scanner *s) {
    s->archive->project = scan_name(s);
}

static void scan_subapp(scanner *s) {
    s->archive->subapp = scan_name(s);
}

static void scan_types(scanner *s) {
    weft_archive *a = s->archive;
    a->type_count = scan_count(s, LEAST_TYPE);
    a->types = scan_allocated(s, NEW(a->arena, saved_type, a->type_count));
    for (uint32_t i = 0; i < a->type_count && !s->fault; i++) {
        scan_type(s, a->types, &a->types[i]);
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

/* Free slots are claimed like living ones, to show that no slot is listed twice, and are then given back. */
static void scan_entities(scanner *s) {
    weft_archive *a = s->archive;
    a->generations = scan_numbers(s);
    a->free_slots = scan_numbers(s);
    saved_numbers living = scan_numbers(s);
    if (!scan_require(s, a->generations.count < MAX_ENTITIES, "there are too many slots")) {
        return;
    }
    a->positions = scan_allocated(s, NEW(a->arena, uint32_t, (size_t)a->generations.count + 1));
    a->entities = scan_allocated(s, NEW(a->arena, weft_entity, living.count));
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
    scan_require(s, kind / 16 == group / 16, "a key is out of place");
    saved_key key = {.kind = (key_kind)kind};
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
    return scan_allocated(s,
                          ARRAY_PUSH(a->arena, &a->records, record) ? &a->records.items[a->records.count - 1] : NULL);
}

static void scan_readers(scanner *s, saved_record *record, key_kind group) {
    record->reader_count = scan_count(s, LEAST_READER);
    record->readers = scan_allocated(s, NEW(s->arena, saved_reader, record->reader_count));
    for (uint32_t i = 0; i < record->reader_count && !s->fault; i++) {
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

static void scan_links(scanner *s) {
    const weft_archive *a = s->archive;
    for (uint32_t i = 0, count = scan_count(s, 9); i < count && !s->fault; i++) {
        uint32_t type = scan_u32(s);
        uint32_t field = scan_u32(s);
        uint64_t policy = scan_number(s, 1);
        if (scan_require(s, type < a->type_count && a->types[type].kind == SAVED_STRUCT && field < a->types[type].count,
                         "a link is not a field of a struct") &&
            scan_require(s, policy <= WEFT_ON_DEATH_DESTROY, "a link has no known policy")) {
            a->types[type].members[field].on_death = (weft_on_death)policy;
        }
    }
}

static void scan_templates(scanner *s) {
    scan_require(s, !s->archive->templates, "there are two sections of templates");
    s->archive->templates_size = s->left;
    s->archive->templates = scan_take(s, s->left);
}

/* The first three come once each, and in this order. */
static void scan_sections(scanner *s) {
    static const struct {
        const char *tag;
        void (*scan)(scanner *s);
    } known[] = {{"PROJ", scan_project},   {"TYPE", scan_types}, {"ENTS", scan_entities},
                 {"COMP", scan_component}, {"CELL", scan_cell},  {"CHAN", scan_channel},
                 {"SAPP", scan_subapp},    {"LINK", scan_links}, {"TMPL", scan_templates}};
    enum { OPENING = 3 };
    size_t seen = 0;
    while (!s->fault && s->left != 0) {
        const unsigned char *tag = scan_take(s, SAVE_TAG_SIZE);
        uint64_t size = scan_number(s, 8);
        const unsigned char *body = scan_take(s, size);
        if (s->fault || (tag[0] >= 'a' && tag[0] <= 'z')) { /* a section with such a tag is optional */
            continue;
        }
        size_t which = 0;
        while (which < LENGTH_OF(known) && memcmp(tag, known[which].tag, SAVE_TAG_SIZE) != 0) {
            which++;
        }
        size_t after = s->left;
        s->left = (size_t)size;
        s->at = body;
        if (scan_require(s, which < LENGTH_OF(known), "a section is unknown, and may not be skipped") &&
            scan_require(s, min_size(which, OPENING) == min_size(seen++, OPENING), "a section is out of order")) {
            known[which].scan(s);
            scan_require(s, s->left == 0, "a section is longer than its contents");
        }
        s->left = after;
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
    scanner s = {.arena = a->arena, .archive = a, .at = bytes + SAVE_HEADER_SIZE};
    s.left = size - SAVE_HEADER_SIZE - SAVE_CHECKSUM_SIZE;
    scan_sections(&s);
    if (!s.fault || atomic_load(&a->arena->refused)) {
        return s.fault ? WEFT_NO_MEMORY : WEFT_OK;
    }
    return report_error(report, WEFT_BAD_FILE, "%s: the save is damaged before byte %" PRIu64 ": %s", source,
                        (uint64_t)(s.at - bytes), s.fault);
}

/* ---- Finding values, for migration hooks ---- */

bool archive_index(weft_archive *a) {
    for (size_t r = 0; r < a->records.count; r++) {
        saved_record *record = &a->records.items[r];
        record->list = (saved_type){.kind = SAVED_LIST, .element = record->type};
        size_t count = record->type ? record->entities.size : 0;
        record->ranks = NEW(a->arena, uint32_t, record->entities.run_count);
        record->starts = NEW(a->arena, const unsigned char *, count);
        if (!record->ranks || !record->starts) {
            return false;
        }
        for (size_t i = 1; i < record->entities.run_count; i++) {
            saved_run before = saved_run_at(record->entities, i - 1);
            record->ranks[i] = record->ranks[i - 1] + before.end - before.first;
        }
        for (size_t i = 0; i < count; i++) {
            record->starts[i] = i == 0 ? record->values : saved_skip(record->type, record->starts[i - 1], 1);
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

static int compare_position_to_run(const void *position, const void *run_bytes) {
    saved_run run = saved_run_at((saved_set){.runs = run_bytes}, 0);
    return (*(const uint32_t *)position >= run.end) - (*(const uint32_t *)position < run.first);
}

/* Finds the run that holds the entity's position. The run's rank then says which of the values is the entity's. */
weft_saved weft_archive_component(const weft_archive *old, weft_entity entity, const char *name) {
    static const saved_type tag_type = {.kind = SAVED_STRUCT, .size = 1};
    const saved_record *record = archive_find(old, KEY_COMPONENT, KEY_POOL, name);
    uint32_t position = entity.index <= old->generations.count ? old->positions[entity.index] : 0;
    if (!record || position == 0 || !weft_entity_equal(old->entities[--position], entity)) {
        return (weft_saved){0};
    }
    saved_set set = record->entities;
    const unsigned char *found = bsearch(&position, set.runs, set.run_count, 8, compare_position_to_run);
    if (!found) {
        return (weft_saved){0};
    }
    if (!record->type) {
        return (weft_saved){&tag_type, record->values};
    }
    size_t run = (size_t)(found - set.runs) / 8;
    return (weft_saved){record->type, record->starts[record->ranks[run] + position - saved_run_at(set, run).first]};
}

static weft_saved archive_cell(const weft_archive *a, key_kind kind, const char *name) {
    const saved_record *record = archive_find(a, kind, kind, name);
    return record && record->count != 0 ? (weft_saved){record->type, record->values} : (weft_saved){0};
}

weft_saved weft_archive_resource(const weft_archive *old, const char *name) {
    return archive_cell(old, KEY_RESOURCE, name);
}

weft_saved weft_archive_state(const weft_archive *old, const char *name) {
    return archive_cell(old, KEY_STATE, name);
}

weft_saved weft_archive_local(const weft_archive *old, const char *system) {
    return archive_cell(old, KEY_LOCAL, system);
}

weft_saved weft_archive_events(const weft_archive *old, const char *name) {
    const saved_record *record = archive_find(old, KEY_EVENT, KEY_EVENT, name);
    return record ? (weft_saved){&record->list, record->values - 4} : (weft_saved){0};
}
