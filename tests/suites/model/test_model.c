/* Plays random moves, at once and queued, on a real world and on the model, and compares the two after every step.
 * WEFT_SOAK_SECONDS keeps one world going for that long on fresh seeds; WEFT_SEED replays such a run. */
#include "edits.h"
#include "game.h"
#include "host.h"
#include "model.h"
#include "support/allocator.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CROWD = 150, STEPS = 1200 };

script the_script;

static model expected;
static test_heap heap;
static weft_world *world;
static uint64_t random_state;

static void open_world(void) {
    world = game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
    ck_assert_ptr_nonnull(world);
}

static void close_world(void) {
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

FIXTURE(open_world, close_world)

static size_t below(size_t limit) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(random_state >> 33) % limit;
}

/* Mostly a living entity, but also dead ones and null. Low slots are favoured, so that moves meet. */
static weft_entity pick_entity(void) {
    const record *r = expected.records;
    for (size_t tries = 0; tries < 4 && !r->alive; tries++) {
        r = &expected.records[below(below(expected.extent + 1) + 1)];
    }
    return r->handle;
}

static move pick_move(void) {
    static const verb verbs[] = {
        CREATE, SPAWN_ROCKS, SPAWN_LETTERS, ACQUIRE,    CLONE,   CLONE,   SET,           SET,   SET,    SET,
        SET,    SET,         SET_IF_ABSENT, SET_LETTER, REMOVE,  REMOVE,  REMOVE_LETTER, CLEAR, ENABLE, ACTIVATE,
        RENAME, REPARENT,    REPARENT,      RELEASE,    DESTROY, DESTROY, LINK,          LINK,  LINK,   LINK};
    move m = {.verb = verbs[below(sizeof verbs / sizeof *verbs)], .count = 1};
    m.verb = below(60) == 0 ? TRIM : below(900) == 0 ? CLEAR_WORLD : m.verb;
    m.verb = m.verb <= CLONE && expected.alive > CROWD ? DESTROY : m.verb;
    m.entity = below(10) == 0 ? weft_entity_null() : pick_entity();
    m.parent = below(5) == 0 ? weft_entity_null() : pick_entity();
    m.link = (link_kind)below(LINK_COUNT);
    m.part = (part)below(PART_COUNT);
    m.number = (int)below(4);
    m.on = below(3) != 0;
    if (m.verb == SPAWN_ROCKS || m.verb == SPAWN_LETTERS) {
        m.count += below(below(12) == 0 ? MAX_BATCH : 2);
    }
    return m;
}

/* Now and then the allocator refuses, and then the move must happen whole and say so, or not at all. The
 * policies of a death may be left for the next commit. */
static const char *step_at_once(void) {
    move m = pick_move();
    bool starved = the_script.quiet_hooks = below(3) == 0;
    if (starved) {
        (below(2) == 0 ? test_heap_fail_at : test_heap_fail_from)(&heap, 1 + below(1 + below(8)));
    }
    size_t alive = weft_entity_count(world);
    weft_status status = host_make(world, &m);
    test_heap_recover(&heap);
    if (starved && status == WEFT_NO_MEMORY && weft_entity_count(world) < alive) {
        status = weft_schedule_run(world, &game_pre_update_schedule); /* which is empty, and only commits */
    }
    bool agreed = (starved && status == WEFT_NO_MEMORY) || status == model_make(&expected, &m);
    the_script.quiet_hooks = false;
    return agreed ? NULL : "the status of a call";
}

static const char *step_through_row(void) {
    game_notes_row row;
    weft_entity entity = pick_entity();
    record *r = model_find(&expected, entity);
    bool found = game_notes_get(world, entity, &row);
    if (found) {
        int number = FIELD(row.note, number) = (int)below(4);
        edit_text(weft_world_heap(world), &FIELD(row.note, text), number, (edit_way)below(EDIT_WAYS));
        model_write(r, NOTE, number);
    }
    return found == (r && record_shows_note(r) && !r->has[TAG]) ? NULL : "one entity through a query";
}

static void expect_store(part p) {
    record *own = model_find(&expected, the_script.store.entity);
    record *other = model_find(&expected, the_script.store.parent);
    if (the_script.store_way < STORE_BY_ASSIGNING) {
        model_write(own, p, the_script.store.number);
    } else if (own && own->has[p] && other && other->has[p]) {
        int before = own->number[p];
        model_write(own, p, other->number[p]);
        model_write(other, p, the_script.store_way == STORE_BY_SWAPPING ? before : other->number[p]);
    }
}

