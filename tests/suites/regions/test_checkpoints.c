#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's own switch, for mkdtemp */

#include "fixture.h"
#include "support/allocator.h"

#include <dirent.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[64];
static weft_regions *regions;

static const char *in_folder(const char *name) {
    static char path[400];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

/* Returns how many files the folder had. */
static int list_folder(bool removing) {
    int count = 0;
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        count += entry->d_name[0] != '.' && (!removing || remove(in_folder(entry->d_name)) == 0);
    }
    if (listing) {
        closedir(listing);
    }
    return count;
}

/* The folder is not there at first. */
static void set_up(void) {
    (void)snprintf(folder, sizeof folder, "/tmp/weft-regions-XXXXXX");
    ck_assert(mkdtemp(folder) && rmdir(folder) == 0);
    regions = create_populated(model_config(2, 2, 1, true), 100);
    step(regions, 2);
}

static void tear_down(void) {
    weft_regions_destroy(regions);
    list_folder(true);
    (void)remove(folder);
}

FIXTURE(set_up, tear_down)

static void assert_load_fails(weft_status status, const char *words) {
    uint64_t before = weft_regions_hash(regions);
    const weft_world *world = weft_regions_at(regions, 0)->world;
    ck_assert_int_eq(weft_regions_load(regions, folder, NULL), status);
    assert_contains(weft_regions_error(regions), words);
    ck_assert_ptr_eq(weft_regions_at(regions, 0)->world, world);
    ck_assert_uint_eq(weft_regions_hash(regions), before);
    step(regions, 1);
}

static void overwrite_byte(const char *name, long offset, int byte) {
    FILE *file = fopen(in_folder(name), "r+b");
    ck_assert(file && fseek(file, offset, SEEK_SET) == 0 && fputc(byte, file) == byte && fclose(file) == 0);
}

TEST(resumed_run_reaches_the_hash_of_an_unbroken_one) {
    for (int i = 0; i < 3; i++) {
        step(regions, 1);
        assert_ok(weft_regions_save(regions, folder, NULL));
        ck_assert_int_eq(list_folder(false), 5);
    }
    weft_regions *resumed = create(model_config(2, 2, 1, true));
    assert_ok(weft_regions_load(resumed, folder, NULL));
    ck_assert_uint_eq(weft_regions_hash(resumed), weft_regions_hash(regions));
    step(regions, 30); /* past a sort of the rows */
    step(resumed, 30);
    ck_assert_uint_eq(weft_regions_hash(resumed), weft_regions_hash(regions));
    weft_regions_destroy(resumed);
}

TEST(save_that_fails_leaves_the_last_checkpoint) {
    assert_ok(weft_regions_save(regions, folder, NULL));
    uint64_t saved = weft_regions_hash(regions);
    step(regions, 1);
    ck_assert_int_eq(mkdir(in_folder("b-2.save"), 0700), 0);
    ck_assert_int_eq(weft_regions_save(regions, folder, NULL), WEFT_IO_ERROR);
    assert_contains(weft_regions_error(regions), "b-2.save: cannot save");
    assert_ok(weft_regions_load(regions, folder, NULL));
    ck_assert_uint_eq(weft_regions_hash(regions), saved);
}

TEST(path_that_cannot_be_a_folder_is_refused) {
    char too_long[5000] = {0};
    memset(too_long, 'x', sizeof too_long - 1);
    ck_assert_int_eq(weft_regions_save(regions, too_long, NULL), WEFT_BAD_VALUE);
    ck_assert_int_eq(weft_regions_save(regions, "", NULL), WEFT_BAD_VALUE);
    ck_assert_int_eq(weft_regions_save(regions, in_folder("below"), NULL), WEFT_IO_ERROR);
    assert_contains(weft_regions_error(regions), "below: cannot make the folder");
    assert_load_fails(WEFT_NOT_FOUND, "there is no checkpoint here");
}

TEST(damaged_or_mixed_checkpoint_is_refused_and_changes_nothing) {
    assert_ok(weft_regions_save(regions, folder, NULL));
    char third[400];
    (void)snprintf(third, sizeof third, "%s", in_folder("a-3.save"));
    ck_assert_int_eq(rename(third, in_folder("a-2.save")), 0);
    assert_load_fails(WEFT_BAD_FILE, "a-2.save: it is damaged, or belongs to another checkpoint");
    ck_assert_int_eq(remove(in_folder("a-1.save")), 0);
    assert_load_fails(WEFT_IO_ERROR, "a-1.save: cannot read");
    overwrite_byte("manifest", 16, 1);
    assert_load_fails(WEFT_BAD_FILE, "manifest: it is damaged or cut short");
    overwrite_byte("manifest", 8, 2);
    assert_load_fails(WEFT_BAD_FILE, "manifest: its format is that of a later release");
    ck_assert_int_eq(weft_regions_save(regions, folder, NULL), WEFT_BAD_FILE);
    ck_assert_int_eq(truncate(in_folder("manifest"), 0), 0);
    assert_load_fails(WEFT_BAD_FILE, "manifest: it is not the manifest of a checkpoint");
    assert_ok(weft_regions_save(regions, folder, NULL));
    assert_ok(weft_regions_load(regions, folder, NULL));
}

TEST(checkpoint_of_another_grid_is_refused_with_both_grids) {
    weft_regions *other = create(model_config(2, 3, 1, true));
    assert_ok(weft_regions_save(other, folder, NULL));
    weft_regions_destroy(other);
    assert_load_fails(WEFT_BAD_FILE, "along y it has 3 regions from -8 to 24, periodic, and this program has 2 from");
    assert_ok(weft_regions_save(regions, folder, NULL));
    ck_assert_int_eq(list_folder(false), 5);
}

TEST(failed_step_is_never_saved_and_a_load_recovers_from_it) {
    assert_ok(weft_regions_save(regions, folder, NULL));
    step(regions, 1);
    test_heap heap = {0};
    weft_regions_config config = model_config(2, 2, 1, true);
    config.world.allocator = test_allocator(&heap);
    weft_regions *starved = create(config);
    weft_status status = WEFT_NO_MEMORY;
    for (size_t nth = 1; status != WEFT_OK; nth += 7) {
        ck_assert_int_eq(status, WEFT_NO_MEMORY);
        ck_assert_uint_eq(weft_entity_count(weft_regions_at(starved, 0)->world), 0);
        test_heap_fail_from(&heap, nth);
        status = weft_regions_load(starved, folder, NULL);
    }
    test_heap_fail_at(&heap, 20);
    ck_assert_int_eq(weft_regions_step(starved), WEFT_NO_MEMORY);
    ck_assert_int_eq(weft_regions_save(starved, folder, NULL), WEFT_NO_MEMORY);
    ck_assert_int_eq(weft_regions_balance(starved, NULL, NULL), WEFT_NO_MEMORY);
    assert_ok(weft_regions_load(starved, folder, NULL));
    step(starved, 1);
    ck_assert_uint_eq(weft_regions_hash(starved), weft_regions_hash(regions));
    weft_regions_destroy(starved);
    assert_no_leaks(&heap);
}

static double cost_of_nan(void *user, const weft_region *region) {
    (void)user;
    return region->number == 2 ? (double)NAN : 1;
}

TEST(cost_that_is_no_number_is_refused) {
    ck_assert_int_eq(weft_regions_balance(regions, cost_of_nan, NULL), WEFT_BAD_VALUE);
    assert_contains(weft_regions_error(regions), "the cost of region 2 is nan");
    step(regions, 1);
}
