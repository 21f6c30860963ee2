/* Making and destroying regions, and the calls that only read them. */
#include "domain.h"
#include "weft/state.h"

#include <math.h>
#include <stdio.h>

/* ---- The configuration ---- */

static bool read_axis(weft_regions *r, const weft_regions_config *config, size_t a) {
    region_axis *axis = &r->grid.axes[a];
    *axis = (region_axis){config->lower[a] + 0, config->upper[a] + 0, config->counts[a], config->periodic[a]};
    axis->count += axis->count == 0;
    bool is_cut = axis->count > 1 || axis->periodic;
    if (!isfinite(axis_length(axis) * axis->count) || axis_length(axis) < 0 || (is_cut && axis_length(axis) == 0)) {
        return domain_fail(r, WEFT_BAD_VALUE,
                           "along %c the box goes from %g to %g: give a finite `upper` above `lower`", "xyz"[a],
                           axis -> lower, axis -> upper);
    }
    if (axis->count > 1 && axis_length(axis) / axis->count < r->grid.reach) {
        return domain_fail(r, WEFT_BAD_VALUE,
                           "along %c a region would be %g wide, which is less than the reach of %g: use at most %.0f",
                           "xyz"[a], axis_length(axis) / axis->count, r->grid.reach,
                           fmax(floor(axis_length(axis) / r->grid.reach), 1));
    }
    if (axis->count > MAX_REGIONS / r->grid.total) {
        return domain_fail(r, WEFT_BAD_VALUE, "`counts` makes more than %d regions", MAX_REGIONS);
    }
    r->grid.total *= axis->count;
    return true;
}

static bool read_config(weft_regions *r, const weft_regions_config *config) {
    if (!r->partition) {
        return domain_fail(r, WEFT_BAD_VALUE,
                           "the schema has no 'regions': add the key, as in 'regions: {of: [Position.x, Position.y]}'");
    }
    r->grid = (decomposition){.axes[2].count = 1, .axis_count = r->partition->field_count, .total = 1};
    r->grid.reach = config->reach != 0 ? config->reach : r->partition->reach;
    if (!(r->grid.reach >= 0 && isfinite(r->grid.reach))) {
        return domain_fail(r, WEFT_BAD_VALUE, "`reach` is %g, but must be finite and not negative", config->reach);
    }
    bool ok = true;
    for (size_t a = 0; ok && a < r->grid.axis_count; a++) {
        ok = read_axis(r, config, a);
    }
    return ok;
}

/* Entities travel as their bytes, so the sizes that the compiler chose must agree as well as the schema. */
static uint64_t digest_of_build(const weft_schema *schema) {
    uint64_t digest = digest_word(schema->partition->digest, sizeof(void *));
    for (const char *letter = WEFT_VERSION; *letter; letter++) {
        digest = digest_word(digest, (uint64_t)*letter);
    }
    for (size_t m = 0; m < schema->module_count; m++) {
        for (size_t i = 0; i < schema->modules[m]->component_count; i++) {
            const weft_type *type = schema->modules[m]->components[i]->type;
            digest = digest_word(digest, type ? type->size : 0);
        }
    }
    return digest;
}

static uint64_t digest_of_config(const decomposition *d, float fixed_dt) {
    uint64_t digest = digest_word(bits_of_double(d->reach), bits_of_double((double)fixed_dt));
    for (const region_axis *axis = d->axes; axis != d->axes + REGION_AXES; axis++) {
        digest = digest_word(digest_word(digest, axis->count), axis->periodic);
        digest = digest_word(digest_word(digest, bits_of_double(axis->lower)), bits_of_double(axis->upper));
    }
    return digest;
}

static bool is_unanimous(weft_regions *r, uint64_t word) {
    int64_t extremes[2] = {(int64_t)word, ~(int64_t)word};
    ranks_max(&r->ranks, extremes, 2);
    return extremes[0] == ~extremes[1];
}

static bool ranks_are_alike(weft_regions *r, const weft_regions_config *config) {
    if (!is_unanimous(r, digest_of_build(r->schema))) {
        return domain_fail(r, WEFT_BAD_VALUE,
                           "the ranks were built from different schemas or releases of Weft: run one build on all");
    }
    return is_unanimous(r, digest_of_config(&r->grid, config->world.fixed_dt)) ||
           domain_fail(r, WEFT_BAD_VALUE, "the ranks differ in their grid, `reach` or `fixed_dt`: give all the same");
}

/* ---- Making and destroying ---- */

/* During a load there are two members for each of a rank's regions. */
static bool allocate_tables(weft_regions *r) {
    size_t peers_size = r->ranks.count * sizeof *r->peers;
    size_t pointers_size = 3 * (size_t)r->grid.total * sizeof(region_state *);
    char *room = bytes_zeroed(&r->tables, 1, peers_size + pointers_size + (r->ranks.count + 1) * sizeof *r->firsts);
    if (!room) {
        return domain_lacks_memory(r);
    }
    r->peers = (rank_peer *)(void *)room;
    r->by_number = (region_state **)(void *)(room + peers_size);
    r->members = r->by_number + r->grid.total;
    r->firsts = (uint32_t *)(void *)(room + peers_size + pointers_size);
    for (uint64_t rank = 0; rank <= r->ranks.count; rank++) {
        r->firsts[rank] = (uint32_t)((rank * r->grid.total + r->ranks.count - 1) / r->ranks.count);
    }
    return true;
}

