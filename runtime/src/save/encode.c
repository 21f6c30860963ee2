#include "encode.h"

#include "../snapshot/canon.h"

/* Once memory has run out, every write does nothing. */
typedef struct encoder {
    memory *mem;
    save_bytes *out;
    const store *store;
    ARRAY(const weft_type *) types; /* each after those that it holds */
    ptr_map numbers;                /* a type to 1 + its index there */
    bool failed;
} encoder;

static unsigned char *encode_room(encoder *e, size_t size) {
    e->failed = e->failed || !ARRAY_RESERVE(e->mem, e->out, size);
    if (e->failed) {
        return NULL;
    }
    e->out->count += size;
    return e->out->items + e->out->count - size;
}

static void encode_bytes(encoder *e, const void *bytes, size_t size) {
    unsigned char *room = size != 0 ? encode_room(e, size) : NULL;
    if (room) {
        memcpy(room, bytes, size);
    }
}

static void encode_number(encoder *e, uint64_t number, size_t size) {
    unsigned char *room = encode_room(e, size);
    if (room) {
        little_write(room, number, size);
    }
}

static void encode_u32(encoder *e, size_t number) {
    e->failed = e->failed || (uint32_t)number != number;
    encode_number(e, number, 4);
}

/* Fills in a number that was not known when its place was written. */
static void encode_at(encoder *e, size_t at, uint64_t number, size_t size) {
    if (!e->failed) {
        little_write(e->out->items + at, number, size);
    }
}

static void encode_text(encoder *e, const char *text, size_t length) {
    encode_u32(e, length);
    encode_bytes(e, text, length);
    encode_number(e, 0, 1);
}

static void encode_name(encoder *e, const char *name) {
    encode_text(e, name, name ? strlen(name) : 0);
}

static void encode_key(encoder *e, state_key key) {
    encode_number(e, (uint64_t)key.kind, 1);
    encode_name(e, key.label->module);
    encode_name(e, key.label->name);
    encode_name(e, key.part);
}

static size_t encode_open(encoder *e, const char *tag) {
    encode_bytes(e, tag, SAVE_TAG_SIZE);
    encode_number(e, 0, 8);
    return e->out->count;
}

static void encode_close(encoder *e, size_t start) {
    encode_at(e, start - 8, e->out->count - start, 8);
}

/* ---- Types and values ---- */

static size_t saved_field_count(const weft_type *type) {
    size_t count = 0;
    for (size_t f = 0; f < type->field_count; f++) {
        count += type->fields[f].transient ? 0 : 1;
    }
    return count;
}

static void encode_gather_type(encoder *e, const weft_type *type) {
    if (!type || e->failed || ptr_map_get(&e->numbers, type)) {
        return;
    }
    encode_gather_type(e, type->element);
    for (size_t f = 0; f < type->field_count; f++) {
        encode_gather_type(e, type->fields[f].transient ? NULL : type->fields[f].type);
    }
    e->failed = e->failed || !ARRAY_PUSH(e->mem, &e->types, type) ||
                !ptr_map_put(e->mem, &e->numbers, type, (void *)(uintptr_t)e->types.count);
}

static void encode_type_number(encoder *e, const weft_type *type) {
    encode_u32(e, type ? (uintptr_t)ptr_map_get(&e->numbers, type) - 1 : SAVE_NO_TYPE);
}

static void encode_type(encoder *e, const weft_type *type) {
    saved_kind kind = saved_kind_of(type);
    encode_number(e, (uint64_t)kind, 1);
    encode_name(e, type->label.name);
    if (kind >= SAVED_SIGNED && kind <= SAVED_FLOAT) {
        encode_number(e, type->size, 1);
    } else if (type->element) {
        encode_type_number(e, type->element);
    }
    if (kind == SAVED_ARRAY) {
        encode_u32(e, type->count);
    } else if (kind == SAVED_ENUM || kind == SAVED_FLAGS) {
        encode_u32(e, type->value_count);
        for (size_t v = 0; v < type->value_count; v++) {
            encode_name(e, type->values[v].label.name);
            encode_number(e, (uint64_t)type->values[v].value, type->size);
        }
    } else if (kind == SAVED_STRUCT) {
        encode_u32(e, saved_field_count(type));
        for (size_t f = 0; f < type->field_count; f++) {
            if (!type->fields[f].transient) {
                encode_name(e, type->fields[f].label.name);
                encode_type_number(e, type->fields[f].type);
            }
        }
    }
}

