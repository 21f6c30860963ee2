/* Lazy sequences. A source or an adapter is a step function that returns a pointer to the next item, so only those that
 * make new items copy anything. A sequence holds no pointer into itself, and may be moved until another is built on it.
 * Misuse sets `refused`, which spreads to the sequences built on that one as they reach their end. */
#include "weft/adapters.h"

#include "sort.h"

#include <string.h>

/* Refuses `seq` unless its items have that size and the caller's other arguments are `valid`. */
static bool seq_accepts(weft_seq *seq, size_t item_size, bool valid) {
    if (seq && (!valid || seq->item_size != item_size)) {
        seq->refused = true;
    }
    return seq && !seq->refused;
}

/* The next item, which lasts until the following call; NULL at the end. */
static inline const void *seq_next(weft_seq *seq) {
    if (seq->refused || seq->stepping || !seq->step) { /* `s = weft_seq_take(&s, 1)` is its own input */
        seq->refused = true;
        return NULL;
    }
    seq->stepping = true;
    const void *item = seq->step(seq);
    seq->stepping = false;
    for (size_t i = 0; !item && i < LENGTH_OF(seq->inputs); i++) {
        seq->refused |= seq->inputs[i] && seq->inputs[i]->refused;
    }
    return seq->refused ? NULL : item;
}

/* The next item for which `test` gives `answer`. */
static inline const void *seq_search(weft_seq *seq, weft_seq_test test, void *user, bool answer) {
    const void *item = seq_next(seq);
    while (item && test(item, user) != answer) {
        item = seq_next(seq);
    }
    return item;
}

/* Where a sequence puts an item that it makes. A type's alignment divides its size, so the size's lowest bit serves. */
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
static weft_seq seq_stage(const void *(*step)(weft_seq *seq), weft_seq *input, size_t item_size, bool valid) {
    bool refused = !seq_accepts(input, item_size, valid);
    return (weft_seq){.step = step, .inputs = {input}, .item_size = item_size, .refused = refused};
}

weft_status weft_seq_status(const weft_seq *seq) {
    return seq && !seq->refused ? WEFT_OK : WEFT_BAD_VALUE;
}

/* ---- Sources and adapters ---- */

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
    return seq_search(seq->inputs[0], seq->as.test, seq->user, true);
}

weft_seq weft_seq_filter(weft_seq *seq, size_t item_size, weft_seq_test test, void *user) {
    weft_seq stage = seq_stage(seq_step_filter, seq, item_size, test != NULL);
    stage.as.test = test;
    stage.user = user;
    return stage;
}

static const void *seq_step_map(weft_seq *seq) {
    const void *item = seq_next(seq->inputs[0]);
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
    return seq_next(seq->inputs[0]);
}

weft_seq weft_seq_take(weft_seq *seq, size_t count) {
    weft_seq stage = seq_stage(seq_step_take, seq, seq_item_size(seq), true);
    stage.count = count;
    return stage;
}