/* Returns the memory that the regions will live in, or NULL. */
static weft_regions *make_domain(weft_regions *r, weft_config config) {
    config.threads += config.threads == 0 && r->ranks.count > 1;
    r->group = weft_group_create(r->schema, 0, &config);
    if (!r->group) {
        domain_fail(r, WEFT_NO_MEMORY, "rank %lu: no memory, or `world` is out of range", (unsigned long)r->ranks.rank);
        return NULL;
    }
    if (!allocate_tables(r)) {
        return NULL;
    }
    for (uint32_t number = r->firsts[r->ranks.rank]; number < r->firsts[r->ranks.rank + 1]; number++) {
        if (!domain_add(r, number)) {
            return NULL;
        }
    }
    domain_settle(r);
    weft_regions *home = block_create(r->allocator, sizeof *r);
    if (!home) {
        domain_lacks_memory(r);
    }
    return home;
}

static void free_domain(weft_regions *r, weft_regions *home) {
    if (r->group) {
        domain_truncate(r, 0);
        domain_free_messages(r);
        weft_bytes_free(&r->tables);
        weft_bytes_free(&r->words);
        weft_group_destroy(r->group);
    }
    ranks_close(&r->ranks);
    block_destroy(r->allocator, home, sizeof *r);
}

/* It is put together on the stack, so that a rank without any memory can still tell the others. */
weft_regions *weft_regions_create(const weft_schema *schema, const weft_regions_config *config, char *error,
                                  size_t error_size) {
    const weft_regions_config defaults = {0};
    weft_regions r = {.schema = schema, .partition = schema->partition};
    config = config ? config : &defaults;
    r.allocator = r.tables.allocator = r.words.allocator = weft_allocator_or_default(config->world.allocator);
    ranks_open(&r.ranks, config->communicator);
    read_config(&r, config);
    weft_regions *home = domain_agree(&r, NULL) && ranks_are_alike(&r, config) ? make_domain(&r, config->world) : NULL;
    bool made = domain_agree(&r, NULL) && home;
    if (error && error_size != 0) {
        (void)snprintf(error, error_size, "%s", r.failure.told.text);
    }
    if (!made) {
        free_domain(&r, home);
        return NULL;
    }
    *home = r;
    return home;
}

void weft_regions_destroy(weft_regions *regions) {
    if (regions) {
        free_domain(regions, regions);
    }
}

/* ---- Reading ---- */

const char *weft_regions_error(const weft_regions *regions) {
    return regions->failure.told.text;
}

uint32_t weft_regions_rank(const weft_regions *regions) {
    return regions ? regions->ranks.rank : ranks_number_in_job();
}

uint32_t weft_regions_rank_count(const weft_regions *regions) {
    return regions->ranks.count;
}

size_t weft_regions_count(const weft_regions *regions) {
    return regions->firsts[regions->ranks.rank + 1] - regions->firsts[regions->ranks.rank];
}

const weft_region *weft_regions_at(const weft_regions *regions, size_t index) {
    bool is_held = index < weft_regions_count(regions);
    return is_held ? &regions->by_number[regions->firsts[regions->ranks.rank] + index]->shown : NULL;
}

const weft_region *weft_regions_find(const weft_regions *regions, double x, double y, double z) {
    const double point[REGION_AXES] = {x, y, z};
    uint32_t cell[REGION_AXES] = {0};
    for (size_t a = 0; a < regions->grid.axis_count; a++) {
        if (!isfinite(point[a])) {
            return NULL;
        }
        cell[a] = axis_cell(&regions->grid.axes[a], point[a]);
    }
    const region_state *region = regions->by_number[decomposition_number(&regions->grid, cell)];
    return region ? &region->shown : NULL;
}

uint64_t weft_regions_hash(weft_regions *regions) {
    uint64_t hash = 0;
    FOR_EACH_REGION(region, regions) {
        hash += digest_word(digest_word(0, region->shown.number), weft_world_hash(region->shown.world));
    }
    ranks_sum(&regions->ranks, &hash, 1);
    return hash;
}

void weft_regions_sum(weft_regions *regions, uint64_t *numbers, size_t count) {
    ranks_sum(&regions->ranks, numbers, count);
}

weft_regions_stats weft_regions_get_stats(const weft_regions *regions) {
    weft_regions_stats stats = regions->ranks.stats;
    FOR_EACH_REGION(region, regions) {
        stats.migrations += region->migrations;
        stats.ghosts += region->ghosts;
    }
    return stats;
}
