/* Random programs that change keys by every route, after which each index must equal a scan of the world. */
#include "fixture.h"

enum { MAX_SLOTS = 4096, MAX_Y = 3 };

FIXTURE(open_world, close_world)

static uint64_t random_state;

static uint32_t below(uint32_t limit) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(random_state >> 33) % limit;
}

/* The living entities by index, as of the last scan. */
static weft_entity slots[MAX_SLOTS];
static uint32_t extent;

static void scan_slots(void) {
    memset(slots, 0, sizeof slots);
    extent = 1;
    for (weft_entity e = weft_entity_first(world); !weft_entity_is_null(e); e = weft_entity_next(world, e)) {
        slots[e.index] = e;
        extent = e.index < extent ? extent : e.index + 1;
    }
}

/* Each entity must be the next of its key's span, and no span may have more. */
static bool indexes_equal_a_scan(void) {
    weft_entity_span crates[GRID][MAX_Y];
    weft_entity_span voxels[GRID][MAX_Y];
    bool same = true;
    for (int32_t i = 0; i < GRID * MAX_Y; i++) {
        same = same && game_crates_find(world, i % GRID, i / GRID, &crates[i % GRID][i / GRID]) == WEFT_OK &&
               game_voxels_find(world, i % GRID, i / GRID, 0, &voxels[i % GRID][i / GRID]) == WEFT_OK;
    }
    scan_slots();
    for (const weft_entity *e = slots; same && e != slots + extent; e++) {
        game_Tile tile;
        if (!game_Tile_get(world, *e, &tile) || tile.cell.y >= MAX_Y) {
            continue;
        }
        bool crate = game_Crate_has(world, *e) && game_Tile_enabled(world, *e) && weft_entity_active(world, *e);
        weft_entity_span *spans[] = {&voxels[tile.cell.x][tile.cell.y], &crates[tile.cell.x][tile.cell.y]};
        for (size_t i = 0; same && i < (crate ? 2 : 1); i++) {
            same = spans[i]->count-- != 0 && weft_entity_equal(*spans[i]->items++, *e);
        }
    }
    for (int32_t i = 0; same && i < GRID * MAX_Y; i++) {
        same = crates[i % GRID][i / GRID].count == 0 && voxels[i % GRID][i / GRID].count == 0;
    }
    return same;
}

typedef enum route {
    BY_SET,
    BY_POINTER,
    BY_PATH,
    BY_LOOKUP_AND_COMMAND,
    BY_HOOK,
    BY_CLONE,
    BY_POOL,
    BY_SCENE,
    BY_DESTROY,
    BY_REMOVE,
    BY_FILTER,
    BY_ENABLE,
    BY_ACTIVATE,
    BY_ROWS,
    BY_HOST_BATCH,
    BY_RESTORE,
    BY_UNDO,
    BY_LOAD,
    ROUTE_COUNT
} route;

static weft_snapshot *snapshot;
static weft_history *history;
static weft_save_buffer save;

static void write_through_pointer(weft_entity entity, int32_t x) {
#ifdef VARIANT_FIELDS
    game_tiles_row row;
    game_Cell *cell = game_tiles_get(world, entity, &row) ? row.tile.cell : NULL;
#else
    game_Tile *tile = game_Tile_pointer(world, entity);
    game_Cell *cell = tile ? &tile->cell : NULL;
#endif
    weft_entity_span found;
    game_crates_find(world, x, 0, &found);
    if (cell) {
        cell->x = x;
    }
}

static void change_entity(route by, weft_entity entity, int32_t x) {
    static const char scene[] = "{\"weft_scene\": 1, \"entities\": [{\"prefab\": \"Box\"}]}";
    switch (by) {
    case BY_SET:
        game_Tile_set(world, entity, (game_Tile){.cell = {x, (int32_t)below(MAX_Y)}});
        break;
    case BY_POINTER:
        write_through_pointer(entity, x);
        break;
    case BY_PATH:
        weft_path_set(world, entity, "Tile.cell.x", &weft_i32_type, &x);
        break;
    case BY_LOOKUP_AND_COMMAND:
        the_script = (script){.stored = entity, .queued = slots[below(extent)], .x = x};
        weft_system_run(world, &game_act_system, 0);
        break;
    case BY_HOOK:
        game_Witness_remove(world, entity);
        game_Witness_set(world, entity, (game_Witness){.order = x});
        break;
    case BY_CLONE:
        weft_entity_clone(world, entity);
        break;
    case BY_POOL:
        game_boxes_release(world, game_boxes_acquire(world, NULL));
        game_boxes_acquire(world, &(game_Box){.tile.cell.x = x});
        break;
    case BY_SCENE:
        weft_scene_spawn(world, weft_scene_string(NULL, scene), weft_entity_null(), NULL);
        break;
    case BY_DESTROY:
        weft_entity_destroy(world, entity);
        break;
    case BY_REMOVE:
        game_Tile_remove(world, entity);
        break;
    case BY_FILTER:
        (x == 0 ? game_Crate_remove : game_Crate_set)(world, entity);
        break;
    case BY_ENABLE:
        game_Tile_enable(world, entity, x != 0);
        break;
    default:
        weft_entity_set_active(world, entity, x != 0);
    }
}

