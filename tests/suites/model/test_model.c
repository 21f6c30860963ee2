/* Applies random operations, at once and queued, on a real world and on the model, and compares the two after every
 * step. WEFT_SOAK_SECONDS keeps one world going for that long on fresh seeds; WEFT_SEED replays such a run. */
#include "edits.h"
#include "game.h"
#include "host.h"
#include "model.h"
#include "support/allocator.h"
#include "support/float_modes.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_ALIVE = 150, STEPS = 1500 };

scenario the_scenario;

static model expected;
static test_heap heap;
static weft_world *world;
static uint64_t random_state;

/* A save, with all that the model and the bodies knew when it was made. */
static struct {
    weft_save_buffer buffer;
    uint64_t hash;
    model expected;
    checksum observed[OBSERVATION_COUNT];
} saved;

static bool keeps_world; /* loads never replace it with a new one */
static size_t loads;
static int float_mode;

static void open_world(void) {
    world = game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
    ck_assert_ptr_nonnull(world);
}

static void close_world(void) {
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

FIXTURE(open_world, close_world)

static size_t random_below(size_t limit) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(random_state >> 33) % limit;
}

/* Mostly a living entity, but also dead ones and null. Low slots are favoured, so that operations meet. */
static weft_entity pick_entity(void) {
    const record *r = expected.records;
    for (size_t tries = 0; tries < 4 && !r->alive; tries++) {
        r = &expected.records[random_below(random_below(expected.extent + 1) + 1)];
    }
    return r->handle;
}

static operation pick_operation(void) {
    static const operation_kind kinds[] = {
        CREATE,        SPAWN_ROCKS,  SPAWN_LETTERS, ACQUIRE,  CLONE,         CLONE,      SET,        SET,
        SET,           SET,          SET,           SET,      SET_IF_ABSENT, SET_LETTER, REMOVE,     REMOVE,
        REMOVE_LETTER, CLEAR,        ENABLE,        ACTIVATE, RENAME,        REPARENT,   REPARENT,   RELEASE,
        DESTROY,       DESTROY,      LINK,          LINK,     LINK,          LINK,       CLONE_TREE, CLONE_TREE,
        RENAME_LOCAL,  RENAME_LOCAL, RENAME_LOCAL,  REPARENT, REPARENT,      LINK,       LINK,       DESTROY};
    operation op = {.kind = kinds[random_below(sizeof kinds / sizeof *kinds)], .count = 1};
    op.kind = random_below(60) == 0 ? TRIM : random_below(900) == 0 ? CLEAR_WORLD : op.kind;
    op.kind = op.kind <= CLONE_TREE && expected.alive > MAX_ALIVE ? DESTROY : op.kind;
    op.entity = random_below(10) == 0 ? weft_entity_null() : pick_entity();
    op.parent = random_below(5) == 0 ? weft_entity_null() : pick_entity();
    const record *r = model_find(&expected, op.entity);
    if (r && op.kind == LINK && random_below(3) == 0) {
        op.parent = weft_entity_is_null(r->parent) ? r->handle : r->parent; /* so that trees have links within them */
    } else if (r && op.kind == CLONE_TREE && !weft_entity_is_null(r->parent)) {
        op.entity = r->parent;
    }
    op.link = (link_kind)random_below(LINK_COUNT);
    op.component = (component_id)random_below(COMPONENT_COUNT);
    op.number = (int)random_below(4);
    op.on = random_below(3) != 0;
    if (op.kind == SPAWN_ROCKS || op.kind == SPAWN_LETTERS) {
        op.count += random_below(random_below(12) == 0 ? MAX_BATCH : 2);
    }
    return op;
}

/* Now and then the allocator refuses, and then the operation must happen whole and say so, or not at all. The
 * policies of a death may be left for the next commit. */
static const char *step_immediate(void) {
    operation op = pick_operation();
    bool low_memory = the_scenario.mute_hooks = random_below(3) == 0;
    if (low_memory) {
        (random_below(2) == 0 ? test_heap_fail_at : test_heap_fail_from)(&heap, 1 + random_below(1 + random_below(8)));
    }
    size_t alive = weft_entity_count(world);
    weft_status status = host_apply(world, &op);
    test_heap_recover(&heap);
    if (low_memory && status == WEFT_NO_MEMORY && weft_entity_count(world) < alive) {
        status = weft_schedule_run(world, &game_pre_update_schedule); /* which is empty, and only commits */
    }
    bool agreed = (low_memory && status == WEFT_NO_MEMORY) || status == model_apply(&expected, &op);
    the_scenario.mute_hooks = false;
    return agreed ? NULL : "the status of a call";
}

