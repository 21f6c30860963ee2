#include "encode.h"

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

static void encode_name_section(encoder *e, const char *tag, const char *name) {
    size_t start = encode_open(e, tag);
    encode_name(e, name);
    encode_close(e, start);
}

static void encode_types(encoder *e, const world_state *state) {
    for (size_t id = 0; id < state->layout->store.component_count; id++) {
        encoder_add_type(e, state->store.components[id].info->type);
    }
    for (size_t i = 0; i < state->layout->singletons.count; i++) {
        encoder_add_type(e, singleton_state_type(&state->singletons[i]));
    }
    for (size_t i = 0; i < state->events.count; i++) {
        encoder_add_type(e, state->events.queues[i].info->event->type);
    }
    size_t start = encode_open(e, "TYPE");
    encode_type_table(e);
    encode_close(e, start);
}

/* ---- Entities and components ---- */

/* Writes the `u32` at the start of each of `count` structs. */
static void encode_u32_column(encoder *e, const void *first, size_t stride, size_t count) {
    unsigned char *room = encode_room(e, 4 * count);
    for (size_t i = 0; room && i < count; i++) {
        uint32_t number = 0;
        memcpy(&number, (const char *)first + i * stride, 4);
        little_write(room + 4 * i, number, 4);
    }
}

static void encode_entities(encoder *e, const store *st) {
    const entity_allocator *all = &st->entities;
    size_t start = encode_open(e, "ENTS");
    encode_u32(e, all->index.count - 1);
    encode_u32_column(e, all->index.slots + 1, sizeof(weft_slot), all->index.count - 1); /* the generations */
    encode_u32(e, all->free.count);
    for (free_list rest = all->free; rest.count != 0;) {
        encode_u32(e, free_list_pop(&rest, all->index.slots).index);
    }
    encode_u32(e, all->alive);
    for (size_t i = 0; i < st->ordered.count; i++) {
        const table *t = st->ordered.items[i];
        encode_u32_column(e, table_entities(t), sizeof(weft_entity), t->count); /* the indexes */
    }
    encode_close(e, start);
}

/* Gives 64 rows of a table that has the component or bitset `id`. */
typedef uint64_t (*row_selector)(const store *st, const table *t, uint32_t id, size_t word);

/* The rows in a bitset, or all if `id` is one of the table's own components. */
static uint64_t select_members(const store *st, const table *t, uint32_t id, size_t word) {
    bool whole = id < st->layout->component_count && !st->components[id].info->sparse;
    return whole ? rows_in_word(t, word) : changes_settled_word(st, t, id, word);
}

static uint64_t select_uncompared(const store *st, const table *t, uint32_t id, size_t word) {
    return changes_uncompared_word(&st->components[id], t, word);
}

/* The rows that are only about to be marked, once they are compared. */
static uint64_t select_unmarked(const store *st, const table *t, uint32_t id, size_t word) {
    return changes_settled_word(st, t, id, word) & ~table_bits(t, id)[word];
}

/* Writes a set of entities, and returns whether it has any. */
static bool encode_set(encoder *e, const store *st, uint32_t id, row_selector select) {
    size_t start = e->out->count;
    size_t runs = 0;
    size_t first = 0; /* the last run is from here to `end` */
    size_t end = 0;
    size_t base = 0;
    encode_u32(e, 0);
    for (size_t i = 0; i < st->ordered.count; base += st->ordered.items[i++]->count) {
        const table *t = st->ordered.items[i];
        for (size_t word = 0; table_has(t, id) && word < words_for(t->count); word++) {
            for (uint64_t bits = select(st, t, id, word); bits != 0;) {
                size_t position = base + word * 64 + weft_lowest_bit(bits);
                if (runs == 0 || position != end) {
                    runs++;
                    first = position;
                    encode_u32(e, first);
                    encode_u32(e, 0);
                }
                uint64_t later = bits & (bits + (bits & (0 - bits))); /* the carry clears the lowest run of bits */
                end = position + weft_count_bits(bits ^ later);
                bits = later;
                encode_at(e, e->out->count - 4, end - first, 4);
            }
        }
    }
    encode_at(e, start, runs, 4);
    return runs != 0;
}

