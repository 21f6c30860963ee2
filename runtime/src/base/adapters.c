/* Sources and adapters. Each is a step function that returns a pointer to the next item, so only those that make new
 * items copy anything. A sequence holds no pointer into itself, and may be moved until another is built on it. */
#include "sequence.h"

#include <string.h>

/* A type's alignment divides its size, so the size's lowest bit is always enough. */
static unsigned char *seq_room(weft_seq *seq) {
    size_t align = seq->item_size & (~seq->item_size + 1);
    return seq->room + ((0 - (uintptr_t)seq->room) & (align - 1));
}

static bool seq_fits_room(size_t item_size) {
    return item_size != 0 && item_size <= WEFT_SEQ_MAX_ITEM;
}

static size_t seq_item_size(const weft_seq *seq) {
    return seq ? seq->item_size : 0;
}

/* A stage that yields some of the items of `input`, as they are. */
static weft_seq seq_stage(const void *(*step)(weft_seq *seq), weft_seq *input, size_t item_size, bool sound) {
    bool refused = !seq_accepts(input, item_size, sound);
    return (weft_seq){.step = step, .inputs = {input}, .item_size = item_size, .refused = refused};
}

weft_status weft_seq_status(const weft_seq *seq) {
    return seq && !seq->refused ? WEFT_OK : WEFT_BAD_VALUE;
}

static const void *seq_step_items(weft_seq *seq) {
    if (seq->count == 0) {
        return NULL;
    }
    const char *item = seq->as.items;
    seq->as.items += seq->item_size;
    seq->count--;
    return item;
}

weft_seq weft_seq_of_items(const void *items, size_t count, size_t item_size) {
    bool refused = item_size == 0 || (count != 0 && !items);
    return (weft_seq){
        .step = seq_step_items, .item_size = item_size, .count = count, .refused = refused, .as.items = items};
}

static const void *seq_step_rows(weft_seq *seq) {
    void *row = seq_room(seq);
    return seq->as.rows.next(&seq->as.rows.cursor, row) ? row : NULL;
}

weft_seq weft_seq_of_rows(weft_cursor cursor, bool (*next)(weft_cursor *cursor, void *row), size_t row_size) {
    bool refused = !next || !seq_fits_room(row_size);
    return (weft_seq){.step = seq_step_rows, .item_size = row_size, .refused = refused, .as.rows = {cursor, next}};
}

static const void *seq_step_filter(weft_seq *seq) {
    const void *item = seq_draw(seq->inputs[0]);
    while (item && !seq->as.test(item, seq->user)) {
        item = seq_draw(seq->inputs[0]);
    }
    return item;
}

weft_seq weft_seq_filter(weft_seq *seq, size_t item_size, weft_seq_test test, void *user) {
    weft_seq stage = seq_stage(seq_step_filter, seq, item_size, test != NULL);
    stage.as.test = test;
    stage.user = user;
    return stage;
}

static const void *seq_step_map(weft_seq *seq) {
    const void *item = seq_draw(seq->inputs[0]);
    if (!item) {
        return NULL;
    }
    void *out = memset(seq_room(seq), 0, seq->item_size);
    seq->as.convert(item, out, seq->user);
    return out;
}

weft_seq weft_seq_map(weft_seq *seq, size_t item_size, size_t out_size,
                      void (*convert)(const void *item, void *out, void *user), void *user) {
    weft_seq stage = seq_stage(seq_step_map, seq, item_size, convert && seq_fits_room(out_size));
    stage.item_size = out_size;
    stage.as.convert = convert;
    stage.user = user;
    return stage;
}

static const void *seq_step_take(weft_seq *seq) {
    if (seq->count == 0) {
        return NULL;
    }
    seq->count--;
    return seq_draw(seq->inputs[0]);
}

weft_seq weft_seq_take(weft_seq *seq, size_t count) {
    weft_seq stage = seq_stage(seq_step_take, seq, seq_item_size(seq), true);
    stage.count = count;
    return stage;
}

static const void *seq_step_skip(weft_seq *seq) {
    const void *item = seq_draw(seq->inputs[0]);
    for (; item && seq->count != 0; seq->count--) {
        item = seq_draw(seq->inputs[0]);
    }
    return item;
}

weft_seq weft_seq_skip(weft_seq *seq, size_t count) {
    weft_seq stage = seq_stage(seq_step_skip, seq, seq_item_size(seq), true);
    stage.count = count;
    return stage;
}

/* `count` is the input that it has reached. */
static const void *seq_step_chain(weft_seq *seq) {
    const void *item = seq_draw(seq->inputs[seq->count]);
    if (!item && seq->count == 0 && !seq->inputs[0]->refused) {
        seq->count = 1;
        item = seq_draw(seq->inputs[1]);
    }
    return item;
}

weft_seq weft_seq_chain(weft_seq *first, weft_seq *second) {
    weft_seq stage = seq_stage(seq_step_chain, first, seq_item_size(second), weft_seq_status(second) == WEFT_OK);
    stage.inputs[1] = second;
    return stage;
}

static bool seq_pair_is_sound(weft_seq_pair pair) {
    for (size_t i = 0; i < 2; i++) {
        if (pair.offsets[i] > pair.size || pair.sizes[i] > pair.size - pair.offsets[i]) {
            return false;
        }
    }
    return seq_fits_room(pair.size);
}

static bool seq_set_member(weft_seq *seq, size_t member, const void *value) {
    if (value) {
        memcpy(seq_room(seq) + seq->as.pair.offsets[member], value, seq->as.pair.sizes[member]);
    }
    return value != NULL;
}

static const void *seq_step_zip(weft_seq *seq) {
    bool whole = seq_set_member(seq, 0, seq_draw(seq->inputs[0])) && seq_set_member(seq, 1, seq_draw(seq->inputs[1]));
    return whole ? seq_room(seq) : NULL;
}

weft_seq weft_seq_zip(weft_seq *first, weft_seq *second, weft_seq_pair pair) {
    bool sound = seq_accepts(second, pair.sizes[1], seq_pair_is_sound(pair));
    weft_seq stage = seq_stage(seq_step_zip, first, pair.sizes[0], sound);
    stage.inputs[1] = second;
    stage.item_size = pair.size;
    stage.as.pair = pair;
    return stage;
}

static const void *seq_step_enumerate(weft_seq *seq) {
    if (!seq_set_member(seq, 1, seq_draw(seq->inputs[0]))) {
        return NULL;
    }
    seq_set_member(seq, 0, &seq->count);
    seq->count++;
    return seq_room(seq);
}

weft_seq weft_seq_enumerate(weft_seq *seq, weft_seq_pair pair) {
    bool sound = seq_pair_is_sound(pair) && pair.sizes[0] == sizeof(size_t);
    weft_seq stage = seq_stage(seq_step_enumerate, seq, pair.sizes[1], sound);
    stage.item_size = pair.size;
    stage.as.pair = pair;
    return stage;
}
