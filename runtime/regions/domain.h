/* A rank's domain: the regions that it runs, as one group, and the way in which ranks fail together.
 *
 * A rank that fails only notes it, and then skips its own work. It still takes part in all communication up to the next
 * domain_agree, where every rank learns of the failure and turns back. So nobody is left waiting. */
#ifndef WEFT_REGIONS_DOMAIN_H
#define WEFT_REGIONS_DOMAIN_H

#include "decomposition.h"
#include "ranks.h"
#include "weft/group.h"

enum { NO_NEIGHBOUR = UINT8_MAX, FAILURE_TEXT_SIZE = 760 };

/* One region's side of its border with another. */
typedef struct region_border {
    uint32_t number;   /* of the other */
    weft_bytes outbox; /* for the next exchange */
    weft_bytes inbox;  /* from the last */
    weft_bytes chosen; /* this region's entities that are leaving for the other, or have ghosts there */
    weft_bytes ghosts; /* the other's entities that have ghosts here, in its order */
    weft_bytes shares; /* see ghosts.c */
} region_border;

typedef struct region_state {
    weft_region shown;
    double lower[REGION_AXES]; /* of all that belongs to it, so infinite where it has no neighbour */
    double upper[REGION_AXES];
    uint8_t border_towards[REGION_DIRECTIONS]; /* on a short periodic axis, several directions lead to one border */
    bool unsettled;                            /* some of its entities may belong elsewhere */
    bool sent_far;                             /* some that have just left have further to go */
    uint64_t migrations;
    uint64_t ghosts;
    weft_bytes shares; /* see shared.c */
    size_t border_count;
    region_border borders[]; /* by rising number, which is the order in which it takes in what they send */
} region_state;

/* It goes from rank to rank as words. */
typedef union domain_failure {
    struct {
        uint64_t status;
        char text[FAILURE_TEXT_SIZE];
    } told;
    uint64_t words[1 + FAILURE_TEXT_SIZE / 8];
} domain_failure;

struct weft_regions {
    rank_set ranks;
    decomposition grid;
    const weft_schema *schema;
    const weft_partition *partition;
    weft_allocator allocator;
    weft_group *group;
    region_state **members;   /* in the group's order; while a load or a balance is under way, the new ones are last */
    region_state **by_number; /* NULL for those of other ranks */
    uint32_t *firsts;         /* rank r has the regions from firsts[r] up to firsts[r + 1]; rank 0 always has one */
    rank_peer *peers;         /* the ranks that have a neighbour of one of these regions, rising; with room for all */
    size_t peer_count;
    weft_bytes tables; /* holds those four arrays */
    weft_bytes words;  /* working space for collective operations */
    domain_failure failure;
    bool broken; /* by a step that failed */
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `region` is being declared */
#define FOR_EACH_REGION(region, r)                                                                                     \
    for (region_state *region = domain_next(r, NULL); region; (region) = domain_next(r, region))
#define FOR_EACH_BORDER(border, region)                                                                                \
    for (region_border *border = (region)->borders; (border) != (region)->borders + (region)->border_count; (border)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Notes this rank's first failure. Returns false. */
INTERNAL bool domain_fail(weft_regions *r, weft_status status, const char *format, ...) WEFT_PRINTF(3, 4);
INTERNAL bool domain_lacks_memory(weft_regions *r);
/* The same for a failure in one region, whose world has the details. */
INTERNAL bool domain_fail_in(weft_regions *r, const region_state *region, weft_status status);
/* Reports a mistake to a region's world. */
INTERNAL weft_status region_mistake(const region_state *region, const char *format, ...) WEFT_PRINTF(2, 3);

/* Whether no rank has failed. Otherwise all now hold the failure of the lowest that has. If `any` is given, it becomes
 * true on all ranks if it is on one. */
INTERNAL bool domain_agree(weft_regions *r, bool *any);
/* Gives every rank `count` words of zeros, after agreeing that all have them. NULL after any failure. */
INTERNAL uint64_t *domain_words(weft_regions *r, size_t count);
/* Starts a public call. False if a step has failed, and the call cannot go on from that. */
INTERNAL bool domain_enter(weft_regions *r);

/* Calls `visit` for each region on the group's threads, unless this rank has failed. */
typedef weft_status (*region_visitor)(const weft_regions *r, region_state *region, const void *user);
INTERNAL void domain_visit(weft_regions *r, region_visitor visit, const void *user);

/* Makes a region with a new world, which takes no part before domain_settle. NULL after a failure. */
INTERNAL region_state *domain_add(weft_regions *r, uint32_t number);
/* Destroys all members but the first `count`. */
INTERNAL void domain_truncate(weft_regions *r, size_t count);
/* Follows `firsts`: it keeps the newest member with each of this rank's numbers, destroys the rest, and lists peers. */
INTERNAL void domain_settle(weft_regions *r);
INTERNAL void domain_free_messages(weft_regions *r);

/* The rank whose range has a region. */
INTERNAL uint32_t rank_of_region(const uint32_t *firsts, uint32_t rank_count, uint32_t number);

static inline weft_status domain_status(const weft_regions *r) {
    return (weft_status)r->failure.told.status;
}

/* This rank's regions by rising number, from NULL to NULL. */
static inline region_state *domain_next(const weft_regions *r, const region_state *region) {
    uint32_t number = region ? region->shown.number + 1 : r->firsts[r->ranks.rank];
    return number < r->firsts[r->ranks.rank + 1] ? r->by_number[number] : NULL;
}

#endif