static void encode_types(encoder *e, const realm *r) {
    for (size_t id = 0; id < r->store.storage_count; id++) {
        encode_gather_type(e, r->store.storages[id].type);
    }
    for (size_t i = 0; i < r->cells.count; i++) {
        encode_gather_type(e, r->cells.items[i]->type);
    }
    for (size_t i = 0; i < r->channels.count; i++) {
        encode_gather_type(e, r->channels.items[i]->event->type);
    }
    size_t start = encode_open(e, "TYPE");
    encode_u32(e, e->types.count);
    for (size_t i = 0; i < e->types.count; i++) {
        encode_type(e, e->types.items[i]);
    }
    encode_close(e, start);
}

static void encode_values(encoder *e, const weft_type *type, const char *values, size_t count);

static void encode_struct(encoder *e, const weft_type *type, const char *value) {
    size_t start = e->out->count;
    for (size_t f = 0; f < type->field_count; f++) {
        if (!type->fields[f].transient) {
            encode_values(e, type->fields[f].type, value + type->fields[f].offset, 1);
        }
    }
    if (e->out->count == start) {
        encode_number(e, 0, 1); /* no value is empty, so a file's length bounds every count in it */
    }
}

static void encode_values(encoder *e, const weft_type *type, const char *values, size_t count) {
    saved_kind kind = saved_kind_of(type);
    for (size_t i = 0; i < count && !e->failed; i++) {
        const char *value = values + i * type->size;
        if (kind == SAVED_BOOL) {
            encode_number(e, value_integer(type, value) != 0, 1);
        } else if (kind == SAVED_ENTITY) {
            encode_values(e, &weft_u32_type, value, 2);
        } else if (kind < SAVED_STRUCT) {
            encode_number(e, (uint64_t)value_integer(type, value), type->size);
        } else if (kind == SAVED_STRUCT) {
            encode_struct(e, type, value);
        } else if (kind == SAVED_STRING) {
            typed_span text = value_items(type, value);
            encode_text(e, text.items, text.count);
        } else {
            typed_span run = value_items(type, value);
            if (kind == SAVED_LIST) {
                encode_u32(e, run.count);
            }
            encode_values(e, run.type, run.items, run.count);
        }
    }
}

/* ---- Entities and components ---- */

static void encode_entities(encoder *e) {
    const entity_slots *all = &e->store->entities;
    size_t start = encode_open(e, "ENTS");
    encode_u32(e, all->directory.count - 1);
    for (size_t i = 1; i < all->directory.count; i++) {
        encode_u32(e, all->directory.slots[i].generation);
    }
    encode_u32(e, all->free.count);
    for (free_list rest = all->free; rest.count != 0;) {
        encode_u32(e, free_list_pop(&rest, all->directory.slots).index);
    }
    encode_u32(e, all->alive);
    for (size_t i = 0; i < e->store->ordered.count; i++) {
        const table *t = e->store->ordered.items[i];
        for (size_t row = 0; row < t->count; row++) {
            encode_u32(e, table_entities(t)[row].index);
        }
    }
    encode_close(e, start);
}

/* 64 rows of a table: those on the plane `id`, or all if that is one of its own components. */
static uint64_t members_in_word(const store *st, const table *t, uint32_t id, size_t word) {
    bool whole = id < st->storage_count && !st->storages[id].is_sparse;
    return whole ? rows_in_word(t, word) : canon_plane_word(st, t, id, word);
}

/* Writes the set of the entities that have a component, or are on a plane. */
static void encode_set(encoder *e, uint32_t id) {
    size_t start = e->out->count;
    size_t runs = 0;
    size_t first = 0; /* the last run is from here to `end` */
    size_t end = 0;
    size_t base = 0;
    encode_u32(e, 0);
    for (size_t i = 0; i < e->store->ordered.count; base += e->store->ordered.items[i++]->count) {
        const table *t = e->store->ordered.items[i];
        for (size_t word = 0; t->place[id] != 0 && word < words_for(t->count); word++) {
            for (uint64_t bits = members_in_word(e->store, t, id, word); bits != 0; bits &= bits - 1) {
                size_t position = base + word * 64 + weft_lowest_bit(bits);
                if (runs == 0 || position != end) {
                    runs++;
                    first = position;
                    encode_u32(e, first);
                    encode_u32(e, 0);
                }
                end = position + 1;
                encode_at(e, e->out->count - 4, end - first, 4);
            }
        }
    }
    encode_at(e, start, runs, 4);
}