/* The weights are zero, negative zero and subnormal, which are all equal as floats in some mode. */
static const char *write_note(game_notes_row row, record *r) {
    static const uint32_t weights[] = {0, 0x80000000, 1, 2};
    uint64_t hash = weft_world_hash(world);
    int cache = FIELD(row.note, cache) = (int)random_below(100);
    if (weft_world_hash(world) != hash) {
        return "the hash after a write to a transient field";
    }
    uint32_t weight = random_below(2) == 0 ? r->weight : weights[random_below(4)];
    memcpy(&FIELD(row.note, weight), &weight, sizeof weight);
    model_write_extras(r, weight, cache);
    if (random_below(2) == 0) {
        int number = FIELD(row.note, number) = (int)random_below(4);
        edit_text(weft_world_heap(world), &FIELD(row.note, text), number, (edit_method)random_below(EDIT_METHOD_COUNT));
        model_write(r, NOTE, number);
    }
    return NULL;
}

/* `before` gets the entity's record as it was, if there is a row to write to. */
static const char *step_through_row(record *before) {
    game_notes_row row = {0};
    weft_entity entity = pick_entity();
    if (random_below(2) == 0 && game_notes_first(world, &row)) {
        entity = row.entity;
    }
    record *r = model_find(&expected, entity);
    bool found = game_notes_get(world, entity, &row);
    if (found != (r && record_shows_note(r) && !r->has[TAG])) {
        return "one entity through a query";
    }
    *before = found ? *r : *before;
    return found ? write_note(row, r) : NULL;
}

/* A value that is written back before the next update has not changed, even across a save and a load. */
static const char *step_write_back(const record *before) {
    game_notes_row row = {0};
    if (!game_notes_get(world, before->handle, &row)) {
        return "the row to write back to";
    }
    FIELD(row.note, number) = before->number[NOTE];
    FIELD(row.note, cache) = before->cache;
    memcpy(&FIELD(row.note, weight), &before->weight, sizeof before->weight);
    edit_text(weft_world_heap(world), &FIELD(row.note, text), before->number[NOTE], EDIT_AT_ONCE);
    *model_find(&expected, before->handle) = *before;
    return NULL;
}

static const char *step_float_mode(void) {
    uint64_t hash = weft_world_hash(world);
    float_mode = (int)random_below(FLOAT_MODE_COUNT);
    enter_float_mode(float_mode);
    return weft_world_hash(world) == hash ? NULL : "the hash in another float mode";
}

static const char *step_save(void) {
    saved.hash = weft_world_hash(world);
    saved.expected = expected;
    memcpy(saved.observed, the_scenario.observed, sizeof saved.observed);
    return weft_save_memory(world, &saved.buffer) == WEFT_OK ? NULL : "the status of a save";
}

/* The world and the model both go back to the last save. Half of the time, the world is a new one. */
static const char *step_load(void) {
    if (random_below(2) == 0 && !keeps_world) {
        the_scenario.mute_hooks = true;
        weft_world_destroy(world);
        the_scenario.mute_hooks = false;
        open_world();
    }
    if (weft_load_memory(world, saved.buffer.bytes, saved.buffer.size) != WEFT_OK) {
        return "the status of a load";
    }
    loads++;
    expected = saved.expected;
    memcpy(the_scenario.observed, saved.observed, sizeof saved.observed);
    for (record *r = expected.records; r < expected.records + expected.extent; r++) {
        model_write_extras(r, r->weight, DEFAULT_CACHE);
    }
    weft_save_buffer_free(&saved.buffer);
    return weft_world_hash(world) == saved.hash ? NULL : "the hash after a load";
}

static void expect_store(component_id c) {
    record *own = model_find(&expected, the_scenario.store.entity);
    record *other = model_find(&expected, the_scenario.store.parent);
    if (the_scenario.store_method < STORE_BY_ASSIGNING) {
        model_write(own, c, the_scenario.store.number);
        model_write_extras(c == NOTE && the_scenario.store_method == STORE_A_VIEW ? own : NULL, 0, 0);
    } else if (own && own->has[c] && other && other->has[c]) {
        int before = own->number[c];
        model_write(own, c, other->number[c]);
        model_write(other, c, the_scenario.store_method == STORE_BY_SWAPPING ? before : other->number[c]);
    }
}

