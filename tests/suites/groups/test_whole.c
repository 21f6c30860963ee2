/* Groups of a schema whose worlds stay whole. */
#include "support/test.h"
#include "weft/group.h"
#include "whole.h"

enum { WORLDS = 64, FRAMES = 8 };

/* One world has enough rows to share them among the threads that are running the others. */
static weft_status sow(void *user, weft_world *world, size_t index) {
    (void)user;
    whole_Diary_resource(world)->seed = (uint32_t)index % 9;
    return whole_Plant_spawn_many(world, NULL, index == 4 ? 1200 : index % 5, NULL);
}

static weft_status water(void *user, weft_world *world, size_t index) {
    (void)user;
    return whole_Rain_send(world, (whole_Rain){(uint32_t)index % 4});
}

TEST_LOOP(hooks_strings_tasks_and_async_events_give_what_they_would_alone, 1, 4) {
    weft_group *group =
        weft_group_create(&whole_schema, WORLDS, &(weft_config){.threads = (uint32_t)_i, .min_handoff_ns = 1});
    assert_ok(weft_group_each(group, sow, NULL));
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(weft_group_each(group, water, NULL));
        assert_ok(weft_group_update(group, 0.25F));
    }
    for (size_t i = 0; i < WORLDS; i++) {
        weft_world *alone = whole_world_create(&(weft_config){.threads = 1});
        sow(NULL, alone, i);
        for (int frame = 0; frame < FRAMES; frame++) {
            water(NULL, alone, i);
            weft_update(alone, 0.25F);
        }
        ck_assert_uint_eq(weft_world_hash(weft_group_world(group, i)), weft_world_hash(alone));
        weft_world_destroy(alone);
    }
    ck_assert_ptr_nonnull(strstr(whole_Diary_read(weft_group_world(group, 8))->text.text, "even odd"));
    weft_group_destroy(group);
}
