#include "numbers.h"

#include "weft/inspect.h"

#include <math.h>

#define SIGN_BIT ((uint64_t)1 << 63)

/* ---- Numbers of any type, widened to 64 bits: an integer by its sign, and a float to a double ---- */

static uint64_t widened(const weft_type *type, const void *number) {
    bool is_signed = type->kind == WEFT_KIND_SIGNED;
    switch (type->size) {
    case 1:
        return is_signed ? (uint64_t) * (const int8_t *)number : *(const uint8_t *)number;
    case 2:
        return is_signed ? (uint64_t) * (const int16_t *)number : *(const uint16_t *)number;
    case 4:
        return type->kind == WEFT_KIND_FLOAT ? bits_of_double((double)*(const float *)number)
               : is_signed                   ? (uint64_t) * (const int32_t *)number
                                             : *(const uint32_t *)number;
    default:
        return type->kind == WEFT_KIND_FLOAT ? bits_of_double(*(const double *)number) : *(const uint64_t *)number;
    }
}

static void store_narrowed(const weft_type *type, void *number, uint64_t wide) {
    if (type->kind == WEFT_KIND_FLOAT && type->size == sizeof(float)) {
        *(float *)number = (float)double_of_bits(wide);
    } else if (type->size == 1) {
        *(uint8_t *)number = (uint8_t)wide;
    } else if (type->size == 2) {
        *(uint16_t *)number = (uint16_t)wide;
    } else if (type->size == 4) {
        *(uint32_t *)number = (uint32_t)wide;
    } else {
        memcpy(number, &wide, sizeof wide);
    }
}

void numbers_read(double *out, const weft_type *type, const char *first, size_t stride, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t wide = widened(type, first + i * stride);
        out[i] = type->kind == WEFT_KIND_FLOAT    ? double_of_bits(wide)
                 : type->kind == WEFT_KIND_SIGNED ? (double)(int64_t)wide
                                                  : (double)wide;
    }
}

/* ---- Shares ---- */

/* Maps wide numbers to words that have the same order as signed integers, with -0 below +0. It is its own inverse. */
static uint64_t in_signed_order(const weft_type *type, uint64_t wide) {
    if (type->kind == WEFT_KIND_FLOAT) {
        return wide & SIGN_BIT ? wide ^ ~SIGN_BIT : wide;
    }
    return type->kind == WEFT_KIND_UNSIGNED ? wide ^ SIGN_BIT : wide;
}

/* A NaN gets the least key, as nothing at all does. */
static uint64_t key_of_number(const weft_type *type, weft_operator op, uint64_t wide) {
    if (type->kind == WEFT_KIND_FLOAT && isnan(double_of_bits(wide))) {
        return SIGN_BIT;
    }
    return op == WEFT_OPERATOR_MIN ? ~in_signed_order(type, wide) : in_signed_order(type, wide);
}

/* The number that any contribution replaces, or for a sum, that changes none. */
static uint64_t identity_of(const weft_type *type, weft_operator op) {
    uint64_t top = (uint64_t)1 << (8 * type->size - 1);
    if (type->kind == WEFT_KIND_FLOAT) {
        return op == WEFT_OPERATOR_SUM ? SIGN_BIT : bits_of_double((double)NAN);
    }
    if (op == WEFT_OPERATOR_MIN) {
        return type->kind == WEFT_KIND_SIGNED ? top - 1 : 2 * top - 1;
    }
    return op == WEFT_OPERATOR_MAX && type->kind == WEFT_KIND_SIGNED ? 0 - top : 0;
}

/* The share of a region that has contributed nothing. As a double it is -0, which changes no sum. */
static uint64_t empty_share(const weft_type *type, weft_operator op) {
    return op == WEFT_OPERATOR_SUM && type->kind != WEFT_KIND_FLOAT ? 0 : SIGN_BIT;
}

static uint64_t share_since(const weft_type *type, weft_operator op, uint64_t before, uint64_t now) {
    if (now == before) {
        return empty_share(type, op);
    }
    if (op != WEFT_OPERATOR_SUM) {
        return key_of_number(type, op, now);
    }
    return type->kind == WEFT_KIND_FLOAT ? bits_of_double(double_of_bits(now) - double_of_bits(before)) : now - before;
}

static uint64_t with_share(const weft_type *type, weft_operator op, uint64_t old, uint64_t share) {
    if (op == WEFT_OPERATOR_SUM) {
        return type->kind == WEFT_KIND_FLOAT ? bits_of_double(double_of_bits(old) + double_of_bits(share))
                                             : old + share;
    }
    bool wins = (int64_t)share > (int64_t)key_of_number(type, op, old);
    return wins ? in_signed_order(type, op == WEFT_OPERATOR_MIN ? ~share : share) : old;
}

/* ---- Passes ---- */

static void pass_number(merge_pass *pass, const weft_type *type, void *number, uint64_t *word) {
    weft_operator op = pass->merge->op;
    uint64_t now = widened(type, number);
    uint64_t next = now;
    if (pass->action == MERGE_READ) {
        *word = now;
    } else if (pass->action == MERGE_WRITE) {
        next = *word;
    } else if (pass->action == MERGE_BEGIN) {
        *word = now;
        next = pass->merge->observed ? now : identity_of(type, op);
    } else if (pass->action == MERGE_COLLECT) {
        next = *word;
        *word = share_since(type, op, pass->merge->observed ? *word : identity_of(type, op), now);
        pass->contributed = pass->contributed || *word != empty_share(type, op);
    } else if (pass->action == MERGE_FOLD) {
        next = with_share(type, op, now, *word);
    }
    if (next != now) {
        store_narrowed(type, number, next);
    }
}

static void pass_value(merge_pass *pass, const weft_type *type, char *value, size_t depth) {
    if (type->kind == WEFT_KIND_STRUCT) {
        const weft_field *field = &type->fields[pass->merge->path[depth]];
        pass_value(pass, field->type, value + field->offset, depth + 1);
    } else if (type->element) {
        weft_items held = weft_value_items(type, value);
        for (size_t i = 0; i < held.count; i++) {
            pass_value(pass, held.type, (char *)held.items + i * held.type->size, depth);
        }
    } else if (pass->count++ < pass->limit) {
        pass_number(pass, type, value, &pass->words[pass->count - 1]);
    }
}

static const weft_type *merged_owner(const weft_merge *merge) {
    return merge->component ? merge->component->type : merge->resource->type;
}

void merge_visit(void *value, void *pass) {
    pass_value(pass, merged_owner(((merge_pass *)pass)->merge), value, 0);
}

bool merge_is_ordered(const weft_merge *merge) {
    const weft_type *type = merged_owner(merge);
    for (size_t depth = 0; type->kind == WEFT_KIND_STRUCT || type->element;) {
        type = type->element ? type->element : type->fields[merge->path[depth++]].type;
    }
    return merge->op == WEFT_OPERATOR_SUM && type->kind == WEFT_KIND_FLOAT;
}