static const char *step_frame(void) {
    the_scenario.operation_count = random_below(MAX_OPERATIONS + 1);
    for (size_t i = 0; i < the_scenario.operation_count; i++) {
        the_scenario.operations[i] = pick_operation();
    }
    the_scenario.store = pick_operation();
    the_scenario.store_method = (store_method)random_below(STORE_METHOD_COUNT);
    the_scenario.edit_method = (edit_method)random_below(EDIT_METHOD_COUNT);
    the_scenario.rewritten = (int)random_below(8);
    the_scenario.cache = (int)random_below(100);
    bool watching = random_below(3) != 0;
    uint64_t ignored = weft_system_get_stats(world, &game_play_system).ignored_commands;
    if (weft_system_enable(world, &game_watch_system, watching) != WEFT_OK || weft_update(world, 0) != WEFT_OK) {
        return "the status of an update";
    }
    if (the_scenario.float_modes[0] != float_mode || the_scenario.float_modes[1] != float_mode) {
        return "the float mode of a body";
    }
    for (record *r = expected.records; r < expected.records + expected.extent; r++) {
        bool rewritten = record_shows_note(r) && r->has[MARK];
        model_write_extras(rewritten ? r : NULL, r->weight, the_scenario.cache);
        if (rewritten && r->number[NOTE] == the_scenario.rewritten) {
            model_write(r, NOTE, (the_scenario.rewritten + 1) % 4);
        }
    }
    expect_store(NOTE);
    expect_store(BAG);
    for (const operation *op = the_scenario.operations; op < the_scenario.operations + the_scenario.operation_count;
         op++) {
        ignored += model_apply(&expected, op) != WEFT_OK && op->kind != ACQUIRE;
    }
    model_apply_policies(&expected);
    if (watching) {
        model_watch(&expected);
    }
    if (memcmp(expected.observed, the_scenario.observed, sizeof expected.observed) != 0) {
        return "what a reader or a hook saw";
    }
    return ignored == weft_system_get_stats(world, &game_play_system).ignored_commands ? NULL : "the ignored commands";
}

/* Makes the host's write through a row, if one is wanted, with perhaps a save and a load before the next update. */
static const char *step_between_updates(bool writing, bool *loaded) {
    record before = {.alive = false};
    const char *difference = writing ? step_through_row(&before) : NULL;
    bool saving = random_below(writing ? 3 : 50) == 0;
    difference = !difference && saving ? step_save() : difference;
    *loaded = saved.buffer.size != 0 && random_below(writing ? 2 : 4) == 0;
    difference = !difference && *loaded ? step_load() : difference;
    bool writing_back = before.alive && (saving || !*loaded) && random_below(2) == 0;
    return !difference && writing_back ? step_write_back(&before) : difference;
}

/* The model marks a write through a row at once, and the world at the next update. So a frame follows such a write, and
 * each load, before any operation can overwrite it. */
static const char *step(void) {
    size_t kind = random_below(10);
    bool loaded = false;
    const char *difference = random_below(10) == 0 ? step_float_mode() : NULL;
    difference = difference ? difference : step_between_updates(kind == 0, &loaded);
    difference = difference ? difference : kind < 3 || loaded ? step_frame() : step_immediate();
    difference = !difference && observed_float_mode() != float_mode ? "the host's float mode" : difference;
    difference = !difference && expected.hook_spawns_applied != the_scenario.hook_spawns.count ? "what a hook created"
                                                                                               : difference;
    expected.hook_spawns_applied = the_scenario.hook_spawns.count = 0;
    return difference ? difference : model_compare(&expected, world);
}

static void run_seed(uint64_t seed) {
    random_state = seed;
    const char *difference = NULL;
    size_t steps = 0;
    for (; !difference && steps < STEPS; steps++) {
        difference = step();
    }
    weft_save_buffer_free(&saved.buffer);
    enter_float_mode(float_mode = MODE_DEFAULT);
    ck_assert_msg(!difference, "seed %llu, step %zu differs in: %s", (unsigned long long)seed, steps, difference);
}

TEST_LOOP(random_operations_agree_with_the_model, 0, 4) {
    run_seed((uint64_t)_i);
    for (size_t kind = 0; kind < OBSERVATION_COUNT; kind++) {
        ck_assert_uint_gt(the_scenario.observed[kind].count, 20);
    }
    for (link_kind kind = 0; kind < LINK_COUNT; kind++) {
        ck_assert_uint_gt(expected.policies_applied[kind], 10);
    }
    ck_assert_uint_gt(expected.descendants_cloned, 10);
    ck_assert_uint_gt(expected.links_redirected, 0);
    ck_assert_uint_gt(loads, 10);
}

static size_t bytes_when_empty(void) {
    the_scenario.operation_count = 0;
    the_scenario.mute_hooks = true;
    operation clear = {.kind = CLEAR_WORLD};
    ck_assert_int_eq(host_apply(world, &clear), model_apply(&expected, &clear));
    the_scenario.mute_hooks = false;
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

/* A trim keeps one slot for each entity of the largest world so far, so the level may rise by that much and no more. */
TEST(memory_stays_flat_from_round_to_round) {
    enum { BYTES_PER_SLOT = 96 };
    uint64_t seconds = setting("WEFT_SOAK_SECONDS", 0);
    time_t start = time(NULL);
    uint64_t seed = setting("WEFT_SEED", seconds != 0 ? (uint64_t)start << 20 : 100);
    if (seconds != 0) {
        printf("soaking %s storage from WEFT_SEED=%llu\n", VARIANT, (unsigned long long)seed);
        fflush(stdout);
    }
    keeps_world = true;
    run_seed(seed);
    size_t level = bytes_when_empty();
    for (uint64_t round = 1; round < 3 || difftime(time(NULL), start) < (double)seconds; round++) {
        run_seed(seed + round);
        ck_assert_uint_le(bytes_when_empty(), level + expected.extent * BYTES_PER_SLOT);
    }
}