static const void *seq_step_skip(weft_seq *seq) {
    const void *item = seq_next(seq->inputs[0]);
    for (; item && seq->count != 0; seq->count--) {
        item = seq_next(seq->inputs[0]);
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
    const void *item = seq_next(seq->inputs[seq->count]);
    if (!item && seq->count == 0 && !seq->inputs[0]->refused) {
        seq->count = 1;
        item = seq_next(seq->inputs[1]);
    }
    return item;
}

weft_seq weft_seq_chain(weft_seq *first, weft_seq *second) {
    weft_seq stage = seq_stage(seq_step_chain, first, seq_item_size(second), weft_seq_status(second) == WEFT_OK);
    stage.inputs[1] = second;
    return stage;
}

static bool seq_pair_is_valid(weft_seq_pair pair) {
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
    bool whole = seq_set_member(seq, 0, seq_next(seq->inputs[0])) && seq_set_member(seq, 1, seq_next(seq->inputs[1]));
    return whole ? seq_room(seq) : NULL;
}

weft_seq weft_seq_zip(weft_seq *first, weft_seq *second, weft_seq_pair pair) {
    bool valid = seq_accepts(second, pair.sizes[1], seq_pair_is_valid(pair));
    weft_seq stage = seq_stage(seq_step_zip, first, pair.sizes[0], valid);
    stage.inputs[1] = second;
    stage.item_size = pair.size;
    stage.as.pair = pair;
    return stage;
}

static const void *seq_step_enumerate(weft_seq *seq) {
    if (!seq_set_member(seq, 1, seq_next(seq->inputs[0]))) {
        return NULL;
    }
    seq_set_member(seq, 0, &seq->count);
    seq->count++;
    return seq_room(seq);
}

weft_seq weft_seq_enumerate(weft_seq *seq, weft_seq_pair pair) {
    bool valid = seq_pair_is_valid(pair) && pair.sizes[0] == sizeof(size_t);
    weft_seq stage = seq_stage(seq_step_enumerate, seq, pair.sizes[1], valid);
    stage.item_size = pair.size;
    stage.as.pair = pair;
    return stage;
}

/* ---- Terminals. Each checks its arguments before it takes any item. ---- */

static bool seq_copy_out(const weft_seq *seq, const void *item, void *out) {
    if (item) {
        memmove(out, item, seq->item_size); /* an array may be collected into itself */
    }
    return item != NULL;
}

bool weft_seq_next(weft_seq *seq, size_t item_size, void *out) {
    return seq_accepts(seq, item_size, out != NULL) && seq_copy_out(seq, seq_next(seq), out);
}

bool weft_seq_find(weft_seq *seq, size_t item_size, weft_seq_test test, void *user, void *out) {
    return seq_accepts(seq, item_size, test && out) && seq_copy_out(seq, seq_search(seq, test, user, true), out);
}

size_t weft_seq_count(weft_seq *seq) {
    size_t count = 0;
    while (seq && seq_next(seq)) {
        count++;
    }
    return weft_seq_status(seq) == WEFT_OK ? count : 0;
}

bool weft_seq_any(weft_seq *seq, size_t item_size, weft_seq_test test, void *user) {
    return seq_accepts(seq, item_size, test != NULL) && seq_search(seq, test, user, true);
}

bool weft_seq_all(weft_seq *seq, size_t item_size, weft_seq_test test, void *user) {
    return seq_accepts(seq, item_size, test != NULL) && !seq_search(seq, test, user, false) && !seq->refused;
}

bool weft_seq_none(weft_seq *seq, size_t item_size, weft_seq_test test, void *user) {
    return !weft_seq_any(seq, item_size, test, user) && weft_seq_status(seq) == WEFT_OK;
}

weft_status weft_seq_fold(weft_seq *seq, size_t item_size, void (*add)(const void *item, void *total), void *total) {
    if (seq_accepts(seq, item_size, add != NULL)) {
        for (const void *item = seq_next(seq); item; item = seq_next(seq)) {
            add(item, total);
        }
    }
    return weft_seq_status(seq);
}

size_t weft_seq_collect(weft_seq *seq, weft_seq_buffer into) {
    if (!seq_accepts(seq, into.item_size, into.items || into.capacity == 0)) {
        return 0;
    }
    size_t count = 0;
    while (count < into.capacity && seq_copy_out(seq, seq_next(seq), (char *)into.items + count * into.item_size)) {
        count++;
    }
    return seq->refused ? 0 : count;
}

weft_status weft_seq_sort_by(weft_seq *seq, weft_seq_buffer into,
                             int (*compare)(const void *a, const void *b, void *user), void *user, size_t *count) {
    if (count) {
        *count = 0;
    }
    if (!seq_accepts(seq, into.item_size, compare && count)) {
        return WEFT_BAD_VALUE;
    }
    size_t collected = weft_seq_collect(seq, into);
    if (collected == into.capacity && seq_next(seq)) {
        return WEFT_NO_MEMORY;
    }
    if (seq->refused) {
        return WEFT_BAD_VALUE;
    }
    sort_stably(into.items, collected, into.item_size, compare, user);
    *count = collected;
    return WEFT_OK;
}

typedef struct seq_key_function {
    int64_t (*key)(const void *item, void *user);
    void *user;
} seq_key_function;

static int seq_compare_keys(const void *a, const void *b, void *user) {
    const seq_key_function *by = user;
    int64_t a_key = by->key(a, by->user);
    return a_key < by->key(b, by->user) ? -1 : 0;
}

/* Sorting by key makes each group a run of items, and one pass then finds the runs. */
weft_status weft_seq_group_by(weft_seq *seq, weft_seq_buffer into, int64_t (*key)(const void *item, void *user),
                              void *user, weft_seq_group *groups, size_t group_capacity, size_t *group_count) {
    if (group_count) {
        *group_count = 0;
    }
    if (!seq_accepts(seq, into.item_size, key && group_count && (groups || group_capacity == 0))) {
        return WEFT_BAD_VALUE;
    }
    seq_key_function by = {key, user};
    size_t count = 0;
    weft_status status = weft_seq_sort_by(seq, into, seq_compare_keys, &by, &count);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t value = key((const char *)into.items + i * into.item_size, user);
        if (found == 0 || groups[found - 1].key != value) {
            if (found == group_capacity) {
                return WEFT_NO_MEMORY;
            }
            groups[found++] = (weft_seq_group){value, i, 0};
        }
        groups[found - 1].count++;
    }
    *group_count = found;
    return status;
}