static const char *step_frame(void) {
    the_script.move_count = below(MAX_MOVES + 1);
    for (size_t i = 0; i < the_script.move_count; i++) {
        the_script.moves[i] = pick_move();
    }
    the_script.store = pick_move();
    the_script.store_way = (store_way)below(STORE_WAYS);
    the_script.edit_way = (edit_way)below(EDIT_WAYS);
    the_script.rewritten = (int)below(8);
    bool watching = below(3) != 0;
    uint64_t ignored = weft_system_get_stats(world, &game_play_system).ignored_commands;
    if (weft_system_enable(world, &game_watch_system, watching) != WEFT_OK || weft_update(world, 0) != WEFT_OK) {
        return "the status of an update";
    }
    for (record *r = expected.records; r < expected.records + expected.extent; r++) {
        if (record_shows_note(r) && r->has[MARK] && r->number[NOTE] == the_script.rewritten) {
            model_write(r, NOTE, (the_script.rewritten + 1) % 4);
        }
    }
    expect_store(NOTE);
    expect_store(BAG);
    for (const move *m = the_script.moves; m < the_script.moves + the_script.move_count; m++) {
        ignored += model_make(&expected, m) != WEFT_OK && m->verb != ACQUIRE;
    }
    model_apply_policies(&expected);
    if (watching) {
        model_watch(&expected);
    }
    if (memcmp(expected.reports, the_script.reports, sizeof expected.reports) != 0) {
        return "what a reader or a hook saw";
    }
    return ignored == weft_system_get_stats(world, &game_play_system).ignored_commands ? NULL : "the ignored commands";
}

/* A write through a row is compared at the next update, so a frame follows it before anything can write it back. */
static const char *step(void) {
    size_t kind = below(10);
    const char *difference = kind == 0 ? step_through_row() : NULL;
    difference = difference ? difference : kind < 3 ? step_frame() : step_at_once();
    difference = !difference && expected.heirs_born != the_script.heirs.count ? "what a hook created" : difference;
    expected.heirs_born = the_script.heirs.count = 0;
    return difference ? difference : model_compare(&expected, world);
}

static void play(uint64_t seed) {
    random_state = seed;
    const char *difference = NULL;
    size_t steps = 0;
    for (; !difference && steps < STEPS; steps++) {
        difference = step();
    }
    ck_assert_msg(!difference, "seed %llu, step %zu differs in: %s", (unsigned long long)seed, steps, difference);
}

TEST_LOOP(random_moves_agree_with_the_model, 0, 4) {
    play((uint64_t)_i);
    for (size_t kind = 0; kind < REPORT_COUNT; kind++) {
        ck_assert_uint_gt(the_script.reports[kind].count, 20);
    }
    for (link_kind kind = 0; kind < LINK_COUNT; kind++) {
        ck_assert_uint_gt(expected.policies_applied[kind], 10);
    }
}

static size_t bytes_when_empty(void) {
    the_script.move_count = 0;
    the_script.quiet_hooks = true;
    move clear = {.verb = CLEAR_WORLD};
    ck_assert_int_eq(host_make(world, &clear), model_make(&expected, &clear));
    the_script.quiet_hooks = false;
    assert_ok(weft_system_enable(world, &game_watch_system, false));
    assert_ok(weft_update(world, 0));
    assert_ok(weft_update(world, 0));
    assert_ok(weft_world_trim(world));
    return heap.bytes;
}

static uint64_t setting(const char *name, uint64_t otherwise) {
    const char *text = getenv(name);
    return text && text[0] ? strtoull(text, NULL, 10) : otherwise;
}

/* A trim keeps one slot for each entity of the largest crowd so far, so the level may rise by that much and no more. */
TEST(memory_stays_flat_from_round_to_round) {
    enum { BYTES_PER_SLOT = 96 };
    uint64_t seconds = setting("WEFT_SOAK_SECONDS", 0);
    time_t start = time(NULL);
    uint64_t seed = setting("WEFT_SEED", seconds != 0 ? (uint64_t)start << 20 : 100);
    if (seconds != 0) {
        printf("soaking %s storage from WEFT_SEED=%llu\n", VARIANT, (unsigned long long)seed);
        fflush(stdout);
    }
    play(seed);
    size_t level = bytes_when_empty();
    for (uint64_t round = 1; round < 3 || difftime(time(NULL), start) < (double)seconds; round++) {
        play(seed + round);
        ck_assert_uint_le(bytes_when_empty(), level + expected.extent * BYTES_PER_SLOT);
    }
}
