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

static weft_seq seq_testing_stage(const void *(*step)(weft_seq *seq), weft_seq *input, size_t item_size,
                                  weft_seq_test test, void *user) {
    weft_seq stage = seq_stage(step, input, item_size, test != NULL);
    stage.as.test = test;
    stage.user = user;
    return stage;
}

static bool seq_accepts_buffer(weft_seq *seq, weft_seq_buffer buffer) {
    return seq_accepts(seq, buffer.item_size, buffer.items || buffer.capacity == 0);
}

static char *seq_buffer_item(weft_seq_buffer buffer, size_t index) {
    return (char *)buffer.items + index * buffer.item_size;
}

static bool seq_copy_out(const weft_seq *seq, const void *item, void *out) {
    if (item) {
        memmove(out, item, seq->item_size); /* an array may be collected into itself */
    }
    return item != NULL;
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
    return seq_testing_stage(seq_step_filter, seq, item_size, test, user);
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

/* Passes over `count` items, and returns the one after them. */
static const void *seq_nth(weft_seq *seq, size_t count) {
    const void *item = seq_next(seq);
    for (; item && count != 0; count--) {
        item = seq_next(seq);
    }
    return item;
}

static const void *seq_step_skip(weft_seq *seq) {
    size_t count = seq->count;
    seq->count = 0;
    return seq_nth(seq->inputs[0], count);
}

weft_seq weft_seq_skip(weft_seq *seq, size_t count) {
    weft_seq stage = seq_stage(seq_step_skip, seq, seq_item_size(seq), true);
    stage.count = count;
    return stage;
}

static const void *seq_step_take_while(weft_seq *seq) {
    const void *item = seq->reached ? NULL : seq_next(seq->inputs[0]);
    seq->reached = !item || !seq->as.test(item, seq->user);
    return seq->reached ? NULL : item;
}

weft_seq weft_seq_take_while(weft_seq *seq, size_t item_size, weft_seq_test test, void *user) {
    return seq_testing_stage(seq_step_take_while, seq, item_size, test, user);
}

static const void *seq_step_skip_while(weft_seq *seq) {
    bool reached = seq->reached;
    seq->reached = true;
    return reached ? seq_next(seq->inputs[0]) : seq_search(seq->inputs[0], seq->as.test, seq->user, false);
}

weft_seq weft_seq_skip_while(weft_seq *seq, size_t item_size, weft_seq_test test, void *user) {
    return seq_testing_stage(seq_step_skip_while, seq, item_size, test, user);
}

static const void *seq_step_stride(weft_seq *seq) {
    size_t between = seq->reached ? seq->count - 1 : 0;
    seq->reached = true;
    return seq_nth(seq->inputs[0], between);
}

weft_seq weft_seq_step_by(weft_seq *seq, size_t step) {
    weft_seq stage = seq_stage(seq_step_stride, seq, seq_item_size(seq), step != 0);
    stage.count = step;
    return stage;
}

static const void *seq_step_inspect(weft_seq *seq) {
    const void *item = seq_next(seq->inputs[0]);
    if (item) {
        seq->as.look(item, seq->user);
    }
    return item;
}

weft_seq weft_seq_inspect(weft_seq *seq, size_t item_size, void (*look)(const void *item, void *user), void *user) {
    weft_seq stage = seq_stage(seq_step_inspect, seq, item_size, look != NULL);
    stage.as.look = look;
    stage.user = user;
    return stage;
}

static const void *seq_step_reverse(weft_seq *seq) {
    if (!seq->reached) {
        seq->reached = true;
        seq->count = weft_seq_collect(seq->inputs[0], seq->as.buffer);
        seq->refused |= seq->count == seq->as.buffer.capacity && seq_next(seq->inputs[0]);
        seq->refused |= seq->inputs[0]->refused;
    }
    return seq->count != 0 ? seq_buffer_item(seq->as.buffer, --seq->count) : NULL;
}

weft_seq weft_seq_reverse(weft_seq *seq, weft_seq_buffer buffer) {
    weft_seq stage = seq_stage(seq_step_reverse, seq, buffer.item_size, seq_accepts_buffer(seq, buffer));
    stage.as.buffer = buffer;
    return stage;
}

static const void *seq_step_slide(weft_seq *seq) {
    weft_seq_buffer window = seq->as.buffer;
    if (!seq->reached) {
        seq->reached = weft_seq_collect(seq->inputs[0], window) == window.capacity;
        return seq->reached ? window.items : NULL;
    }
    const void *item = seq_next(seq->inputs[0]);
    if (!item) {
        return NULL;
    }
    memmove(window.items, seq_buffer_item(window, 1), seq->item_size - window.item_size);
    seq_copy_out(seq->inputs[0], item, seq_buffer_item(window, window.capacity - 1));
    return window.items;
}

weft_seq weft_seq_slide(weft_seq *seq, weft_seq_buffer window) {
    weft_seq stage = seq_stage(seq_step_slide, seq, window.item_size, window.items && window.capacity != 0);
    stage.item_size = window.capacity * window.item_size;
    stage.as.buffer = window;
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

static bool seq_extreme(weft_seq *seq, size_t item_size, weft_seq_compare compare, void *user, void *out, bool least) {
    if (!seq_accepts(seq, item_size, compare && out) || !seq_copy_out(seq, seq_next(seq), out)) {
        return false;
    }
    for (const void *item = seq_next(seq); item; item = seq_next(seq)) {
        if ((least ? compare(item, out, user) : compare(out, item, user)) < 0) {
            seq_copy_out(seq, item, out);
        }
    }
    return !seq->refused;
}

bool weft_seq_min_by(weft_seq *seq, size_t item_size, weft_seq_compare compare, void *user, void *out) {
    return seq_extreme(seq, item_size, compare, user, out, true);
}

bool weft_seq_max_by(weft_seq *seq, size_t item_size, weft_seq_compare compare, void *user, void *out) {
    return seq_extreme(seq, item_size, compare, user, out, false);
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
    if (!seq_accepts_buffer(seq, into)) {
        return 0;
    }
    size_t count = 0;
    while (count < into.capacity && seq_copy_out(seq, seq_next(seq), seq_buffer_item(into, count))) {
        count++;
    }
    return seq->refused ? 0 : count;
}

weft_status weft_seq_partition(weft_seq *seq, weft_seq_test test, void *user, weft_seq_buffer passed,
                               size_t *passed_count, weft_seq_buffer failed, size_t *failed_count) {
    size_t counts[2] = {0, 0};
    const weft_seq_buffer buffers[2] = {passed, failed};
    bool valid = seq_accepts_buffer(seq, passed) && seq_accepts_buffer(seq, failed) &&
                 seq_accepts(seq, passed.item_size, test && passed_count && failed_count);
    const void *item = valid ? seq_next(seq) : NULL;
    for (; item; item = seq_next(seq)) {
        size_t side = test(item, user) ? 0 : 1;
        if (counts[side] == buffers[side].capacity) {
            break;
        }
        seq_copy_out(seq, item, seq_buffer_item(buffers[side], counts[side]++));
    }
    weft_status status = item ? WEFT_NO_MEMORY : weft_seq_status(seq);
    if (passed_count) {
        *passed_count = status == WEFT_OK ? counts[0] : 0;
    }
    if (failed_count) {
        *failed_count = status == WEFT_OK ? counts[1] : 0;
    }
    return status;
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
        int64_t value = key(seq_buffer_item(into, i), user);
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