static void write_in_batches(uint32_t every) {
    WEFT_EACH_BATCH(game_tiles, batch, world) {
        for (size_t i = 0; i < batch.count; i++) {
#ifdef VARIANT_FIELDS
            game_Cell *cell = &batch.tile.cell[i];
#else
            game_Cell *cell = &batch.tile[i].cell;
#endif
            cell->y = batch.entities[i].index % every == 0 ? 0 : cell->y;
        }
    }
}

/* Returning to an earlier state is rarer than keeping one. */
static void change_world(route by) {
    bool back = below(3) == 0;
    if (by == BY_ROWS) {
        the_script = (script){.every = 1 + below(20), .nudges = back};
        weft_schedule_run(world, &game_rows_schedule);
    } else if (by == BY_HOST_BATCH) {
        write_in_batches(1 + below(20));
    } else if (by == BY_RESTORE) {
        back ? weft_snapshot_restore(snapshot, world) : weft_snapshot_take(snapshot, world);
    } else if (by == BY_UNDO) {
        back ? weft_history_undo(history) : weft_history_record(history);
    } else {
        back ? weft_load_memory(world, save.bytes, save.size) : weft_save_memory(world, &save);
    }
}

/* Some steps change more entities than a write log lists. Returns the hash of the world that the program leaves. */
static uint64_t play(uint64_t seed, size_t boxes, size_t steps, bool starved) {
    random_state = seed;
    assert_ok(game_Box_spawn_many(world, NULL, boxes, NULL));
    snapshot = weft_snapshot_create(world);
    history = weft_history_create(world, 3);
    assert_ok(weft_save_memory(world, &save));
    size_t step = 0;
    route by = BY_SET;
    for (; step < steps && indexes_equal_a_scan(); step++) {
        by = (route)(step < ROUTE_COUNT ? step : below(ROUTE_COUNT));
        if (starved) {
            test_heap_fail_at(&heap, 1 + below(12));
        }
        for (uint32_t i = below(8) == 0 && by != BY_SCENE ? 90 : 1 + below(3); by < BY_ROWS && i != 0; i--) {
            change_entity(by, slots[below(extent)], (int32_t)below(GRID));
        }
        if (by >= BY_ROWS) {
            change_world(by);
        }
        weft_entity_span found;
        game_voxels_find(world, 0, 0, 0, &found);
        test_heap_recover(&heap);
    }
    ck_assert_msg(step == steps, "seed %d differs before step %zu, after route %d", (int)seed, step, (int)by);
    weft_snapshot_destroy(snapshot);
    weft_history_destroy(history);
    weft_save_buffer_free(&save);
    return weft_world_hash(world);
}

TEST_LOOP(index_equals_a_scan_after_a_change_by_any_route, 0, 4) {
    play((uint64_t)_i, 300, 400, _i % 2 == 1);
}

TEST(random_program_has_one_result_at_any_thread_count) {
    uint64_t serial = play(9, 2500, 60, false);
    weft_world_destroy(world);
    world = create_world(3);
    ck_assert(play(9, 2500, 60, false) == serial);
}

TEST(worlds_that_reach_one_state_by_different_histories_give_equal_spans) {
    play(11, 300, 150, false);
    weft_world *loaded = create_world(1);
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_load_memory(loaded, save.bytes, save.size));
    size_t total = 0;
    for (int32_t i = 0; i < GRID * MAX_Y; i++) {
        weft_entity_span played;
        weft_entity_span fresh;
        assert_ok(game_crates_find(world, i % GRID, i / GRID, &played));
        assert_ok(game_crates_find(loaded, i % GRID, i / GRID, &fresh));
        ck_assert(span_is(played, fresh.items, fresh.count));
        total += fresh.count;
    }
    ck_assert_uint_gt(total, 50);
    weft_save_buffer_free(&save);
    weft_world_destroy(loaded);
}
