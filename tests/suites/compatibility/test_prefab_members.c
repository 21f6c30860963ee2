/* A load names the member of a prefab that it could not add. */
#include "support/test.h"
#include "weft/save.h"

TEST(a_member_that_was_not_added_has_words) {
    ck_assert_str_eq(weft_loss_text(WEFT_LOSS_NOT_ADDED), "not added");
}
