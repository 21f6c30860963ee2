/* Bodies and externs in C++, which came after release 1.0. */
#include "mixed.h"
#include "support/test.h"

TEST(bodies_in_both_languages_share_types_that_only_one_can_name) {
    weft_world *world = mixed_world_create(NULL);
    weft_entity rotor = weft_entity_create(world);
    assert_ok(mixed_Rotor_set(world, rotor, mixed_Rotor_default()));
    for (int frame = 0; frame < 5; frame++) {
        assert_ok(weft_update(world, 1));
    }
    const mixed_Phase *phase = &mixed_Rotor_pointer(world, rotor)->phase;
    ck_assert(phase->re == 0 && phase->im == -1);
    ck_assert(mixed_Tally_read(world)->turns == 3 && mixed_Tally_read(world)->rotors == 5);
    weft_world_destroy(world);
}
