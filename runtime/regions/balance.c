/* Load balancing. Each rank has a range of the regions' numbers, so balancing moves the ends of those ranges. A region
 * goes to its new rank as a save, and the old world is destroyed only once every rank has loaded all that it was sent.
 */
#include "exchange.h"
#include "weft/entity.h"

#include <float.h>

typedef double (*region_cost)(void *user, const weft_region *region);

/* Gives every rank the bits of every region's cost. An empty region costs a little, so that those are shared too. */
static uint64_t *gather_costs(weft_regions *r, region_cost cost, void *user) {
    uint64_t *costs = domain_words(r, r->grid.total);
    if (!costs) {
        return NULL;
    }
    FOR_EACH_REGION(region, r) {
        double own = cost ? cost(user, &region->shown) : 1 + (double)weft_entity_count(region->shown.world);
        if (!(own >= 0 && own <= DBL_MAX / MAX_REGIONS)) {
            domain_fail(r, WEFT_BAD_VALUE, "the cost of region %lu is %g, but must be finite and not negative",
                        (unsigned long)region->shown.number, own);
        }
        costs[region->shown.number] = bits_of_double(own);
    }
    ranks_sum(&r->ranks, costs, r->grid.total);
    return domain_agree(r, NULL) ? costs : NULL;
}

/* Each rank in turn takes regions while that brings it nearer to an even share of what is left. */
static void choose_ranges(const weft_regions *r, const uint64_t *costs, uint32_t *firsts) {
    double left = 0;
    for (uint32_t number = 0; number < r->grid.total; number++) {
        left += double_of_bits(costs[number]);
    }
    if (left == 0) {
        memcpy(firsts, r->firsts, (r->ranks.count + 1) * sizeof *firsts);
        return;
    }
    uint32_t next = 0;
    for (uint32_t rank = 0; rank < r->ranks.count; rank++) {
        double fair = left / (r->ranks.count - rank);
        double taken = 0;
        firsts[rank] = next;
        while (next < r->grid.total && (next == firsts[rank] || taken + double_of_bits(costs[next]) / 2 <= fair)) {
            taken += double_of_bits(costs[next++]);
        }
        left -= taken;
    }
    firsts[r->ranks.count] = r->grid.total;
}

static bool ranges_overlap(const uint32_t *one, const uint32_t *other) {
    return (one[0] > other[0] ? one[0] : other[0]) < (one[1] < other[1] ? one[1] : other[1]);
}

/* For this one exchange, the peers are the ranks that this one gives to or takes from. */
static void list_traders(weft_regions *r, const uint32_t *firsts) {
    uint32_t own = r->ranks.rank;
    domain_free_messages(r);
    for (uint32_t rank = 0; rank < r->ranks.count; rank++) {
        if (rank != own &&
            (ranges_overlap(r->firsts + own, firsts + rank) || ranges_overlap(firsts + own, r->firsts + rank))) {
            r->peers[r->peer_count++] =
                (rank_peer){.rank = rank, .out.allocator = r->allocator, .in.allocator = r->allocator};
        }
    }
}

static void send_regions(weft_regions *r, const uint32_t *firsts) {
    weft_save_buffer save = {0};
    FOR_EACH_REGION(region, r) {
        uint32_t number = region->shown.number;
        uint32_t rank = rank_of_region(firsts, r->ranks.count, number);
        if (rank == r->ranks.rank || domain_status(r) != WEFT_OK) {
            continue;
        }
        weft_status status = weft_save_memory(region->shown.world, &save);
        if (status == WEFT_OK) {
            exchange_post(r, rank, (parcel_header){number, number, save.size}, save.bytes);
        } else {
            domain_fail_in(r, region, status);
        }
    }
    weft_save_buffer_free(&save);
}

static void receive_regions(weft_regions *r, const weft_bytes *message) {
    const weft_load_options trusted = {.max_memory = SIZE_MAX / 2};
    parcel_header header;
    size_t offset = 0;
    for (const char *save; domain_status(r) == WEFT_OK && (save = exchange_next_parcel(message, &offset, &header));) {
        region_state *region = domain_add(r, header.to);
        weft_status status =
            region ? weft_load_memory_with(region->shown.world, save, (size_t)header.size, &trusted) : WEFT_OK;
        if (status != WEFT_OK) {
            domain_fail_in(r, region, status);
        }
    }
}

static void move_regions(weft_regions *r, const uint32_t *firsts) {
    size_t held = weft_group_count(r->group);
    list_traders(r, firsts);
    send_regions(r, firsts);
    if (exchange_messages(r, NULL)) {
        for (size_t i = 0; i < r->peer_count; i++) {
            receive_regions(r, &r->peers[i].in);
        }
    }
    if (domain_agree(r, NULL)) {
        memcpy(r->firsts, firsts, (r->ranks.count + 1) * sizeof *firsts);
    } else {
        domain_truncate(r, held);
    }
    domain_settle(r);
}

weft_status weft_regions_balance(weft_regions *regions, region_cost cost, void *user) {
    if (!domain_enter(regions)) {
        return domain_status(regions);
    }
    weft_bytes room = {.allocator = regions->allocator};
    uint32_t *firsts = bytes_zeroed(&room, regions->ranks.count + 1, sizeof *firsts);
    if (!firsts) {
        domain_lacks_memory(regions);
    }
    const uint64_t *costs = gather_costs(regions, cost, user);
    if (costs && firsts) {
        choose_ranges(regions, costs, firsts);
        move_regions(regions, firsts);
    }
    weft_bytes_free(&room);
    return domain_status(regions);
}
