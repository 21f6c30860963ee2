/* Files of the program's own. */
#include "fixture.h"

#include <errno.h>

FIXTURE(make_world, destroy_world)

TEST(a_replaced_file_holds_only_the_new_bytes) {
    assert_ok(weft_file_replace(world, scratch_path(), "the first text", 14));
    assert_ok(weft_file_replace(world, scratch_path(), "second", 6));
    char text[32] = {0};
    FILE *file = weft_file_open(world, scratch_path(), "rb");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fread(text, 1, sizeof text - 1, file), 6);
    ck_assert_str_eq(text, "second");
    ck_assert_int_eq(fclose(file), 0);
    ck_assert_int_eq(remove(scratch_path()), 0);
}

TEST(a_file_that_fails_leaves_the_cause_in_errno) {
    ck_assert(weft_file_open(world, "no/such", "rb") == NULL && errno == ENOENT);
    ck_assert(weft_file_replace(world, "no/such", NULL, 0) == WEFT_IO_ERROR && errno == ENOENT);
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "no/such"));
    ck_assert(weft_file_replace(world, ".", NULL, 0) == WEFT_IO_ERROR && errno == EISDIR);
}
