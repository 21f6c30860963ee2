/* The names that came with enum-indexed arrays, after release 1.0. tests/suites/enum_index has such arrays. */
#include "game.h"
#include "support/test.h"

TEST(enum_that_counts_from_zero_has_a_constant_for_its_count) {
    const char *names[game_Mode_count] = {[GAME_MODE_PLAYING] = "playing"};
    ck_assert_uint_eq(sizeof names / sizeof *names, game_Mode_type.value_count);
}

TEST(plain_array_has_no_index_type) {
    size_t arrays = 0;
    for (size_t i = 0; i < game_Sample_type.field_count; i++) {
        arrays += game_Sample_type.fields[i].type->kind == WEFT_KIND_ARRAY;
        ck_assert_ptr_null(game_Sample_type.fields[i].type->index_type);
    }
    ck_assert_uint_gt(arrays, 0);
}

TEST(loss_by_position_has_its_text) {
    ck_assert_str_eq(weft_loss_text(WEFT_LOSS_BY_POSITION), "matched by position");
}
