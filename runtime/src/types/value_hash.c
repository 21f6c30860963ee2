/* Each fold waits for the one before, so a long array is hashed in lanes. Every 32-bit word of the type has TILE_ROWS
 * of them, and a value goes to the lanes of its place in its tile of rows. The lanes are laid out as a tile of values
 * is, so one loop, which compilers vectorise, mixes a whole tile into them. In the end they are folded word by word, in
 * an order that does not depend on where in the struct a word lies. */
#include "value_hash.h"

enum { TILE_ROWS = 32, WINDOW_WORDS = 16, MAX_LANES = TILE_ROWS * WINDOW_WORDS };

/* Some words of a type that lie close together, and so are hashed in one pass over an array. */
typedef struct word_window {
    const char *values;
    size_t stride;
    size_t rows;      /* a whole number of tiles */
    size_t item_size; /* below 4 if a word is a run of smaller numbers, of which the first gives the low bits */
    size_t count;
    size_t offsets[WINDOW_WORDS];
    bool floats[WINDOW_WORDS];
} word_window;

typedef struct hash_lanes {
    int32_t greatest[MAX_LANES]; /* a word whose magnitude is greater is a NaN */
    uint32_t states[MAX_LANES];
    uint32_t sums[MAX_LANES]; /* of all the states so far, which gives a lane 64 bits of memory */
} hash_lanes;

/* The step is reversible in the state and in the word, so a single differing word always shows. */
WEFT_INLINE void mix_words(hash_lanes *lanes, size_t first, const char *words, size_t count, size_t item_size) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, words + 4 * i, 4);
        if (item_size < 4 && !machine_is_little_endian()) {
            word = item_size == 2 ? word << 16 | word >> 16 : little_u32((const unsigned char *)words + 4 * i);
        }
        word |= (int32_t)(word & INT32_MAX) > lanes->greatest[first + i] ? UINT32_MAX : 0;
        uint32_t state = lanes->states[first + i] + word;
        state = (state << 13 | state >> 19) * 0x9E3779B1U;
        lanes->states[first + i] = state;
        lanes->sums[first + i] += state;
    }
}

/* Folds a window's words, and empties it. Small values are mixed whole, and the lanes of other words are never read. */
static WEFT_NOINLINE uint64_t fold_window(uint64_t hash, word_window *w) {
    bool whole = w->stride / 4 <= WINDOW_WORDS && w->stride % 4 == 0 && w->offsets[0] % 4 == 0;
    size_t start = whole ? 0 : w->offsets[0];
    size_t width = whole ? w->stride / 4 : (w->offsets[w->count - 1] - start) / 4 + 1;
    hash_lanes lanes;
    for (size_t lane = 0; lane < TILE_ROWS * width; lane++) {
        lanes.greatest[lane] = INT32_MAX;
        lanes.states[lane] = lanes.sums[lane] = 0;
    }
    for (size_t i = 0; i < w->count; i++) {
        for (size_t row = 0; w->floats[i] && row < TILE_ROWS; row++) {
            lanes.greatest[row * width + (w->offsets[i] - start) / 4] = 0x7F800000;
        }
    }
    for (size_t first = 0; first < w->rows; first += TILE_ROWS) {
        const char *tile = w->values + first * w->stride + start;
        for (size_t lane = 0; whole && lane < TILE_ROWS * width; lane += TILE_ROWS) {
            mix_words(&lanes, lane, tile + 4 * lane, TILE_ROWS, w->item_size);
        }
        for (size_t row = 0; !whole && row < TILE_ROWS; row++) {
            mix_words(&lanes, row * width, tile + row * w->stride, width, w->item_size);
        }
    }
    for (size_t i = 0; i < w->count; i++) {
        for (size_t lane = (w->offsets[i] - start) / 4; lane < TILE_ROWS * width; lane += width) {
            hash = hash_fold(hash, (uint64_t)lanes.sums[lane] << 32 | lanes.states[lane]);
        }
    }
    w->count = 0;
    return hash;
}

/* Adds a leaf's words to the window, if it is made of 32-bit numbers or of handles. Returns whether it is. */
static bool add_leaf_words(hasher *h, word_window *w, const weft_type *leaf, size_t offset) {
    const weft_type *item = leaf;
    while (item->kind == WEFT_KIND_ARRAY) {
        item = item->element;
    }
    if (!kind_is_scalar(item->kind) || (item->size != 4 && item->kind != WEFT_KIND_ENTITY)) {
        return false;
    }
    for (size_t at = offset; at < offset + leaf->size; at += 4) {
        if (w->count != 0 && (at <= w->offsets[w->count - 1] || (at - w->offsets[0]) / 4 >= WINDOW_WORDS ||
                              (at - w->offsets[0]) % 4 != 0)) {
            h->lanes = fold_window(h->lanes, w);
        }
        w->offsets[w->count] = at;
        w->floats[w->count++] = item->kind == WEFT_KIND_FLOAT;
    }
    return true;
}

/* A sequence gives its count first, and a grid is then one long row. Many items of one or two bytes go into the lanes
 * a word at a time. Other bytes go eight to a fold. */
static uint64_t fold_sequence(uint64_t hash, typed_span items) {
    hash = hash_fold(hash, items.count);
    while (items.type->kind == WEFT_KIND_ARRAY) {
        items = (typed_span){items.type->element, items.items, items.count * items.type->count};
    }
    size_t size = items.type->size;
    size_t done = 0;
    if (items.count >= 16 && size <= 2 && kind_is_scalar(items.type->kind)) {
        if (items.count * size / 4 >= HASH_MANY) {
            word_window words = {items.items, 4, items.count * size / 4 / TILE_ROWS * TILE_ROWS, size, .count = 1};
            hash = fold_window(hash, &words);
            done = 4 * words.rows / size;
        }
        for (; size == 1 && items.count - done >= 8; done += 8) {
            const unsigned char *bytes = (const unsigned char *)items.items + done;
            hash = hash_fold(hash, (uint64_t)little_u32(bytes + 4) << 32 | little_u32(bytes));
        }
    }
    for (; size == 1 && kind_is_scalar(items.type->kind) && done < items.count; done++) { /* as the walk would */
        hash = hash_fold(hash, value_bits(items.type, items.items + done));
    }
    return done < items.count ? values_hash(hash, items.type, items.items + done * size, items.count - done) : hash;
}

/* The order is leaf by leaf across all the values, so a column costs one walk. */
void hasher_add(hasher *h, const weft_type *type, const void *values, const uint32_t *rows, size_t count) {
    ASSERT(!rows || count < HASH_MANY);
    word_window window;
    window.values = values;
    window.stride = type->size;
    window.rows = count >= HASH_MANY ? count / TILE_ROWS * TILE_ROWS : 0;
    window.item_size = 4;
    window.count = 0;
    uint64_t hash = h->serial;
    type_walk walk;
    for (walk_start(&walk, type, WALK_STATE); walk.type && count != 0; walk_next(&walk)) {
        bool in_lanes = window.rows != 0 && add_leaf_words(h, &window, walk.type, walk.offset);
        for (size_t i = in_lanes ? window.rows : 0; i < count; i++) {
            const char *value = (const char *)values + (rows ? rows[i] : i) * type->size + walk.offset;
            if (kind_is_scalar(walk.type->kind)) {
                hash = hash_fold(hash, value_canonical_bits(walk.type, value));
            } else if (kind_is_sequence(walk.type->kind)) {
                hash = fold_sequence(hash, value_items(walk.type, value));
            }
        }
    }
    h->serial = hash;
    h->lanes = window.count != 0 ? fold_window(h->lanes, &window) : h->lanes;
}
