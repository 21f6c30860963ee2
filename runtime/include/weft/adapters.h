/* Lazy sequences over query rows, events and arrays. Nothing here allocates.
 *
 *     weft_seq rows = game_units_rows(world);
 *     weft_seq hurt = weft_seq_filter(&rows, sizeof(game_units_row), is_hurt, NULL);
 *     size_t count = weft_seq_count(&hurt);
 *
 * An adapter borrows its input and uses it up, so each stage needs a variable of its own. Every call that shows items
 * to your code takes the size that you expect. A wrong size or a missing argument refuses the sequence: it yields
 * nothing more, nor does any built on it, and weft_seq_status says so. */
#ifndef WEFT_ADAPTERS_H
#define WEFT_ADAPTERS_H

#include "contract.h"

/* The most bytes in a query's row, or in an item that map, zip or enumerate makes. An array's items have no limit. */
#define WEFT_SEQ_MAX_ITEM 512

WEFT_BEGIN_C

/* Whether an item passes. */
typedef bool (*weft_seq_test)(const void *item, void *user);

/* Negative if `a` goes before `b`. */
typedef int (*weft_seq_compare)(const void *a, const void *b, void *user);

/* Where the two members of a struct of yours lie. WEFT_SEQ_ZIP and WEFT_SEQ_ENUMERATE work it out. */
typedef struct weft_seq_pair {
    size_t size;
    size_t offsets[2];
    size_t sizes[2];
} weft_seq_pair;

/* An array of yours, for an adapter or a terminal to fill from its start. */
typedef struct weft_seq_buffer {
    void *items;
    size_t capacity;
    size_t item_size;
} weft_seq_buffer;

/* A buffer of `capacity` items, sized by the pointer's type. */
#define WEFT_SEQ_INTO(items, capacity) weft_seq_buffer_of(items, capacity, sizeof *(items))

/* Private: what WEFT_SEQ_INTO calls. */
WEFT_INLINE weft_seq_buffer weft_seq_buffer_of(void *items, size_t capacity, size_t item_size) {
    weft_seq_buffer buffer = {items, capacity, item_size};
    return buffer;
}

/* A sequence and the place reached in it. Its members are private. */
typedef struct weft_seq {
    const void *(*step)(struct weft_seq *seq);
    struct weft_seq *inputs[2];
    size_t item_size;
    size_t count; /* items left, still to skip, or numbered so far */
    bool reached; /* the end of take_while, the start of skip_while, or any other adapter's first item */
    bool refused;
    bool stepping;
    void *user;
    union {
        const char *items;
        struct {
            weft_cursor cursor;
            bool (*next)(weft_cursor *cursor, void *row);
        } rows;
        weft_seq_test test;
        void (*convert)(const void *item, void *out, void *user);
        weft_seq_pair pair;
        void (*look)(const void *item, void *user);
        weft_seq_buffer buffer;
    } as;
    unsigned char room[2 * WEFT_SEQ_MAX_ITEM]; /* twice over, so that an item of any alignment fits somewhere in it */
} weft_seq;

/* WEFT_BAD_VALUE once a sequence has been refused. */
weft_status weft_seq_status(const weft_seq *seq);

/* ---- Sources ---- */

/* The items of an array, borrowed. */
weft_seq weft_seq_of_items(const void *items, size_t count, size_t item_size);

/* The same, sized by the pointer's type: WEFT_SEQ_OF(ctx->events.hit.items, ctx->events.hit.count). */
#define WEFT_SEQ_OF(items, count) weft_seq_of_items(items, count, sizeof *(items))

/* Private: what the generated <query>_rows calls. */
weft_seq weft_seq_of_rows(weft_cursor cursor, bool (*next)(weft_cursor *cursor, void *row), size_t row_size);

/* ---- Adapters ---- */

/* The items that pass. */
weft_seq weft_seq_filter(weft_seq *seq, size_t item_size, weft_seq_test test, void *user);

/* What `convert` writes to `out`, which is `out_size` bytes of zeros, for each item. */
weft_seq weft_seq_map(weft_seq *seq, size_t item_size, size_t out_size,
                      void (*convert)(const void *item, void *out, void *user), void *user);

/* At most the first `count` items. The rest stay in `seq`. */
weft_seq weft_seq_take(weft_seq *seq, size_t count);

/* All but the first `count` items. */
weft_seq weft_seq_skip(weft_seq *seq, size_t count);

/* The items before the first that fails. That one is used up, and the rest stay in `seq`. */
weft_seq weft_seq_take_while(weft_seq *seq, size_t item_size, weft_seq_test test, void *user);

/* The first item that fails, and all after it. */
weft_seq weft_seq_skip_while(weft_seq *seq, size_t item_size, weft_seq_test test, void *user);

/* The first item, and then one in every `step`, which is not zero. */
weft_seq weft_seq_step_by(weft_seq *seq, size_t step);

/* The same items. `look` sees each as it goes by. */
weft_seq weft_seq_inspect(weft_seq *seq, size_t item_size, void (*look)(const void *item, void *user), void *user);

