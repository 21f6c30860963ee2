/* Groups of a schema that ties its systems to threads, and calls that come from inside a world. */
#include "meddling.h"
#include "support/mistakes.h"
#include "support/test.h"
#include "tied.h"
#include "weft/group.h"

#include <pthread.h>

void (*meddle_with)(weft_world *world);

static mistake_log mistakes;
static weft_group *group;

static void make_group(void) {
    meddle_with = NULL;
    weft_config config = {.threads = 3, .min_handoff_ns = 1, .on_mistake = record_mistake, .user = &mistakes};
    group = weft_group_create(&tied_schema, 70, &config);
}

static void destroy_group(void) {
    weft_group_destroy(group);
    assert_no_mistake(&mistakes);
}

FIXTURE(make_group, destroy_group)

TEST(main_thread_systems_stay_on_the_caller_and_all_worlds_share_one_background_thread) {
    assert_ok(weft_group_update(group, 1));
    uint64_t self = (uint64_t)(uintptr_t)pthread_self();
    uint64_t background = tied_Seen_read(weft_group_world(group, 0))->background;
    ck_assert(background != 0 && background != self);
    for (size_t i = 0; i < weft_group_count(group); i++) {
        const tied_Seen *seen = tied_Seen_read(weft_group_world(group, i));
        ck_assert(seen->caller == self && seen->background == background);
    }
}

static weft_world *met[70];
static size_t met_count;

static void note_world(weft_world *world) {
    met[met_count++] = world;
}

TEST(exclusive_system_may_keep_the_address_of_its_world) {
    meddle_with = note_world;
    assert_ok(weft_group_update(group, 1));
    for (size_t i = 0; i < weft_group_count(group); i++) {
        ck_assert_ptr_eq(met[i], weft_group_world(group, i));
    }
}

static void change_the_group(weft_world *world) {
    (void)world;
    size_t refused = (size_t)(weft_group_update(group, 1) == WEFT_MISTAKE) + (weft_group_step(group) == WEFT_MISTAKE) +
                     (weft_group_remove(group, 1) == WEFT_MISTAKE) + (weft_group_add(group) == NULL) +
                     (weft_group_pause(group, 1, true) == WEFT_MISTAKE) +
                     (weft_group_reset(group, 1, NULL) == WEFT_MISTAKE) +
                     (weft_group_release(group, 1) == WEFT_MISTAKE);
    weft_group_destroy(group);
    ck_assert_uint_eq(refused, 7);
    meddle_with = NULL;
}

TEST(changing_a_group_from_inside_its_update_is_a_mistake) {
    meddle_with = change_the_group;
    assert_ok(weft_group_update(group, 1));
    ck_assert_uint_eq(mistakes.count, 8);
    assert_mistake(&mistakes, "weft_group_update was called while the group was running");
    ck_assert_uint_eq(weft_group_count(group), 70);
}

static void destroy_the_group(weft_world *world) {
    (void)world;
    weft_group_destroy(group);
}

TEST(destroying_a_group_from_inside_one_of_its_worlds_is_a_mistake_that_destroys_nothing) {
    meddle_with = destroy_the_group;
    assert_ok(weft_update(weft_group_world(group, 5), 1));
    assert_mistake(&mistakes, "while the world was running");
    ck_assert_uint_eq(weft_group_count(group), 70);
}