/* A prefab lists itself and its members. In the saves of release 1.0 its list is empty. */
static void encode_requirements(encoder *e, const component_info *info) {
    bool is_prefab = info->component->origin == WEFT_ORIGIN_PREFAB;
    const id_list *ids = is_prefab ? &info->members : &info->required;
    encode_u32(e, ids->count + (is_prefab ? 1 : 0));
    if (is_prefab) {
        encode_u32(e, info->id);
    }
    for (size_t i = 0; i < ids->count; i++) {
        encode_u32(e, ids->items[i]);
    }
}

static void encode_watchers(encoder *e, const store *st, const component_info *info, row_selector select) {
    encode_u32(e, info->change_ids.count);
    for (size_t i = 0; i < info->change_ids.count; i++) {
        encode_key(e, key_of_changes(&st->layout->ids.items[info->change_ids.items[i]]));
        encode_set(e, st, info->change_ids.items[i], select);
    }
}

static void encode_component(encoder *e, const store *st, const component_store *s) {
    size_t start = encode_open(e, "COMP");
    encode_key(e, key_of_component(s->info));
    encode_type_number(e, s->info->type);
    encode_requirements(e, s->info);
    encode_set(e, st, s->info->id, select_members);
    if (s->info->component->toggle) {
        encode_set(e, st, s->info->disabled_id, select_members);
    } else {
        encode_u32(e, 0);
    }
    encode_watchers(e, st, s->info, select_members);
    for (size_t i = 0; s->info->type && i < st->ordered.count; i++) {
        const table *t = st->ordered.items[i];
        if (!s->dense && table_has(t, s->info->id)) {
            encode_component_values(e, s, component_columns(s, t), NULL, t->count);
        }
        for (size_t word = 0; s->dense && table_has(t, s->info->id) && word < words_for(t->count); word++) {
            uint32_t rows[64];
            size_t count = component_rows(s, t, word, table_bits(t, s->info->id)[word], rows);
            encode_component_values(e, s, s->sparse.columns, rows, count);
        }
    }
    encode_close(e, start);
}

/* What the host wrote through a pointer is saved as the change that it will count as. But the host may yet put the old
 * value back, which is no change. So a further section holds the shadows of those values, if there are any. */
static void encode_uncompared(encoder *e, const store *st, const component_store *c) {
    size_t before = e->out->count;
    size_t start = encode_open(e, "COMP");
    encode_key(e, key_of_uncompared(c->info));
    encode_type_number(e, c->info->type);
    encode_u32(e, 0);
    if (!encode_set(e, st, c->info->id, select_uncompared)) {
        e->out->count = before;
        return;
    }
    encode_u32(e, 0);
    encode_watchers(e, st, c->info, select_unmarked);
    for (size_t i = 0; i < st->ordered.count; i++) {
        const table *t = st->ordered.items[i];
        for (size_t word = 0; table_has(t, c->info->id) && word < words_for(t->count); word++) {
            uint32_t rows[64];
            size_t count = component_rows(c, t, word, changes_uncompared_word(c, t, word), rows);
            encode_component_values(e, c, component_columns(c, t) + c->info->width, rows, count);
        }
    }
    encode_close(e, start);
}

/* ---- Singletons and events ---- */

static void encode_singleton(encoder *e, const singleton *c) {
    size_t start = encode_open(e, "CELL");
    encode_key(e, key_of_singleton(c->info));
    encode_type_number(e, singleton_state_type(c));
    encode_u32(e, c->present ? 1 : 0);
    encode_values(e, singleton_state_type(c), c->value, c->present ? 1 : 0);
    encode_close(e, start);
}

