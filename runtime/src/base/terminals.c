/* The calls that draw items from a sequence. Each checks its arguments before it draws any. */
#include "sequence.h"
#include "sort.h"

#include <string.h>

static bool seq_copy_out(const weft_seq *seq, const void *item, void *out) {
    if (item) {
        memmove(out, item, seq->item_size); /* an array may be collected into itself */
    }
    return item != NULL;
}

/* The next item for which `test` gives `answer`. */
static const void *seq_search(weft_seq *seq, size_t item_size, weft_seq_test test, void *user, bool answer) {
    if (!seq_accepts(seq, item_size, test != NULL)) {
        return NULL;
    }
    const void *item = seq_draw(seq);
    while (item && test(item, user) != answer) {
        item = seq_draw(seq);
    }
    return item;
}

bool weft_seq_next(weft_seq *seq, size_t item_size, void *out) {
    return seq_accepts(seq, item_size, out != NULL) && seq_copy_out(seq, seq_draw(seq), out);
}

bool weft_seq_find(weft_seq *seq, size_t item_size, weft_seq_test test, void *user, void *out) {
    return seq_accepts(seq, item_size, out != NULL) &&
           seq_copy_out(seq, seq_search(seq, item_size, test, user, true), out);
}

size_t weft_seq_count(weft_seq *seq) {
    size_t count = 0;
    while (seq && seq_draw(seq)) {
        count++;
    }
    return weft_seq_status(seq) == WEFT_OK ? count : 0;
}

bool weft_seq_any(weft_seq *seq, size_t item_size, weft_seq_test test, void *user) {
    return seq_search(seq, item_size, test, user, true) != NULL;
}

bool weft_seq_all(weft_seq *seq, size_t item_size, weft_seq_test test, void *user) {
    return !seq_search(seq, item_size, test, user, false) && weft_seq_status(seq) == WEFT_OK;
}

bool weft_seq_none(weft_seq *seq, size_t item_size, weft_seq_test test, void *user) {
    return !weft_seq_any(seq, item_size, test, user) && weft_seq_status(seq) == WEFT_OK;
}

weft_status weft_seq_fold(weft_seq *seq, size_t item_size, void (*add)(const void *item, void *total), void *total) {
    if (seq_accepts(seq, item_size, add != NULL)) {
        for (const void *item = seq_draw(seq); item; item = seq_draw(seq)) {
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
    while (count < into.capacity && seq_copy_out(seq, seq_draw(seq), (char *)into.items + count * into.item_size)) {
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
    if (collected == into.capacity && seq_draw(seq)) {
        return WEFT_NO_MEMORY;
    }
    if (seq->refused) {
        return WEFT_BAD_VALUE;
    }
    sort_stably(into.items, collected, into.item_size, compare, user);
    *count = collected;
    return WEFT_OK;
}

typedef struct seq_keying {
    int64_t (*key)(const void *item, void *user);
    void *user;
} seq_keying;

static int seq_compare_keys(const void *a, const void *b, void *user) {
    const seq_keying *by = user;
    int64_t a_key = by->key(a, by->user);
    return a_key < by->key(b, by->user) ? -1 : 0;
}

weft_status weft_seq_group_by(weft_seq *seq, weft_seq_buffer into, int64_t (*key)(const void *item, void *user),
                              void *user, weft_seq_group *groups, size_t group_capacity, size_t *group_count) {
    if (group_count) {
        *group_count = 0;
    }
    if (!seq_accepts(seq, into.item_size, key && group_count && (groups || group_capacity == 0))) {
        return WEFT_BAD_VALUE;
    }
    seq_keying by = {key, user};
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
