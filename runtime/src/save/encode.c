#include "encode.h"

#include "../snapshot/canon.h"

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

static void encode_types(encoder *e, const realm *r) {
    for (size_t id = 0; id < r->store.storage_count; id++) {
        encoder_add_type(e, r->store.storages[id].type);
    }
    for (size_t i = 0; i < r->cells.count; i++) {
        encoder_add_type(e, r->cells.items[i]->type);
    }
    for (size_t i = 0; i < r->channels.count; i++) {
        encoder_add_type(e, r->channels.items[i]->event->type);
    }
    size_t start = encode_open(e, "TYPE");
    encode_type_table(e);
    encode_close(e, start);
}

/* ---- Entities and components ---- */

static void encode_entities(encoder *e, const store *st) {
    const entity_slots *all = &st->entities;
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
    for (size_t i = 0; i < st->ordered.count; i++) {
        const table *t = st->ordered.items[i];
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
static void encode_set(encoder *e, const store *st, uint32_t id) {
    size_t start = e->out->count;
    size_t runs = 0;
    size_t first = 0; /* the last run is from here to `end` */
    size_t end = 0;
    size_t base = 0;
    encode_u32(e, 0);
    for (size_t i = 0; i < st->ordered.count; base += st->ordered.items[i++]->count) {
        const table *t = st->ordered.items[i];
        for (size_t word = 0; t->place[id] != 0 && word < words_for(t->count); word++) {
            for (uint64_t bits = members_in_word(st, t, id, word); bits != 0; bits &= bits - 1) {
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
        if (!s->component->by_fields || walk_keeps(WALK_STATE, &s->type->fields[part])) {
            encode_values(e, s->layout.shapes[part].type, spot_cell(s, at, part), 1);
        }
    }
    if (e->out->count == start) {
        encode_number(e, 0, 1);
    }
}

static void encode_component(encoder *e, const store *st, const storage *s) {
    size_t start = encode_open(e, "COMP");
    encode_key(e, key_of_storage(s));
    encode_type_number(e, s->type);
    encode_u32(e, s->required.count);
    for (size_t i = 0; i < s->required.count; i++) {
        encode_u32(e, storage_id(s->required.items[i]));
    }
    encode_set(e, st, storage_id(s));
    if (s->component->toggle) {
        encode_set(e, st, s->off_plane);
    } else {
        encode_u32(e, 0);
    }
    encode_u32(e, s->watches.count);
    for (size_t i = 0; i < s->watches.count; i++) {
        encode_key(e, key_of_watch(st, s->watches.items[i]));
        encode_set(e, st, s->watches.items[i].plane);
    }
    for (size_t i = 0; s->type && i < st->ordered.count; i++) {
        const table *t = st->ordered.items[i];
        if (t->place[storage_id(s)] != 0 && t->count != 0 && !s->is_sparse && !s->component->by_fields) {
            encode_values(e, s->type, spot_cell(s, storage_spot(s, t, 0), 0), t->count);
            continue;
        }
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
    encoder e = {.mem = mem, .out = out};
    out->count = 0;
    encode_bytes(&e, SAVE_MAGIC, SAVE_MAGIC_SIZE);
    encode_u32(&e, SAVE_VERSION);
    encode_u32(&e, game_version);
    encode_number(&e, 0, 8);
    size_t start = encode_open(&e, "PROJ");
    encode_name(&e, project);
    encode_close(&e, start);
    encode_types(&e, r);
    encode_entities(&e, &r->store);
    for (size_t id = 0; id < r->store.storage_count; id++) {
        encode_component(&e, &r->store, &r->store.storages[id]);
    }
    for (size_t i = 0; i < r->cells.count; i++) {
        encode_cell(&e, r->cells.items[i]);
    }
    for (size_t i = 0; i < r->channels.count; i++) {
        encode_channel(&e, r->channels.items[i]);
    }
    encode_at(&e, SAVE_LENGTH_AT, (uint64_t)out->count + SAVE_CHECKSUM_SIZE, 8);
    encode_u32(&e, e.failed ? 0 : save_checksum(out->items, out->count));
    encoder_free(&e);
    return !e.failed;
}