static void encode_carried_value(encoder *e, const storage *s, spot at) {
    size_t start = e->out->count;
    for (size_t part = 0; part < s->width; part++) {
        if (!s->component->by_fields || !s->type->fields[part].transient) {
            encode_values(e, s->layout.shapes[part].type, spot_cell(s, at, part), 1);
        }
    }
    if (e->out->count == start) {
        encode_number(e, 0, 1);
    }
}

static void encode_component(encoder *e, const storage *s) {
    size_t start = encode_open(e, "COMP");
    encode_key(e, key_of_storage(s));
    encode_type_number(e, s->type);
    encode_u32(e, s->required.count);
    for (size_t i = 0; i < s->required.count; i++) {
        encode_u32(e, storage_id(s->required.items[i]));
    }
    encode_set(e, storage_id(s));
    if (s->component->toggle) {
        encode_set(e, s->off_plane);
    } else {
        encode_u32(e, 0);
    }
    encode_u32(e, s->watches.count);
    for (size_t i = 0; i < s->watches.count; i++) {
        encode_key(e, key_of_watch(e->store, s->watches.items[i]));
        encode_set(e, s->watches.items[i].plane);
    }
    for (size_t i = 0; s->type && i < e->store->ordered.count; i++) {
        const table *t = e->store->ordered.items[i];
        for (size_t row = 0; t->place[storage_id(s)] != 0 && row < t->count; row++) {
            if (storage_in_row(s, t, row)) {
                encode_carried_value(e, s, storage_spot(s, t, row));
            }
        }
    }
    encode_close(e, start);
}

/* ---- Cells and channels ---- */

static void encode_cell(encoder *e, const cell *c) {
    size_t start = encode_open(e, "CELL");
    encode_key(e, key_of_cell(c));
    encode_type_number(e, c->type);
    encode_u32(e, c->present ? 1 : 0);
    encode_values(e, c->type, c->value, c->present ? 1 : 0);
    encode_close(e, start);
}

static void encode_channel(encoder *e, const channel *ch) {
    span visible = canon_visible(ch);
    size_t start = encode_open(e, "CHAN");
    encode_key(e, key_of_channel(ch));
    encode_type_number(e, ch->event->type);
    encode_u32(e, visible.count);
    encode_u32(e, visible.count - canon_recent(ch).count);
    encode_u32(e, ch->readers.count);
    for (size_t i = 0; i < ch->readers.count; i++) {
        encode_key(e, key_of_reader(ch->readers.items[i]));
        encode_u32(e, visible.count - (size_t)(channel_end(ch) - ch->readers.items[i]->next));
    }
    encode_u32(e, visible.count + value_vec_count(&ch->staged));
    encode_values(e, ch->event->type, visible.items, visible.count);
    encode_values(e, ch->event->type, ch->staged.items, value_vec_count(&ch->staged));
    encode_close(e, start);
}

bool encode_realm(memory *mem, save_bytes *out, const realm *r, const char *project, uint32_t game_version) {
    encoder e = {.mem = mem, .out = out, .store = &r->store};
    out->count = 0;
    encode_bytes(&e, SAVE_MAGIC, SAVE_MAGIC_SIZE);
    encode_u32(&e, SAVE_VERSION);
    encode_u32(&e, game_version);
    encode_number(&e, 0, 8);
    size_t start = encode_open(&e, "PROJ");
    encode_name(&e, project);
    encode_close(&e, start);
    encode_types(&e, r);
    encode_entities(&e);
    for (size_t id = 0; id < r->store.storage_count; id++) {
        encode_component(&e, &r->store.storages[id]);
    }
    for (size_t i = 0; i < r->cells.count; i++) {
        encode_cell(&e, r->cells.items[i]);
    }
    for (size_t i = 0; i < r->channels.count; i++) {
        encode_channel(&e, r->channels.items[i]);
    }
    encode_at(&e, SAVE_LENGTH_AT, (uint64_t)out->count + SAVE_CHECKSUM_SIZE, 8);
    encode_u32(&e, e.failed ? 0 : save_checksum(out->items, out->count));
    ARRAY_FREE(mem, &e.types);
    ptr_map_free(mem, &e.numbers);
    return !e.failed;
}
