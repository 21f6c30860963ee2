#include "fixture.h"

weft_world *world;
test_heap heap;
mistake_log mistakes;
weft_entity one, other;
action actions[3];
observations seen;
char journal[512];

void open_world(void) {
    seen = (observations){0};
    journal[0] = 0;
    world = game_world_create(&(weft_config){.threads = 2,
                                             .min_handoff_ns = 1,
                                             .max_hook_rounds = 50,
                                             .allocator = test_allocator(&heap),
                                             .on_mistake = record_mistake,
                                             .user = &mistakes});
    ck_assert_ptr_nonnull(world);
}

void close_world(void) {
    ck_assert_pstr_eq(world ? weft_world_verify(world) : NULL, NULL);
    weft_world_destroy(world);
    world = NULL;
    assert_no_mistake(&mistakes);
    assert_no_leaks(&heap);
}

void call_action(size_t system, const game_handles_param *handles) {
    if (actions[system]) {
        actions[system](handles);
        actions[system] = NULL;
    }
}

void run_action(action what) {
    actions[0] = what;
    assert_ok(weft_update(world, 0));
}

void write_journal(const char *hook, int code) {
    size_t used = strlen(journal);
    (void)snprintf(journal + used, sizeof journal - used, "%s%s:%d", used != 0 ? " " : "", hook, code);
}
