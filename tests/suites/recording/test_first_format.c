/* version1.rec was written by the first release that could record, and every later one must play it. It takes each
 * route that has a description, loads a scene of templates, and once goes back and plays on. */
#include "fixture.h"

#include <math.h>

static void refuse_loss(void *user, const weft_loss *loss) {
    (void)user;
    ck_abort_msg("%s was lost", loss->path);
}

static void assert_sample(const game_Sample *s) {
    ck_assert(s->yes && s->tiny == -128 && s->least == INT64_MIN && s->most == UINT64_MAX);
    ck_assert(isnan(s->single) && s->wide == 0 && signbit(s->wide));
    ck_assert(s->mood == 9 && s->layers == (GAME_LAYER_AIR | 8) && s->by_mood[GAME_MOOD_SLEEPY] == 1 && s->cache == 0);
    ck_assert_str_eq(s->word, "na\xC3\xAFve");
    ck_assert_str_eq(s->pair[1].label.text, "not UTF-8: \xFF");
}

static void assert_ending(weft_world *played) {
    const game_Tally *tally = game_Tally_read(played);
    ck_assert(tally->moved == 153 && tally->healed == 23 && tally->damage == 14);
    ck_assert(tally->mail == 225 && tally->tools == 5 && tally->levels == 1);
    ck_assert(game_count_local_read(played)->runs == 40 && game_Boss_read(played)->anger == 8);
    ck_assert_uint_eq(weft_entity_count(played), 21);
    float sum = 0;
    WEFT_EACH(game_placed, row, played) {
        sum += FIELD(row.position, x) + 100 * FIELD(row.position, y);
    }
    ck_assert_float_eq(sum, 1214);
}

TEST(version_1_recording_plays) {
    weft_world *played = other_world(2);
    weft_replay_options options = {.load.on_loss = refuse_loss};
    weft_replay *replay = weft_replay_open(played, "tests/suites/recording/version1.rec", &options);
    ck_assert_msg(replay, "%s", weft_world_error(played));
    for (int frame = 0; frame < 33; frame++) {
        assert_ok(weft_replay_next(replay));
    }
    ck_assert_int_eq(weft_replay_next(replay), WEFT_NOT_FOUND);
    assert_ending(played);
    assert_ok(weft_replay_seek(replay, 6));
    assert_sample(game_Sample_pointer(played, (weft_entity){1, 1}));
    assert_ok(weft_replay_seek(replay, 33));
    assert_ending(played);
    weft_replay_close(replay);
    weft_world_destroy(played);
}
