/* Scans and the inspector, added after release 1.0. */
#define WEFT_INSPECTOR
#include "fixture.h"
#include "weft/inspector.h"

FIXTURE(make_world, destroy_world)

TEST(scan_reads_entities_in_bulk) {
    weft_entity raider = game_Raider_spawn(world, NULL);
    assert_ok(weft_entity_set_name(world, raider, "Olaf"));
    assert_ok(weft_entity_set_parent(world, raider, weft_entity_create(world)));
    size_t seen = 0;
    for (weft_scan scan = {.world = world}; weft_scan_next(&scan); seen++) {
        const void *points[WEFT_SCAN_ROWS];
        const char *names[WEFT_SCAN_ROWS];
        uint64_t rows = weft_entity_equal(scan.entities[0], raider) ? scan.rows : 0;
        ck_assert_uint_eq(weft_scan_having(&scan, &game_Raider_prefab.mark), rows);
        ck_assert_uint_eq(weft_scan_matching(&scan, &game_foes_query), rows);
        ck_assert_uint_eq(weft_scan_children(&scan, weft_entity_null(), NULL), rows);
        ck_assert_uint_eq(weft_scan_names(&scan, names), rows);
        ck_assert_uint_eq(weft_scan_values(&scan, &game_Health_component, 0, points), rows);
        ck_assert(rows == 0 || (strcmp(names[0], "Olaf") == 0 && *(const int32_t *)points[0] == 3));
    }
    ck_assert_uint_eq(seen, 2);
    ck_assert_str_eq(weft_query_name(&game_foes_query), "foes");
}

typedef struct console {
    weft_inspector *inspector;
    char reply[1024];
    int draws;
} console;

static void ask(console *c, const char *method) {
    char line[128];
    int size = snprintf(line, sizeof line, "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"%s\"}\n", method);
    ck_assert(size < WEFT_INSPECTOR_MAX_REQUEST && weft_inspector_feed(c->inspector, line, (size_t)size));
}

static void show_reply(void *user, const char *bytes, size_t size) {
    console *c = user;
    (void)snprintf(c->reply, sizeof c->reply, "%.*s", (int)size, bytes);
}

static bool draw_once(void *user) {
    return ((console *)user)->draws++ == 0;
}

TEST(inspector_answers_on_a_channel_of_the_games_own) {
    console c = {0};
    weft_inspector_options options = {
        .while_paused = draw_once, .send = show_reply, .user = &c, .frames_per_second = 500};
    c.inspector = weft_inspector_attach(world, &options);
    ask(&c, "systems.list");
    ask(&c, "entity.spawn");
    while (weft_entity_count(world) == 0) {
        ck_assert(!weft_inspector_poll(c.inspector));
    }
    ck_assert_str_eq(c.reply, "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{\"entity\":\"1v1\"}}\n");
    ck_assert_ptr_nonnull(weft_profile_current(world));

    ask(&c, "time.pause");
    ck_assert(weft_inspector_poll(c.inspector));
    ck_assert_int_eq(c.draws, 2);
    weft_inspector_detach(c.inspector);
    ck_assert_ptr_null(weft_profile_current(world));
}

TEST(pause_that_nothing_could_end_does_not_begin) {
    console c = {0};
    c.inspector = weft_inspector_attach(world, &(weft_inspector_options){.send = show_reply, .user = &c});
    ask(&c, "time.pause");
    weft_inspector_poll(c.inspector);
    ask(&c, "status");
    weft_inspector_poll(c.inspector);
    ck_assert_ptr_nonnull(strstr(c.reply, "\"paused\":false"));
}

TEST(inspector_runs_a_loop_that_nobody_inspects) {
    ck_assert_int_eq(weft_inspector_run(world, &(weft_loop){.dt = 100, .max_frames = 3}), 0);
    ck_assert_uint_eq(weft_world_time(world).frame, 3);
}
