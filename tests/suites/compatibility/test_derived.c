/* Derived components and names of prefabs, which came after release 1.0. */
#include "derived.h"
#include "support/test.h"

TEST(derived_component_is_refreshed_for_its_reader) {
    weft_world *world = derived_world_create(NULL);
    derived_Price_pointer(world, derived_Coin_spawn(world, NULL))->net = 21;
    assert_ok(weft_update(world, 0));
    ck_assert(derived_Seen_read(world)->stale == 0 && derived_Seen_read(world)->fresh == 42);
    weft_world_destroy(world);
}

TEST(string_names_a_prefab_or_a_pool) {
    ck_assert(weft_type_field(&derived_Price_type, "drops")->names == WEFT_NAMES_PREFAB);
    weft_names of_kinds = weft_type_field(&derived_Price_type, "kinds")->names;
    ck_assert(of_kinds == WEFT_NAMES_TEMPLATE && derived_Price_type.fields[0].names == WEFT_NAMES_NOTHING);
    const weft_pool *pool = NULL;
    ck_assert_ptr_eq(weft_schema_prefab_or_pool(&derived_schema, "coins", &pool), &derived_Coin_prefab);
    ck_assert_ptr_eq(pool, &derived_coins_pool);
    ck_assert_ptr_eq(weft_schema_prefab_or_pool(&derived_schema, "derived.Coin", &pool), &derived_Coin_prefab);
    ck_assert(!pool && !weft_schema_prefab_or_pool(&derived_schema, "Price", NULL));
}
