/* The check of a build's floats, added after release 1.0. */
#include "fixture.h"

#include <fenv.h>

FIXTURE(make_world, destroy_world)

TEST(float_check_passes_this_build_and_names_a_changed_rounding_mode) {
    ck_assert_pstr_eq(weft_world_check_floats(world), NULL);
    fesetround(FE_UPWARD);
    const char *fault = weft_world_check_floats(world);
    fesetround(FE_TONEAREST);
    ck_assert_ptr_nonnull(fault);
    ck_assert_str_eq(fault, weft_world_error(world));
}
