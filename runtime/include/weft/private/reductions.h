/* Part of weft/contract.h: reductions and scratch memory. */
#ifndef WEFT_PRIVATE_REDUCTIONS_H
#define WEFT_PRIVATE_REDUCTIONS_H

#include "../../weft.h"

#include <string.h>

WEFT_BEGIN_C

typedef union weft_number {
    uint64_t u64;
    uint32_t u32;
    uint16_t u16;
    uint8_t u8;
    int64_t i64;
    int32_t i32;
    int16_t i16;
    int8_t i8;
    double f64;
    float f32;
} weft_number;

/* A value on its way into the number at `to`. */
typedef struct weft_contribution {
    void *to;
    weft_number value;
} weft_contribution;

/* One entry of a system's `reduce`. */
typedef struct weft_reduction {
    const char *path;              /* "Wound.taken" */
    const weft_resource *resource; /* NULL for a component, whose WEFT_ACCESS_STORE line comes just before */
    void (*fold)(const weft_contribution *items, size_t count);
    weft_number identity; /* folding it in changes nothing */
    size_t size;          /* of one number */
    size_t partial_count; /* the numbers in a small field of a resource, of which each job has a copy; or zero */
    size_t offset;        /* of that field */
    bool ordered;         /* it sums floats, so the order of contributions shows */
    bool observed;        /* the system also reaches the component or the resource in another way */
} weft_reduction;

/* Where one job's contributions go. runtime/src/commands/reducer.h says how they are folded. A loop over rows works on
 * a copy, whose cursor can stay in a register, and puts the cursor back at its end. */
typedef struct weft_reducer {
    struct weft_reducer *original;
    weft_contribution *cursor; /* in the batch that is being filled */
    weft_contribution *limit;
    void *resource; /* NULL while it is absent */
    void *partial;  /* the copy of a small field */
    bool watched;   /* the component's accessor must hear of each entity that gets one */
    bool direct;    /* the body itself folds each contribution into the component, and the batch stays empty */
} weft_reducer;

/* Takes the batch up to `cursor`, and returns the start of the next. */
weft_contribution *weft_reducer_drain(weft_reducer *original, const weft_contribution *cursor);
/* Reports the mistake of an index that is past the end. */
void weft_reducer_refuse_index(const weft_reducer *original, size_t index, size_t count);

/* Adds a contribution to the batch, and returns its value for the caller to fill in. */
WEFT_INLINE weft_number *weft_reducer_append(weft_reducer *reducer, void *to) {
    if (!WEFT_LIKELY(reducer->cursor != reducer->limit)) {
        reducer->cursor = weft_reducer_drain(reducer->original, reducer->cursor);
    }
    weft_contribution *item = reducer->cursor++;
    item->to = to;
    WEFT_PREFETCH(to);
    return &item->value;
}

/* Whether `a` takes the place of `b` as the lesser: it is a number, and either b is none or a is below it, as -0 is
 * below +0. */
WEFT_INLINE bool weft_is_lesser(double a, double b) {
    if (a < b || a > b) {
        return a < b;
    }
    uint64_t bits = 0;
    memcpy(&bits, &a, sizeof bits);
    bool is_number = bits << 1 <= UINT64_C(0xFFE0000000000000);
    return a <= b ? bits >> 63 != 0 : is_number;
}

/* `used` is set to zero before each run, and by generated code before each row. */
typedef struct weft_scratch_space {
    size_t used;
} weft_scratch_space;

WEFT_END_C

#endif
