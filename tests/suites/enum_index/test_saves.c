/* The items of an enum-indexed array follow their names from one schema to the next. */
#include "../saves/seal.h"
#include "before.h"
#include "errors.h"
#include "game.h"
#include "support/allocator.h"
#include "support/test.h"

static test_heap heap;
static weft_world *old_world;
static weft_world *world;
static weft_save_buffer save;
static weft_entity trader;

static void set_up(void) {
    old_world = before_world_create(&(weft_config){.threads = 1});
    world = game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
    trader = weft_entity_create(old_world);
    before_Treasury treasury = {.amounts = {[BEFORE_GOOD_WOOD] = 3, [BEFORE_GOOD_GOLD] = 900}};
    assert_ok(before_Treasury_insert(old_world, treasury));
}

static void tear_down(void) {
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_save_buffer_free(&save);
    weft_world_destroy(old_world);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

FIXTURE(set_up, tear_down)

static void upgrade(void) {
    assert_ok(weft_save_memory(old_world, &save));
    assert_ok(weft_load_memory(world, save.bytes, save.size));
}

static const char *shown(const char *path) {
    static char text[512];
    _Alignas(16) char value[512];
    const weft_type *type = weft_path_type(&game_schema, path);
    assert_ok(weft_path_get(world, trader, path, type, value));
    weft_value_format(text, sizeof text, type, value);
    return text;
}

static void give_market(void) {
    static const uint8_t history[2][before_Good_count] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    before_Market market = before_Market_default();
    memcpy(market.prices, (int32_t[2][4]){{11, 12, 13, 14}, {21, 22, 23, 24}}, sizeof market.prices);
    market.offers[BEFORE_GOOD_WOOD] = (before_Offer){4, weft_string_of("Ulf")};
    market.offers[BEFORE_GOOD_SALT] = (before_Offer){5, weft_string_of("Tora")};
    market.offers[BEFORE_GOOD_FUR] = (before_Offer){300, weft_string_of("Sif")};
    market.history = before_u8_by_Good_list_of(history, 2);
    market.open[BEFORE_GOOD_FUR] = true;
    assert_ok(before_Market_set(old_world, trader, market));
}

TEST(items_follow_their_names_through_reordering_insertion_removal_and_renaming) {
    assert_ok(before_Purse_set(old_world, trader, (before_Purse){.amounts = {3, 900, 40, 2}, .after = 9}));
    upgrade();
    ck_assert_str_eq(weft_world_error(world),
                     "not kept: Purse.amounts[salt] (removed), Treasury.amounts[salt] (removed)");
    game_Purse purse;
    ck_assert(game_Purse_get(world, trader, &purse));
    ck_assert_uint_eq(purse.amounts[GAME_GOOD_WOOD], 3);
    ck_assert_uint_eq(purse.amounts[GAME_GOOD_GOLD], 900);
    ck_assert_uint_eq(purse.amounts[GAME_GOOD_PELT], 2);
    ck_assert_uint_eq(purse.amounts[GAME_GOOD_IRON], 7);
    ck_assert_uint_eq(purse.after, 9);
    ck_assert_str_eq(shown("Treasury.amounts"), "{gold: 900, iron: 0, pelt: 0, wood: 3}");
}

TEST(new_item_gets_the_value_of_the_entitys_prefab) {
    trader = before_Smith_spawn(old_world, NULL);
    assert_ok(before_Purse_set(old_world, trader, (before_Purse){.amounts = {3, 900, 40, 2}}));
    give_market();
    upgrade();
    ck_assert_str_eq(shown("Purse.amounts"), "{gold: 900, iron: 50, pelt: 2, wood: 3}");
    ck_assert_str_eq(shown("Market.prices[winter]"), "{gold: 22, iron: 8, pelt: 24, wood: 21}");
    ck_assert_str_eq(shown("Market.prices[summer]"), "{gold: 12, iron: 5, pelt: 14, wood: 11}");
}

TEST(items_of_an_event_follow_their_names) {
    assert_ok(before_Trade_send(old_world, (before_Trade){.amounts = {[BEFORE_GOOD_GOLD] = 5}}));
    assert_ok(weft_update(old_world, 0));
    upgrade();
    game_Trade_span trades = game_Trade_recent(world);
    ck_assert_uint_eq(trades.count, 1);
    ck_assert_uint_eq(trades.items[0].amounts[GAME_GOOD_GOLD], 5);
}

TEST(nested_arrays_lists_and_structs_follow_their_names) {
    give_market();
    upgrade();
    assert_error(world, "not kept: Market.prices[][salt] (removed), Market.offers[salt] (removed), "
                        "Market.offers[].price (out of range), Market.history[][salt] (removed), ");
    ck_assert_str_eq(shown("Market.prices"), "{winter: {gold: 22, iron: 5, pelt: 24, wood: 21}, "
                                             "summer: {gold: 12, iron: 5, pelt: 14, wood: 11}}");
    ck_assert_str_eq(shown("Market.offers"), "{gold: {seller: \"\", price: 0}, iron: {seller: \"nobody\", price: -1}, "
                                             "pelt: {seller: \"Sif\", price: -1}, wood: {seller: \"Ulf\", price: 4}}");
    ck_assert_str_eq(shown("Market.history"),
                     "[{gold: 2, iron: 0, pelt: 4, wood: 1}, {gold: 6, iron: 0, pelt: 8, wood: 5}]");
    ck_assert_str_eq(shown("Market.open"), "{gold: false, iron: true, pelt: true, wood: false}");
}

TEST(items_with_names_on_one_side_go_by_position_and_another_length_is_reported) {
    before_Ledger ledger = {.gains_index = {1, 2},
                            .gains_index_late = {3, 4},
                            .loses_index = {5, 6},
                            .loses_index_late = {7, 8, 9, 10},
                            .becomes_list = {11, 12},
                            .was_list = before_u8_list_of((const uint8_t[]){13}, 1),
                            .becomes_struct = {14, 15}};
    assert_ok(before_Ledger_set(old_world, trader, ledger));
    upgrade();
    assert_error(world, "not kept: Ledger.gains_index_late (matched by position), Ledger.loses_index_late (cut), "
                        "Ledger.loses_index_late (matched by position), Ledger.was_list (matched by position), "
                        "Ledger.becomes_struct (retyped), Treasury");
    ck_assert_str_eq(shown("Ledger"),
                     "{gains_index: {winter: 1, summer: 2}, gains_index_late: {gold: 3, iron: 4, pelt: 0, wood: 0}, "
                     "loses_index: [5, 6], loses_index_late: [7, 8, 9], becomes_list: [11, 12], "
                     "was_list: {winter: 13, summer: 0}, becomes_struct: {summer: 0, winter: 0}}");
}

TEST(save_under_the_same_schema_loses_nothing) {
    give_market();
    upgrade();
    uint64_t hash = weft_world_hash(world);
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_world_clear(world));
    assert_ok(weft_load_memory(world, save.bytes, save.size));
    ck_assert_str_eq(weft_world_error(world), "");
    ck_assert_uint_eq(weft_world_hash(world), hash);
}