/* The items from last to first. They wait in `buffer`, and the sequence is refused if they do not all fit. */
weft_seq weft_seq_reverse(weft_seq *seq, weft_seq_buffer buffer);

/* Each run of as many neighbouring items as `window` holds, as one item that is an array of them. */
weft_seq weft_seq_slide(weft_seq *seq, weft_seq_buffer window);

/* One sequence, then another with items of the same size. */
weft_seq weft_seq_chain(weft_seq *first, weft_seq *second);

/* An item of each sequence, copied into a `Pair`, your struct with members `first` and `second`, until either ends. */
#define WEFT_SEQ_ZIP(a, b, Pair) weft_seq_zip(a, b, WEFT_SEQ_PAIR(Pair, first, second))

/* Each item and its number from 0, copied into a `Numbered`, your struct with members `size_t index` and `item`. */
#define WEFT_SEQ_ENUMERATE(seq, Numbered) weft_seq_enumerate(seq, WEFT_SEQ_PAIR(Numbered, index, item))

/* The function behind WEFT_SEQ_ZIP, for structs whose members have other names. */
weft_seq weft_seq_zip(weft_seq *first, weft_seq *second, weft_seq_pair pair);
/* The function behind WEFT_SEQ_ENUMERATE, likewise. */
weft_seq weft_seq_enumerate(weft_seq *seq, weft_seq_pair pair);

/* Describes members `a` and `b` of a struct. */
#define WEFT_SEQ_PAIR(Type, a, b)                                                                                      \
    weft_seq_pair_of(sizeof(Type), offsetof(Type, a), sizeof(((Type *)0)->a), offsetof(Type, b), sizeof(((Type *)0)->b))

/* Private: what WEFT_SEQ_PAIR calls. */
WEFT_INLINE weft_seq_pair weft_seq_pair_of(size_t size, size_t a_at, size_t a_size, size_t b_at, size_t b_size) {
    weft_seq_pair pair = {size, {a_at, b_at}, {a_size, b_size}};
    return pair;
}

/* ---- Terminals. On a refused sequence, each gives false, zero or WEFT_BAD_VALUE. ---- */

/* Copies the next item to `out`; false at the end. */
bool weft_seq_next(weft_seq *seq, size_t item_size, void *out);

/* Copies the next item that passes to `out`; false if there is none. */
bool weft_seq_find(weft_seq *seq, size_t item_size, weft_seq_test test, void *user, void *out);

/* How many items were left. */
size_t weft_seq_count(weft_seq *seq);

/* Whether some item passes. It stops once it knows. */
bool weft_seq_any(weft_seq *seq, size_t item_size, weft_seq_test test, void *user);
/* Whether every item passes, as is so with none. It stops once it knows. */
bool weft_seq_all(weft_seq *seq, size_t item_size, weft_seq_test test, void *user);
/* Whether no item passes. It stops once it knows. */
bool weft_seq_none(weft_seq *seq, size_t item_size, weft_seq_test test, void *user);

/* Copies the least item to `out`, and of equal ones the first; false if there is none. */
bool weft_seq_min_by(weft_seq *seq, size_t item_size, weft_seq_compare compare, void *user, void *out);
/* The same for the greatest. */
bool weft_seq_max_by(weft_seq *seq, size_t item_size, weft_seq_compare compare, void *user, void *out);

/* Calls `add` with each item and your `total`. */
weft_status weft_seq_fold(weft_seq *seq, size_t item_size, void (*add)(const void *item, void *total), void *total);

/* Copies items until the buffer is full, and returns how many. The rest stay in `seq`. */
size_t weft_seq_collect(weft_seq *seq, weft_seq_buffer into);

/* Collects the items that pass in one buffer and the others in another, in order, and counts both.
 * WEFT_NO_MEMORY, with counts of zero, if they do not all fit. */
weft_status weft_seq_partition(weft_seq *seq, weft_seq_test test, void *user, weft_seq_buffer passed,
                               size_t *passed_count, weft_seq_buffer failed, size_t *failed_count);

/* Collects every item and sorts them; equal ones keep their order. `compare` is negative if `a` goes before `b`.
 * WEFT_NO_MEMORY, with a `count` of zero, if they do not all fit. */
weft_status weft_seq_sort_by(weft_seq *seq, weft_seq_buffer into,
                             int (*compare)(const void *a, const void *b, void *user), void *user, size_t *count);

/* The items with one key: `count` of them, from index `first` of the buffer. */
typedef struct weft_seq_group {
    int64_t key;
    size_t first;
    size_t count;
} weft_seq_group;

/* Collects every item, sorts them by key as sort_by does, and lists the groups. `key` may see an item many times.
 * WEFT_NO_MEMORY, with a `group_count` of zero, if the items or the groups do not all fit. */
weft_status weft_seq_group_by(weft_seq *seq, weft_seq_buffer into, int64_t (*key)(const void *item, void *user),
                              void *user, weft_seq_group *groups, size_t group_capacity, size_t *group_count);

WEFT_END_C

#endif
