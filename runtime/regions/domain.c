#include "domain.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

/* ---- Failing together ---- */

bool domain_fail(weft_regions *r, weft_status status, const char *format, ...) {
    if (domain_status(r) == WEFT_OK) {
        va_list values;
        va_start(values, format);
        (void)vsnprintf(r->failure.told.text, sizeof r->failure.told.text, format, values);
        va_end(values);
        r->failure.told.status = status;
    }
    return false;
}

bool domain_lacks_memory(weft_regions *r) {
    return domain_fail(r, WEFT_NO_MEMORY, "rank %lu: no memory", (unsigned long)r->ranks.rank);
}

bool domain_fail_in(weft_regions *r, const region_state *region, weft_status status) {
    const char *details = weft_world_error(region->shown.world);
    return domain_fail(r, status, "region %lu on rank %lu: %s", (unsigned long)region->shown.number,
                       (unsigned long)r->ranks.rank,
                       status == WEFT_NO_MEMORY || details[0] == 0 ? weft_status_text(status) : details);
}

weft_status region_mistake(const region_state *region, const char *format, ...) {
    char message[FAILURE_TEXT_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    return weft_world_mistake(region->shown.world, message);
}

bool domain_agree(weft_regions *r, bool *any) {
    int64_t urgency = domain_status(r) != WEFT_OK ? r->ranks.count - r->ranks.rank : 0;
    int64_t greatest[2] = {urgency, any && *any};
    ranks_max(&r->ranks, greatest, 2);
    if (any) {
        *any = greatest[1] != 0;
    }
    if (greatest[0] != urgency) {
        r->failure = (domain_failure){0};
    }
    if (greatest[0] != 0) {
        ranks_sum(&r->ranks, r->failure.words, sizeof r->failure / sizeof r->failure.words[0]);
    }
    return greatest[0] == 0;
}

uint64_t *domain_words(weft_regions *r, size_t count) {
    uint64_t *words = bytes_zeroed(&r->words, count, sizeof *words);
    if (!words) {
        domain_lacks_memory(r);
    }
    return domain_agree(r, NULL) ? words : NULL;
}

bool domain_enter(weft_regions *r) {
    if (!r->broken) {
        r->failure = (domain_failure){0};
    }
    return !r->broken;
}

/* ---- Visits ---- */

typedef struct domain_call {
    const weft_regions *r;
    region_visitor visit;
    const void *user;
} domain_call;

static weft_status visit_member(void *user, weft_world *world, size_t index) {
    const domain_call *call = user;
    ASSERT(call->r->members[index]->shown.world == world);
    return call->visit(call->r, call->r->members[index], call->user);
}

void domain_visit(weft_regions *r, region_visitor visit, const void *user) {
    if (domain_status(r) != WEFT_OK ||
        weft_group_each(r->group, visit_member, &(domain_call){r, visit, user}) == WEFT_OK) {
        return;
    }
    size_t lowest = SIZE_MAX;
    for (size_t i = 0; i < weft_group_count(r->group); i++) {
        bool is_lower = lowest == SIZE_MAX || r->members[i]->shown.number < r->members[lowest]->shown.number;
        lowest = weft_group_status(r->group, i) != WEFT_OK && is_lower ? i : lowest;
    }
    if (lowest == SIZE_MAX) {
        domain_fail(r, WEFT_MISTAKE, "the regions were called from inside their own step");
    } else {
        domain_fail_in(r, r->members[lowest], weft_group_status(r->group, lowest));
    }
}

/* ---- Members ---- */

static size_t region_size(size_t border_count) {
    return sizeof(region_state) + border_count * sizeof(region_border);
}

/* Adds a number to a rising list unless it is there, and returns its place. */
static size_t insert_number(uint32_t *numbers, size_t *count, uint32_t number) {
    size_t at = 0;
    while (at < *count && numbers[at] < number) {
        at++;
    }
    if (at == *count || numbers[at] != number) {
        memmove(numbers + at + 1, numbers + at, ((*count)++ - at) * sizeof *numbers);
        numbers[at] = number;
    }
    return at;
}

/* Lists a region's neighbours, and returns how many they are. A second call fills in `border_towards`. */
static size_t find_neighbours(const decomposition *d, const uint32_t *cell, uint32_t *numbers, size_t count,
                              uint8_t *border_towards) {
    for (size_t direction = 0; direction < REGION_DIRECTIONS; direction++) {
        int steps[REGION_AXES];
        uint32_t number = 0;
        steps_of(direction, steps);
        bool found = decomposition_neighbour(d, cell, steps, &number);
        border_towards[direction] = found ? (uint8_t)insert_number(numbers, &count, number) : NO_NEIGHBOUR;
    }
    return count;
}

static void place_region(const decomposition *d, region_state *region) {
    for (size_t a = 0; a < REGION_AXES; a++) {
        const region_axis *axis = &d->axes[a];
        uint32_t along = region->shown.cell[a];
        bool wraps = axis->periodic && axis->count > 1;
        region->shown.lower[a] = axis_edge(axis, along);
        region->shown.upper[a] = axis_edge(axis, along + 1);
        region->lower[a] = wraps || along != 0 ? region->shown.lower[a] : -(double)INFINITY;
        region->upper[a] = wraps || along + 1 != axis->count ? region->shown.upper[a] : (double)INFINITY;
    }
    weft_world_confine(region->shown.world, region->lower, region->upper);
}

region_state *domain_add(weft_regions *r, uint32_t number) {
    weft_region shown = {.number = number};
    uint32_t neighbours[REGION_DIRECTIONS];
    decomposition_cell(&r->grid, number, shown.cell);
    size_t count = find_neighbours(&r->grid, shown.cell, neighbours, 0, (uint8_t[REGION_DIRECTIONS]){0});
    region_state *region = block_create(r->allocator, region_size(count));
    shown.world = region ? weft_group_add(r->group) : NULL;
    if (!shown.world) {
        block_destroy(r->allocator, region, region_size(count));
        domain_fail(r, WEFT_NO_MEMORY, "region %lu on rank %lu: no memory for its world, or a build hook failed",
                    (unsigned long)number, (unsigned long)r->ranks.rank);
        return NULL;
    }
    weft_bytes empty = {.allocator = r->allocator};
    *region = (region_state){.shown = shown, .shares = empty};
    region->border_count = find_neighbours(&r->grid, shown.cell, neighbours, count, region->border_towards);
    for (size_t i = 0; i < count; i++) {
        region->borders[i] = (region_border){.number = neighbours[i],
                                             .outbox = empty,
                                             .inbox = empty,
                                             .chosen = empty,
                                             .ghosts = empty,
                                             .shares = empty};
    }
    place_region(&r->grid, region);
    r->members[weft_group_count(r->group) - 1] = region;
    return region;
}

static void remove_member(weft_regions *r, size_t index) {
    region_state *region = r->members[index];
    r->ranks.stats.migrations += region->migrations;
    r->ranks.stats.ghosts += region->ghosts;
    FOR_EACH_BORDER(border, region) {
        weft_bytes *all[] = {&border->outbox, &border->inbox, &border->chosen, &border->ghosts, &border->shares};
        for (size_t i = 0; i < sizeof all / sizeof(weft_bytes *); i++) {
            weft_bytes_free(all[i]);
        }
    }
    weft_bytes_free(&region->shares);
    block_destroy(r->allocator, region, region_size(region->border_count));
    weft_group_remove(r->group, index);
    memmove((void *)(r->members + index), (void *)(r->members + index + 1),
            (weft_group_count(r->group) - index) * sizeof(region_state *));
}

void domain_truncate(weft_regions *r, size_t count) {
    while (weft_group_count(r->group) > count) {
        remove_member(r, weft_group_count(r->group) - 1);
    }
}

uint32_t rank_of_region(const uint32_t *firsts, uint32_t rank_count, uint32_t number) {
    uint32_t low = 0;
    for (uint32_t high = rank_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(firsts[middle] <= number ? &low : &high) = middle;
    }
    return low;
}

void domain_free_messages(weft_regions *r) {
    for (size_t i = 0; i < r->peer_count; i++) {
        weft_bytes_free(&r->peers[i].out);
        weft_bytes_free(&r->peers[i].in);
    }
    r->peer_count = 0;
}

static void add_peer(weft_regions *r, uint32_t rank) {
    size_t at = 0;
    while (at < r->peer_count && r->peers[at].rank < rank) {
        at++;
    }
    if (rank != r->ranks.rank && (at == r->peer_count || r->peers[at].rank != rank)) {
        memmove(r->peers + at + 1, r->peers + at, (r->peer_count++ - at) * sizeof *r->peers);
        r->peers[at] = (rank_peer){.rank = rank, .out.allocator = r->allocator, .in.allocator = r->allocator};
    }
}

void domain_settle(weft_regions *r) {
    memset((void *)r->by_number, 0, r->grid.total * sizeof(region_state *));
    for (size_t i = weft_group_count(r->group); i-- > 0;) {
        uint32_t number = r->members[i]->shown.number;
        if (r->by_number[number] || rank_of_region(r->firsts, r->ranks.count, number) != r->ranks.rank) {
            remove_member(r, i);
        } else {
            r->by_number[number] = r->members[i];
        }
    }
    domain_free_messages(r);
    FOR_EACH_REGION(region, r) {
        FOR_EACH_BORDER(border, region) {
            add_peer(r, rank_of_region(r->firsts, r->ranks.count, border->number));
        }
    }
}
