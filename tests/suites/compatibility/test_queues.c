/* The host's queue, custom commands, views, consumers, and a system's locals and interval, added after release 1.0. */
#include "game.h"
#include "queues.h"
#include "support/test.h"

static weft_world *world;

static void make_world(void) {
    world = queues_world_create(NULL);
}

static void destroy_world(void) {
    weft_world_destroy(world);
}

FIXTURE(make_world, destroy_world)

TEST(the_host_queues_commands_of_both_kinds_and_flushes_them) {
    const queues_host_ctx *host = queues_host(world);
    weft_entity entity = weft_queue_create(host->create);
    assert_ok(queues_Purse_queue_add(host->add.purse, entity, (queues_Purse){.coins = 100}));
    assert_ok(queues_Pay_queue_run(host->run.pay, (queues_Pay){.to = entity, .coins = 20}));
    ck_assert(weft_queued(host->entities, entity));
    assert_ok(weft_world_flush(world));
    assert_ok(queues_Pay_run(world, (queues_Pay){.to = entity, .coins = 3}));
    ck_assert_int_eq(queues_Purse_pointer(world, entity)->coins, 123);

    const weft_custom_command *pay = weft_schema_command(&queues_schema, "Pay");
    ck_assert(pay == &queues_Pay_command && pay->type == &queues_Pay_type);
    ck_assert(queues_module.command_count == 1 && queues_module.commands[0] == pay);
    ck_assert_int_eq(weft_custom_command_run(world, pay, NULL), WEFT_NOT_FOUND);
}

TEST(bodies_view_the_world_and_consume_events) {
    assert_ok(queues_Purse_set(world, weft_entity_create(world), queues_Purse_default()));
    assert_ok(queues_Key_send(world));
    assert_ok(weft_update(world, 0.1F));
    ck_assert_uint_eq(queues_count_purses_local_read(world)->purses, 1);
    ck_assert_uint_eq(queues_outlook_local_read(world, &queues_count_purses_system, "outlook")->looks, 1);
    ck_assert_uint_eq(queues_copy_purses_local_read(queues_ledger_app(world))->purses, 1);
    ck_assert_uint_eq(queues_Key_recent(world).count, 0);
    ck_assert_str_eq(weft_schedule_label(&queues_audit_schedule).name, "audit");
}

TEST(the_host_sets_locals_and_intervals) {
    const weft_system *system = &queues_count_purses_system;
    assert_ok(queues_outlook_local_set(world, system, "outlook", (queues_outlook_local){.looks = 4}));
    assert_ok(weft_system_local_set(world, system, NULL, &(queues_count_purses_local){.purses = 9}));
    assert_ok(weft_system_set_interval(world, system, 2));
    assert_ok(weft_update(world, 1));
    ck_assert(weft_system_interval(world, system) == 2);
    ck_assert_ptr_eq(weft_system_local_type(system, NULL), &queues_count_purses_local_type);
    ck_assert_uint_eq(((const queues_count_purses_local *)weft_system_local_read(world, system, NULL))->purses, 9);
    uint32_t looks = 0;
    assert_ok(weft_path_get(world, weft_entity_null(), "count_purses.outlook.local.looks", &weft_u32_type, &looks));
    ck_assert_uint_eq(looks, 4);
}

TEST(a_resource_is_inserted_only_if_it_is_absent) {
    weft_world *first = game_world_create(NULL);
    const game_host_ctx *host = game_host(first);
    assert_ok(game_Boss_queue_insert_if_absent(host->insert.boss, (game_Boss){.level = 2}));
    assert_ok(game_Boss_insert_if_absent(first, (game_Boss){.level = 3}));
    assert_ok(weft_resource_insert_if_absent(first, &game_Boss_resource_info, NULL));
    assert_ok(weft_world_flush(first));
    ck_assert_int_eq(game_Boss_read(first)->level, 3);
    assert_ok(game_tick_local_set(first, (game_tick_local){.runs = 5}));
    ck_assert_int_eq(game_tick_local_read(first)->runs, 5);
    weft_world_destroy(first);
}

TEST(a_custom_command_has_a_default_and_a_handle) {
    weft_entity entity = weft_entity_create(world);
    assert_ok(queues_Purse_set(world, entity, queues_Purse_default()));
    queues_Pay_run_handle run = queues_host(world)->run.pay;
    queues_Pay payment = queues_Pay_default();
    payment.to = entity;
    assert_ok(queues_Pay_queue_run(run, payment));
    assert_ok(queues_Pay_queue_run(run, queues_Pay_with(.to = entity)));
    assert_ok(weft_world_flush(world));
    ck_assert_int_eq(queues_Purse_pointer(world, entity)->coins, 2);
}
