#include "decomposition.h"

#include <math.h>

/* A block of cells, on the way from the whole grid down to one. */
typedef struct cell_block {
    uint32_t first[REGION_AXES];
    uint32_t counts[REGION_AXES];
    uint32_t number; /* of its first region */
    uint32_t total;
} cell_block;

/* Halves the grid until one cell is left: `cell`, or if that is NULL the one with `number`. */
static cell_block narrow_to_cell(const decomposition *d, const uint32_t *cell, uint32_t number) {
    cell_block block = {.counts = {d->axes[0].count, d->axes[1].count, d->axes[2].count}, .total = d->total};
    while (block.total > 1) {
        size_t a = block.counts[1] > block.counts[0] ? 1 : 0;
        a = block.counts[2] > block.counts[a] ? 2 : a;
        uint32_t half = block.counts[a] / 2;
        uint32_t in_half = block.total / block.counts[a] * half;
        if (cell ? cell[a] < block.first[a] + half : number < block.number + in_half) {
            block.counts[a] = half;
            block.total = in_half;
        } else {
            block.first[a] += half;
            block.counts[a] -= half;
            block.number += in_half;
            block.total -= in_half;
        }
    }
    return block;
}

uint32_t decomposition_number(const decomposition *d, const uint32_t *cell) {
    return narrow_to_cell(d, cell, 0).number;
}

void decomposition_cell(const decomposition *d, uint32_t number, uint32_t *cell) {
    cell_block block = narrow_to_cell(d, NULL, number);
    memcpy(cell, block.first, sizeof block.first);
}

bool decomposition_neighbour(const decomposition *d, const uint32_t *cell, const int *steps, uint32_t *number) {
    uint32_t next[REGION_AXES];
    for (size_t a = 0; a < REGION_AXES; a++) {
        int count = (int)d->axes[a].count;
        int along = (int)cell[a] + steps[a];
        if (!d->axes[a].periodic && (along < 0 || along == count)) {
            return false;
        }
        next[a] = (uint32_t)((along + count) % count);
    }
    *number = decomposition_number(d, next);
    return memcmp(next, cell, sizeof next) != 0;
}

double axis_edge(const region_axis *axis, uint32_t index) {
    return index == axis->count ? axis->upper : axis->lower + axis_length(axis) * index / axis->count;
}

/* The quotient is only a guess. The edges decide, so that a point on one belongs to exactly one side. */
uint32_t axis_cell(const region_axis *axis, double x) {
    if (axis->periodic && !(x >= axis->lower && x < axis->upper)) {
        double rest = fmod(fmod(x, axis_length(axis)) - axis->lower, axis_length(axis));
        x = (rest < 0 ? axis->upper : axis->lower) + rest;
    }
    if (axis->count == 1 || x < axis->lower) {
        return 0;
    }
    double guess = (x - axis->lower) / axis_length(axis) * axis->count;
    uint32_t cell = guess < axis->count ? (uint32_t)guess : axis->count - 1;
    while (x < axis_edge(axis, cell)) {
        cell--;
    }
    while (cell + 1 < axis->count && x >= axis_edge(axis, cell + 1)) {
        cell++;
    }
    return cell;
}

int axis_distance(const region_axis *axis, uint32_t from, uint32_t to) {
    int count = (int)axis->count;
    int distance = (int)to - (int)from;
    return !axis->periodic ? distance : distance + count * ((2 * distance < -count) - (2 * distance > count));
}
