#include "shared.h"

#include "numbers.h"
#include "weft/schedule.h"

/* Returns how many numbers the field has, which is none while the resource is absent. */
static size_t pass_resource(const region_state *region, merge_pass pass) {
    void *value = pass.merge->resource ? weft_resource_pointer(region->shown.world, pass.merge->resource) : NULL;
    if (value) {
        merge_visit(value, &pass);
    }
    return pass.count;
}

/* A region's `shares` hold, for each merge of the stage, a count and then a word for each number. */
weft_status shared_begin(region_state *region, const weft_stage *stage) {
    region->shares.count = 0;
    for (const weft_merge *merge = stage->merges; merge && merge != stage->merges + stage->merge_count; merge++) {
        size_t count = pass_resource(region, (merge_pass){.merge = merge, .action = MERGE_COUNT});
        uint64_t *words = weft_bytes_extend(&region->shares, (1 + count) * sizeof *words);
        if (!words) {
            return WEFT_NO_MEMORY;
        }
        words[0] = count;
        pass_resource(region, (merge_pass){merge, MERGE_BEGIN, words + 1, .limit = count});
    }
    return WEFT_OK;
}

static uint64_t *shares_of_merge(const region_state *region, size_t number) {
    uint64_t *words = (uint64_t *)(void *)region->shares.items;
    for (size_t i = 0; i < number; i++) {
        words += 1 + words[0];
    }
    return words;
}

/* Adds a region's shares to a row, which for a sum of floats is its own. */
static void add_shares(const weft_merge *merge, uint64_t *row, const uint64_t *shares, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool is_greater = (int64_t)shares[i] > (int64_t)row[i];
        row[i] = merge->op == WEFT_OPERATOR_SUM ? row[i] + shares[i] : is_greater ? shares[i] : row[i];
    }
}

static bool merge_resource(weft_regions *r, const weft_stage *stage, size_t number) {
    const weft_merge *merge = &stage->merges[number];
    int64_t longest = 0; /* a rank without regions must learn it too */
    FOR_EACH_REGION(region, r) {
        int64_t own = domain_status(r) == WEFT_OK ? (int64_t)shares_of_merge(region, number)[0] : 0;
        longest = own > longest ? own : longest;
    }
    ranks_max(&r->ranks, &longest, 1);
    size_t count = (size_t)longest;
    size_t rows = merge_is_ordered(merge) ? r->grid.total : 1;
    uint64_t *all = domain_words(r, count <= SIZE_MAX / rows ? rows * count : SIZE_MAX);
    if (!all) {
        return false;
    }
    for (size_t i = 0; merge->op != WEFT_OPERATOR_SUM && i < count; i++) {
        all[i] = (uint64_t)INT64_MIN;
    }
    FOR_EACH_REGION(region, r) {
        uint64_t *own = shares_of_merge(region, number);
        size_t met = pass_resource(region, (merge_pass){merge, MERGE_COLLECT, own + 1, .limit = (size_t)own[0]});
        add_shares(merge, all + region->shown.number % rows * count, own + 1, met < own[0] ? met : (size_t)own[0]);
    }
    if (merge->op == WEFT_OPERATOR_SUM) {
        ranks_sum(&r->ranks, all, rows * count);
    } else {
        ranks_max(&r->ranks, (int64_t *)all, count);
    }
    /* The copies are equal, so the long fold is done once, and the other regions take its result. */
    const region_state *first = domain_next(r, NULL);
    for (size_t row = 0; first && row < rows; row++) {
        pass_resource(first, (merge_pass){merge, MERGE_FOLD, all + row * count, .limit = count});
    }
    FOR_EACH_REGION(region, r) {
        pass_resource(region, (merge_pass){merge, region == first ? MERGE_READ : MERGE_WRITE, all, .limit = count});
    }
    return true;
}

bool shared_merge(weft_regions *r, const weft_stage *stage) {
    bool ok = true;
    for (size_t i = 0; ok && i < stage->merge_count; i++) {
        ok = !stage->merges[i].resource || merge_resource(r, stage, i);
    }
    return ok;
}

static uint64_t hash_of_copy(const region_state *region, const weft_resource *resource) {
    const void *value = weft_resource_read(region->shown.world, resource);
    return value ? weft_value_hash(1, resource->type, value) : 0;
}

static bool copies_are_equal(weft_regions *r, const weft_resource *resource) {
    const region_state *first = domain_next(r, NULL);
    uint64_t hash = first ? hash_of_copy(first, resource) : 0;
    bool differs = false;
    FOR_EACH_REGION(region, r) {
        differs = differs || hash_of_copy(region, resource) != hash;
    }
    int64_t extremes[3] = {first ? (int64_t)hash : INT64_MIN, first ? ~(int64_t)hash : INT64_MIN, differs};
    ranks_max(&r->ranks, extremes, 3);
    return extremes[0] == ~extremes[1] && extremes[2] == 0;
}

bool shared_verify(weft_regions *r, const weft_stage *stage) {
    for (size_t i = 0; i < r->partition->shared_count; i++) {
        const weft_resource *resource = r->partition->shared[i];
        if (copies_are_equal(r, resource)) {
            continue;
        }
        if (domain_agree(r, NULL) && r->ranks.rank == 0) { /* another failure would explain it */
            const region_state *first = domain_next(r, NULL);
            region_mistake(first, "the regions' copies of the shared resource '%s' differ %s%s%s", resource->label.name,
                           stage ? "after the schedule '" : "as a step begins: set it alike in every region",
                           stage ? weft_schedule_label(stage->schedule).name : "",
                           stage ? "': write it only from what is shared, and bring in the rest by 'reduce'" : "");
            domain_fail(r, WEFT_MISTAKE, "%s", weft_world_error(first->shown.world));
        }
        return domain_agree(r, NULL);
    }
    return true;
}
