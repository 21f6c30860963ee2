/* A key of one integer, whose entities move between the id table and the map as it gains and loses holders. */
#include "fixture.h"

FIXTURE(open_world, close_world)

enum { HOLDERS = 40, KEYS = 60 };

/* Some keys are too large for the id table, or negative. */
static int32_t key_number(uint32_t number) {
    return number < KEYS - 6 ? (int32_t)number : ((int32_t)number - KEYS + 3) * 1000003;
}

static size_t wrong_spans(const weft_entity *holders) {
    size_t wrong = 0;
    for (uint32_t number = 0; number < KEYS; number++) {
        weft_entity_span found;
        wrong += game_by_heat_find(world, key_number(number), &found) != WEFT_OK;
        size_t expected = 0;
        for (size_t i = 0; i < HOLDERS; i++) {
            game_Tile tile;
            if (game_Tile_get(world, holders[i], &tile) && tile.heat == key_number(number)) {
                size_t at = 0;
                while (at < found.count && !weft_entity_equal(found.items[at], holders[i])) {
                    at++;
                }
                wrong += at == found.count || (at != 0 && found.items[at - 1].index >= holders[i].index);
                expected++;
            }
        }
        wrong += found.count != expected;
    }
    return wrong;
}

static void change_holder(weft_entity *holder, uint32_t dice) {
    game_Tile tile = {.heat = key_number(dice / 8 % KEYS)};
    if (dice % 8 < 3) {
        weft_entity_destroy(world, *holder);
        *holder = game_Box_spawn(world, &(game_Box){.tile = tile});
    } else if (dice % 8 == 3) {
        game_Tile_remove(world, *holder);
    } else if (dice % 8 == 4) {
        WEFT_EACH(game_tiles, row, world) {
            FIELD(row.tile, heat) ^= row.entity.index % 5 == 0;
        }
    } else {
        game_Tile_set(world, *holder, tile);
    }
}

TEST(index_of_ids_equals_a_scan) {
    weft_entity holders[HOLDERS] = {0};
    weft_entity kept[HOLDERS] = {0};
    weft_snapshot *snapshot = weft_snapshot_create(world);
    uint32_t dice = 1;
    size_t wrong = 0;
    for (int round = 1; round <= 300; round++) {
        for (int i = 0; i < round % 7; i++) {
            dice = dice * 1664525 + 1013904223;
            change_holder(&holders[(dice >> 24) % HOLDERS], dice >> 8);
        }
        if (round % 70 == 0) {
            assert_ok(weft_snapshot_restore(snapshot, world));
            memcpy(holders, kept, sizeof kept);
        } else if (round % 50 == 0) {
            assert_ok(weft_snapshot_take(snapshot, world));
            memcpy(kept, holders, sizeof kept);
        }
        wrong += wrong_spans(holders);
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_gt(game_Tile_count(world), HOLDERS / 2);
    weft_snapshot_destroy(snapshot);
}
