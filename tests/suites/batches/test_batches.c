/* Long runs of like commands are applied a column at a time. They must leave what the same calls leave one by one. */
#include "game.h"
#include "operations.h"
#include "support/test.h"

enum { MOST_STEPS = 4000, MOST_ENTITIES = 20000 };

static uint32_t next_random(uint32_t *state) {
    *state = *state * 1664525 + 1013904223;
    return *state >> 8;
}

static void apply_at_once(weft_world *world, game_Step step) {
    game_Thing thing = thing_for(step.number);
    weft_entity e = step.entity;
    switch (step.operation) {
    case SPAWN:
        game_Thing_spawn(world, &thing);
        break;
    case SPAWN_DEFAULT:
        game_Thing_spawn(world, NULL);
        break;
    case SPAWN_OTHER:
        game_Other_spawn(world, NULL);
        break;
    case ACQUIRE:
        game_things_acquire(world, &thing);
        break;
    case ADD_BYTE:
        game_Byte_set(world, e, (game_Byte){(uint8_t)step.number});
        break;
    case ADD_WIDE:
        game_Wide_set(world, e, wide_for(step.number));
        break;
    case ADD_WIDE_IF_ABSENT:
        game_Wide_add_if_absent(world, e, wide_for(step.number));
        break;
    case ADD_MARK:
        game_Mark_set(world, e);
        break;
    case ADD_ROOTED:
        game_Rooted_set(world, e);
        break;
    case REMOVE_BYTE:
        game_Byte_remove(world, e);
        break;
    case REMOVE_WIDE:
        game_Wide_remove(world, e);
        break;
    case REMOVE_MARK:
        game_Mark_remove(world, e);
        break;
    case REMOVE_ROOTED:
        game_Rooted_remove(world, e);
        break;
    default:
        weft_entity_destroy(world, e);
    }
}

/* Spawns come first, as they do when handles are reserved. Then come runs over stretches of the entities, forwards or
 * backwards, densely or not, with a repeated or a stale handle now and then. */
static size_t write_script(uint32_t *seed, const weft_entity *known, size_t known_count, game_Step *steps) {
    size_t count = 0;
    for (int run = 0; run < 6 && (run < 2 || known_count != 0); run++) {
        int32_t operation = (int32_t)(run < 2 ? next_random(seed) % ADD_BYTE
                                              : ADD_BYTE + next_random(seed) % (OPERATION_COUNT - ADD_BYTE));
        size_t length = next_random(seed) % (run < 2 ? 300 : 600);
        size_t at = next_random(seed);
        size_t stride = next_random(seed) % 2 == 0 ? 1 + next_random(seed) % 3 : known_count - 1;
        for (size_t i = 0; i < length; i++) {
            at = known_count != 0 ? (at + (next_random(seed) % 97 == 0 ? 0 : stride)) % known_count : 0;
            weft_entity entity = known_count != 0 ? known[at] : weft_entity_null();
            entity.generation += next_random(seed) % 199 == 0 ? 1000 : 0;
            steps[count++] = (game_Step){operation, entity, (int32_t)next_random(seed)};
        }
    }
    return count;
}

static void flip_some_flags(weft_world *world, const weft_entity *known, size_t count, uint32_t seed) {
    for (size_t i = 0; i < count / 8; i++) {
        weft_entity_set_active(world, known[next_random(&seed) % count], i % 2 == 0);
        game_Shield_enable(world, known[next_random(&seed) % count], i % 3 == 0);
    }
}

TEST_LOOP(batches_equal_their_commands_applied_one_by_one, 0, 4) {
    static game_Step steps[MOST_STEPS];
    static weft_entity known[MOST_ENTITIES];
    uint32_t seed = (uint32_t)_i;
    weft_world *queued = game_world_create(&(weft_config){.threads = 1});
    weft_world *direct = game_world_create(&(weft_config){.threads = 1});
    for (int frame = 0; frame < 40; frame++) {
        size_t known_count = 0;
        for (weft_entity e = weft_entity_first(direct); !weft_entity_is_null(e); e = weft_entity_next(direct, e)) {
            known[known_count++] = e;
        }
        if (_i % 2 != 0) {
            flip_some_flags(queued, known, known_count, seed);
            flip_some_flags(direct, known, known_count, seed);
        }
        size_t count = write_script(&seed, known, known_count, steps);
        assert_ok(game_Script_insert(queued, (game_Script){game_Step_list_of(steps, (uint32_t)count)}));
        assert_ok(weft_update(queued, 0));
        assert_ok(game_Script_insert(queued, game_Script_default()));
        for (size_t i = 0; i < count; i++) {
            apply_at_once(direct, steps[i]);
        }
        assert_ok(weft_update(direct, 0));

        ck_assert_pstr_eq(weft_world_verify(queued), NULL);
        ck_assert_uint_eq(weft_world_diff(queued, direct, NULL, NULL), 0);
        ck_assert_uint_eq(weft_world_hash(queued), weft_world_hash(direct));
        ck_assert_uint_eq(game_things_available(queued), game_things_available(direct));
    }
    ck_assert_uint_gt(weft_entity_count(queued), 1000);
    weft_world_destroy(queued);
    weft_world_destroy(direct);
}
