#include "canon.h"

static bool differs_from_shadow(const storage *s, spot at) {
    for (size_t part = 0; part < s->width; part++) {
        if (!values_equal(s->layout.shapes[part].type, spot_cell(s, at, part), spot_cell(s, at, s->width + part), 1)) {
            return true;
        }
    }
    return false;
}

static bool awaits_comparison(const store *st, uint32_t id) {
    const id_meaning *meaning = &st->ids.items[id];
    return meaning->kind >= ID_CHANGED && atomic_load_explicit(&meaning->about->exposed, memory_order_relaxed);
}

bool canon_plane_bit(const store *st, const table *t, uint32_t id, size_t row) {
    const storage *s = st->ids.items[id].about;
    return table_bit(t, id, row) ||
           (awaits_comparison(st, id) && storage_in_row(s, t, row) && differs_from_shadow(s, storage_spot(s, t, row)));
}

uint64_t canon_plane_word(const store *st, const table *t, uint32_t id, size_t word) {
    const uint64_t *bits = table_plane(t, id);
    uint64_t set = bits ? bits[word] : 0;
    uint64_t doubtful = bits && awaits_comparison(st, id) ? rows_in_word(t, word) & ~set : 0;
    for (; doubtful != 0; doubtful &= doubtful - 1) {
        unsigned bit = weft_lowest_bit(doubtful);
        set |= (uint64_t)canon_plane_bit(st, t, id, word * 64 + bit) << bit;
    }
    return set;
}

static bool looks_at_transient(const weft_condition *condition) {
    const weft_type *type = condition->resource->type;
    size_t offset = condition->offset;
    for (size_t f = 0; type != condition->type && f < type->field_count;) {
        const weft_field *field = &type->fields[f++];
        if (offset >= field->offset && offset - field->offset < field->type->size) {
            if (field->transient) {
                return true;
            }
            offset -= field->offset;
            type = field->type;
            f = 0;
        }
    }
    return false;
}

bool canon_cell_counts(const weft_world *world, const cell *c) {
    for (size_t i = 0; c->kind == CELL_CHANGE && i < world->scheduler.units.count; i++) {
        const unit *u = &world->scheduler.units.items[i];
        for (size_t k = 0; k < u->triggers.count; k++) {
            if (u->triggers.items[k].before == c) {
                return !looks_at_transient(u->triggers.items[k].condition);
            }
        }
    }
    return true;
}

span canon_recent(const channel *ch) {
    return channel_since(ch, ch->kind == WEFT_ACCESS_READ_EVENT ? ch->recent : channel_end(ch));
}

span canon_visible(const channel *ch) {
    span visible = canon_recent(ch);
    for (size_t i = 0; i < ch->readers.count; i++) {
        span unread = channel_since(ch, ch->readers.items[i]->next);
        visible = unread.count > visible.count ? unread : visible;
    }
    return visible;
}
