#include "canon.h"

static bool differs_from_shadow(const storage *s, spot at) {
    for (size_t part = 0; part < s->width; part++) {
        if (!values_equal(s->layout.shapes[part].type, spot_cell(s, at, part), spot_cell(s, at, s->width + part), 1)) {
            return true;
        }
    }
    return false;
}

uint64_t canon_plane_word(const store *st, const table *t, uint32_t id, size_t word) {
    const uint64_t *bits = table_plane(t, id);
    if (!bits) {
        return 0;
    }
    uint64_t set = bits[word];
    storage *s = st->ids.items[id].about;
    if (st->ids.items[id].kind >= ID_CHANGED && atomic_load_explicit(&s->exposed, memory_order_relaxed)) {
        for (uint64_t rest = rows_in_word(t, word) & ~set; rest != 0; rest &= rest - 1) {
            size_t row = word * 64 + weft_lowest_bit(rest);
            if (storage_in_row(s, t, row) && differs_from_shadow(s, storage_spot(s, t, row))) {
                set |= (uint64_t)1 << (row % 64);
            }
        }
    }
    return set;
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