static void encode_event_queue(encoder *e, const event_queue *q) {
    span visible = event_queue_visible(q);
    size_t start = encode_open(e, "CHAN");
    encode_key(e, key_of_event_queue(q->info));
    encode_type_number(e, q->info->event->type);
    encode_u32(e, visible.count);
    encode_u32(e, visible.count - event_queue_recent(q).count);
    encode_u32(e, q->info->readers.count);
    for (size_t i = 0; i < q->info->readers.count; i++) {
        encode_key(e, key_of_reader(q->info->readers.items[i]));
        encode_u32(e, visible.count - event_reader_unread(&q->readers[i]));
    }
    encode_u32(e, visible.count + value_vec_count(&q->staged));
    encode_values(e, q->info->event->type, visible.items, visible.count);
    encode_values(e, q->info->event->type, q->staged.items, value_vec_count(&q->staged));
    encode_close(e, start);
}

/* A few saved bytes can stand for a large value, such as a bounded list that is nearly empty. A loader refuses by
 * default what unpacks to far more than its size, so such a save is padded until it passes. A load can take several
 * times the memory of the values, for their shadows and while tables grow. */
static void encode_padding(encoder *e) {
    enum { LOADING_OVERHEAD = 8 };
    uint64_t least = e->unpacked / (SAVE_MEMORY_RATIO / LOADING_OVERHEAD);
    uint64_t size = (uint64_t)e->out->count + SAVE_MEMORY_BASE;
    if (size < least) {
        size_t start = encode_open(e, "padd");
        unsigned char *room = encode_room(e, (size_t)(least - size));
        if (room) {
            memset(room, 0, (size_t)(least - size));
        }
        encode_close(e, start);
    }
}

/* A schema without links has no such section. A field's number counts only the saved fields. */
static void encode_links(encoder *e) {
    size_t before = e->out->count;
    size_t start = encode_open(e, "LINK");
    size_t count_at = e->out->count;
    size_t count = 0;
    encode_u32(e, 0);
    for (size_t i = 0; i < e->types.count; i++) {
        size_t number = 0;
        FOR_EACH_FIELD(field, e->types.items[i], WALK_STATE) {
            if (field->on_death != WEFT_ON_DEATH_KEEP) {
                encode_u32(e, i);
                encode_u32(e, number);
                encode_number(e, (uint64_t)field->on_death, 1);
                count++;
            }
            number++;
        }
    }
    encode_at(e, count_at, count, 4);
    encode_close(e, start);
    e->out->count = count != 0 ? e->out->count : before;
}

bool encode_state(memory *mem, save_bytes *out, const world_state *state, save_origin origin) {
    encoder e = {.mem = mem, .out = out};
    out->count = 0;
    encode_bytes(&e, SAVE_MAGIC, SAVE_MAGIC_SIZE);
    encode_u32(&e, SAVE_VERSION);
    encode_u32(&e, origin.game_version);
    encode_number(&e, 0, 8);
    encode_name_section(&e, "PROJ", origin.project);
    encode_types(&e, state);
    encode_entities(&e, &state->store);
    encode_links(&e);
    if (origin.subapp) {
        encode_name_section(&e, "SAPP", origin.subapp);
    }
    for (size_t id = 0; id < state->layout->store.component_count; id++) {
        encode_component(&e, &state->store, &state->store.components[id]);
    }
    for (size_t id = 0; id < state->layout->store.component_count; id++) {
        if (atomic_load(&state->store.components[id].exposed) != 0) {
            encode_uncompared(&e, &state->store, &state->store.components[id]);
        }
    }
    for (size_t i = 0; i < state->layout->singletons.count; i++) {
        encode_singleton(&e, &state->singletons[i]);
    }
    for (size_t i = 0; i < state->events.count; i++) {
        encode_event_queue(&e, &state->events.queues[i]);
    }
    if (state->templates) {
        save_bytes nested = {0};
        e.failed = !encode_state(mem, &nested, state->templates, origin) || e.failed;
        size_t start = encode_open(&e, "TMPL");
        encode_bytes(&e, nested.items, nested.count);
        encode_close(&e, start);
        ARRAY_FREE(mem, &nested);
    }
    encode_padding(&e);
    encode_at(&e, SAVE_LENGTH_AT, (uint64_t)out->count + SAVE_CHECKSUM_SIZE, 8);
    encode_u32(&e, e.failed ? 0 : save_checksum(out->items, out->count));
    encoder_free(&e);
    return !e.failed;
}
