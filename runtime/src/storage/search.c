#include "search.h"

void search_free(memory *mem, weft_query_state *search) {
    ARRAY_FREE(mem, &search->bindings);
    ARRAY_FREE(mem, &search->storages);
    ARRAY_FREE(mem, &search->sieve);
    FREE(mem, weft_query_state, search, 1);
}

bool search_add_test(memory *mem, weft_query_state *search, sieve_test test) {
    if (test.rule == SIEVE_AVOID) {
        search->avoid_mask |= (uint64_t)1 << (test.plane % 64);
    } else {
        search->needs = true;
    }
    return ARRAY_PUSH(mem, &search->sieve, test);
}

bool search_requires(const weft_query_state *search, const storage *s) {
    for (size_t i = 0; i < search->storages.count; i++) {
        weft_role role = search->query->terms[i].role;
        if (search->storages.items[i] == s && !role_is_optional(role) && role != WEFT_ROLE_WITHOUT) {
            return true;
        }
    }
    return false;
}

bool search_accepts(const weft_query_state *search, const table *t) {
    for (size_t i = 0; i < search->storages.count; i++) {
        const storage *s = search->storages.items[i];
        weft_role role = search->query->terms[i].role;
        bool placed = t->place[storage_id(s)] != 0;
        if (role == WEFT_ROLE_WITHOUT ? placed && !s->is_sparse : !placed && !role_is_optional(role)) {
            return false;
        }
    }
    return true;
}

/* The offset of the first bindings whose table does not come before `t`. */
static size_t search_position(const weft_query_state *search, const table *t) {
    size_t low = 0;
    size_t high = search->bindings.count / search->stride;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const table *other = bound_table(search->bindings.items + middle * search->stride);
        if (other == t) {
            return middle * search->stride;
        }
        if (table_compare(other, t->ids, t->id_count) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low * search->stride;
}

void search_admit(weft_query_state *search, const table *t) {
    size_t at = search_position(search, t);
    weft_binding *bindings = search->bindings.items + at;
    memmove(bindings + search->stride, bindings, (search->bindings.count - at) * sizeof *bindings);
    search->bindings.count += search->stride;
    search->revision++;
    bindings[0] = (weft_binding){t->columns, t};
    for (size_t i = 0; i < search->storages.count; i++) {
        const storage *s = search->storages.items[i];
        size_t first = s->is_sparse || s->width == 0 ? 0 : t->place[storage_id(s)];
        bindings[1 + i] = (weft_binding){first != 0 ? t->columns + first : s->sparse.columns, s};
    }
}

void search_prune(weft_query_state *search) {
    size_t kept = 0;
    for (size_t at = 0; at < search->bindings.count; at += search->stride) {
        const table *t = bound_table(search->bindings.items + at);
        if (t->id != 0 && search_accepts(search, t)) {
            memmove(search->bindings.items + kept, search->bindings.items + at, search->stride * sizeof(weft_binding));
            kept += search->stride;
        }
    }
    search->bindings.count = kept;
    search->revision++;
}

const weft_binding *search_bindings(const weft_query_state *search, const table *t) {
    return search_accepts(search, t) ? search->bindings.items + search_position(search, t) : NULL;
}

verdict search_weigh(const weft_query_state *search, const table *t) {
    verdict result = ROWS_ALL;
    for (size_t i = 0; i < search->sieve.count; i++) {
        const sieve_test *test = &search->sieve.items[i];
        size_t set = table_population(t, test->plane);
        size_t passing = test->rule == SIEVE_AVOID ? t->count - set : set;
        if (!test->pending && passing == 0) {
            return ROWS_NONE;
        }
        if (test->pending || passing != t->count) {
            result = ROWS_SOME;
        }
    }
    return result;
}

uint64_t search_sift(const weft_query_state *search, const table *t, size_t word) {
    uint64_t passing = rows_in_word(t, word);
    uint64_t any = 0;
    bool has_any = false;
    for (size_t i = 0; i < search->sieve.count; i++) {
        const sieve_test *test = &search->sieve.items[i];
        const uint64_t *bits = table_plane(t, test->plane);
        uint64_t set = bits ? bits[word] : 0;
        if (test->rule == SIEVE_ANY) {
            any |= set;
            has_any = true;
        } else {
            passing &= test->rule == SIEVE_NEED ? set : ~set;
        }
    }
    return has_any ? passing & any : passing;
}
