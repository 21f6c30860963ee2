/* Regions, added after release 1.0.
 *
 * regions/checkpoint_1 is in version 1 of the format, and must never be written again. It holds the shore below after
 * one step, with crabs at x = 9.5 and 10.5, from a schema in which Load had the fields {weight: i16, shells: u8}. */
#include "support/test.h"
#include "tide.h"
#include "weft/regions.h"

static const weft_regions_config shore = {.lower = {0, -5},
                                          .upper = {20, 5},
                                          .counts = {2, 2},
                                          .periodic = {true, false},
                                          .reach = 2,
                                          .world = {.threads = 1},
                                          .communicator = NULL};

static void note_loss(void *count, const weft_loss *loss) {
    ck_assert_str_eq(loss->path, "Load.shells");
    *(size_t *)count += loss->count;
}

static weft_status add_shells(void *user, weft_world *draft, const weft_archive *old) {
    (void)user;
    ck_assert_uint_eq(weft_archive_version(old), 7);
    for (size_t i = 0; i < weft_archive_entities(old).count; i++) {
        weft_entity crab = weft_archive_entities(old).items[i];
        weft_saved shells = weft_saved_field(weft_archive_component(old, crab, "Load"), "shells");
        tide_Load_pointer(draft, crab)->grams += weft_saved_integer(shells, 0);
    }
    return WEFT_OK;
}

TEST(checkpoint_of_an_earlier_schema_migrates_and_goes_on) {
    char error[200];
    size_t lost = 0;
    weft_regions *regions = weft_regions_create(&tide_schema, &shore, error, sizeof error);
    weft_load_options options = {.on_loss = note_loss, .migrate = add_shells, .user = &lost};
    assert_ok(weft_regions_load(regions, "tests/suites/compatibility/regions/checkpoint_1", &options));
    ck_assert_uint_eq(lost, 2);
    uint64_t loaded = weft_regions_hash(regions);
    assert_ok(weft_regions_balance(regions, NULL, NULL));
    ck_assert_uint_eq(weft_regions_hash(regions), loaded);
    assert_ok(weft_regions_step(regions));

    const weft_region *region = weft_regions_find(regions, 10.5, 1, 0);
    ck_assert_ptr_eq(region, weft_regions_at(regions, region->number));
    ck_assert(region->cell[0] == 1 && region->cell[1] == 1 && region->lower[0] == 10 && region->upper[1] == 5);
    uint64_t grams = 0;
    for (weft_entity e = weft_entity_first(region->world); !weft_entity_is_null(e);
         e = weft_entity_next(region->world, e)) {
        grams += tide_Load_pointer(region->world, e)->wet ? (uint64_t)tide_Load_pointer(region->world, e)->grams : 0;
    }
    weft_regions_sum(regions, &grams, 1);
    ck_assert_uint_eq(grams, 103 + 204);
    ck_assert_uint_eq(tide_Tally_read(weft_regions_at(regions, 0)->world)->pairs, 2);

    weft_regions_stats stats = weft_regions_get_stats(regions);
    ck_assert(stats.migrations == 1 && stats.ghosts == 6);
    ck_assert_uint_eq(stats.messages + stats.bytes + stats.collectives, 0);
    ck_assert(weft_regions_rank(regions) == 0 && weft_regions_rank_count(regions) == 1);
    ck_assert_uint_eq(weft_regions_count(regions), 4);
    ck_assert_int_eq(weft_regions_save(regions, "", NULL), WEFT_BAD_VALUE);
    ck_assert_str_ne(weft_regions_error(regions), "");
    weft_regions_destroy(regions);
}