static weft_status sell_the_salt(void *user, weft_world *draft, const weft_archive *old) {
    (void)user;
    weft_saved market = weft_archive_component(old, trader, "Market");
    weft_saved offers = weft_saved_field(market, "offers");
    ck_assert_uint_eq(weft_saved_count(offers), 4);
    ck_assert_str_eq(weft_saved_text(weft_saved_field(weft_saved_item(offers, 3), "seller")), "Sif");
    ck_assert(!weft_saved_exists(weft_saved_field(offers, "iron")));
    ck_assert_int_eq(weft_saved_integer(weft_saved_field(market, "prices.winter.salt"), 0), 23);
    int64_t price = weft_saved_integer(weft_saved_field(offers, "salt.price"), 0);
    return weft_path_set(draft, trader, "Treasury.amounts[iron]", &weft_i64_type, &price);
}

TEST(migration_hook_finds_an_item_by_its_saved_name_or_position) {
    give_market();
    assert_ok(weft_save_memory(old_world, &save));
    assert_ok(weft_load_memory_with(world, save.bytes, save.size, &(weft_load_options){.migrate = sell_the_salt}));
    ck_assert_uint_eq(game_Treasury_read(world)->amounts[GAME_GOOD_IRON], 5);
}

/* The definition of the first array that Season indexes, as docs/save-format.md gives it, up to its first item's type.
 */
static const char definition[] = "\x08\x02\0\0\0[]\0\x02\0\0\0\x06\0\0\0summer";
enum { COUNT_AT = 8 };

static unsigned char *find_definition(void) {
    assert_ok(weft_save_memory(old_world, &save));
    size_t at = 0;
    while (at + sizeof definition < save.size && memcmp(save.bytes + at, definition, sizeof definition) != 0) {
        at++;
    }
    ck_assert_uint_lt(at + sizeof definition, save.size);
    return save.bytes + at;
}

TEST(indexed_array_with_items_of_two_types_is_refused) {
    find_definition()[sizeof definition]--;
    seal(save.bytes, save.size);
    ck_assert_int_eq(weft_load_memory(world, save.bytes, save.size), WEFT_BAD_FILE);
    assert_error(world, "the items of an array differ in type");
}

TEST(indexed_array_without_items_is_refused) {
    find_definition()[COUNT_AT] = 0;
    seal(save.bytes, save.size);
    ck_assert_int_eq(weft_load_memory(world, save.bytes, save.size), WEFT_BAD_FILE);
    assert_error(world, "an array is empty");
}

TEST(save_with_any_byte_changed_loads_or_is_refused) {
    give_market();
    assert_ok(weft_save_memory(old_world, &save));
    size_t refused = 0;
    for (size_t at = SEAL_HEADER_SIZE; at < save.size - SEAL_CHECKSUM_SIZE; at++) {
        save.bytes[at] ^= 1;
        seal(save.bytes, save.size);
        weft_status status = weft_load_memory(world, save.bytes, save.size);
        ck_assert(status == WEFT_OK || status == WEFT_BAD_FILE);
        refused += status == WEFT_BAD_FILE;
        save.bytes[at] ^= 1;
    }
    ck_assert_uint_gt(refused, 0);
}
