#include "fixture.h"
#include "support/allocator.h"

FIXTURE(open_default_world, close_world)

static weft_collision_Collider *collider(weft_entity entity) {
    return WITH(weft_collision_Collider, entity);
}

static weft_entity square(float low, float high) {
    weft_entity entity = entity_at((low + high) / 2, (low + high) / 2);
    collider(entity)->half_size = weft_vec2((high - low) / 2, (high - low) / 2);
    return entity;
}

static weft_collision_Collision_span next_collisions(void) {
    assert_ok(weft_update(world, 0.5F));
    return weft_collision_Collision_recent(world);
}

TEST(overlap_is_reported_once_a_step_at_its_centre) {
    weft_entity a = square(0, 2);
    weft_entity b = square(1, 3);
    for (int i = 0; i < 2; i++) {
        weft_collision_Collision_span hits = next_collisions();
        ck_assert_uint_eq(hits.count, 1);
        assert_same_entity(hits.items[0].a, a);
        assert_same_entity(hits.items[0].b, b);
        assert_vec2(hits.items[0].point, 1.5, 1.5);
        assert_vec2(hits.items[0].normal, 1, 0);
        assert_near(hits.items[0].depth, 1);
    }
}

TEST(boxes_that_touch_or_have_no_area_do_not_collide) {
    square(0, 1);
    square(1, 2);
    square(0.5F, 0.5F);
    ck_assert_uint_eq(next_collisions().count, 0);
}

TEST_LOOP(solids_need_both_masks_and_a_trigger_either, 0, 16) {
    weft_entity pair[] = {square(0, 2), square(1, 3)};
    for (int side = 0; side < 2; side++) {
        collider(pair[side])->layer = 1U << side;
        collider(pair[side])->mask = (_i >> side & 1) != 0 ? 2U >> side : 4;
        collider(pair[side])->response =
            (_i >> side & 4) != 0 ? WEFT_COLLISION_RESPONSE_TRIGGER : WEFT_COLLISION_RESPONSE_SOLID;
    }
    bool collide = _i < 4 ? _i == 3 : _i % 4 != 0;
    weft_collision_Collision_span hits = next_collisions();
    ck_assert_uint_eq(hits.count, collide ? 1 : 0);
    if (collide) {
        weft_collision_Collision seen;
        ck_assert(!weft_collision_between(&hits.items[0], 1, 4, &seen));
        ck_assert(weft_collision_between(&hits.items[0], 2, 1, &seen));
        assert_same_entity(seen.a, pair[1]);
        ck_assert_uint_eq(seen.response, _i < 4 ? WEFT_COLLISION_RESPONSE_SOLID : WEFT_COLLISION_RESPONSE_TRIGGER);
    }
}

TEST(disabled_collider_and_inactive_entity_are_not_hit) {
    square(0, 2);
    weft_entity ghost = square(1, 3);
    assert_ok(weft_collision_Collider_enable(world, ghost, false));
    ck_assert_uint_eq(next_collisions().count, 0);
    assert_ok(weft_collision_Collider_enable(world, ghost, true));
    ck_assert_uint_eq(next_collisions().count, 1);
    assert_ok(weft_entity_set_active(world, ghost, false));
    ck_assert_uint_eq(next_collisions().count, 0);
}

TEST(box_follows_the_world_pose) {
    weft_entity parent = entity_at(10, 0);
    *transform(parent) = (weft_transform_Transform2D){{10, 0}, 90, {2, 2}};
    weft_entity child = entity_at(1, 0);
    *collider(child) = (weft_collision_Collider){.half_size = {2, 1}, .offset = {1, 0}, .rotates = true};
    assert_ok(weft_entity_set_parent(world, child, parent));
    steps(1);
    assert_vec2(WITH(weft_collision_Hitbox, child)->box.min, 8, 0);
    assert_vec2(WITH(weft_collision_Hitbox, child)->box.max, 12, 8);
}

TEST(solids_part_by_their_masses_and_keep_their_momentum) {
    weft_entity light = entity_at(-2, 0);
    weft_entity heavy = entity_at(0.6F, 0);
    collider(light)->restitution = 1;
    collider(heavy);
    velocity(light)->x = 4;
    *WITH(weft_motion_RigidBody2D, heavy) = (weft_motion_RigidBody2D){.mass = 3};
    steps(1);
    assert_vec2(transform(light)->position, -0.3, 0);
    assert_vec2(transform(heavy)->position, 0.7, 0);
    assert_vec2(*velocity(light), -2, 0);
    assert_vec2(*velocity(heavy), 2, 0);
}

TEST(box_on_two_tiles_is_lifted_once_and_a_trigger_falls_through) {
    collider(entity_at(-0.5F, 0));
    collider(entity_at(0.5F, 0));
    weft_entity fallers[] = {entity_at(0, 1.25F), entity_at(0, 1.25F)};
    collider(fallers[0]);
    collider(fallers[1])->response = WEFT_COLLISION_RESPONSE_TRIGGER;
    velocity(fallers[0])->y = velocity(fallers[1])->y = -1;
    steps(1);
    assert_vec2(transform(fallers[0])->position, 0, 1);
    assert_vec2(*velocity(fallers[0]), 0, 0);
    assert_vec2(transform(fallers[1])->position, 0, 0.75);
}

/* Of half size 1, so that the next step takes it to `x` at a speed of 4 outwards. */
static weft_entity arriving_at(float x, weft_collision_Edge edge) {
    float speed = x < 0 ? -4 : 4;
    weft_entity entity = entity_at(x - speed / 2, 0);
    collider(entity)->half_size = weft_vec2(1, 1);
    velocity(entity)->x = speed;
    *WITH(weft_collision_Confined, entity) = (weft_collision_Confined){edge, 0.5F};
    return entity;
}

TEST(edge_bounces_and_clamps_also_with_the_collider_disabled) {
    weft_entity bouncer = arriving_at(9.5F, WEFT_COLLISION_EDGE_BOUNCE);
    weft_entity stopper = arriving_at(-9.5F, WEFT_COLLISION_EDGE_CLAMP);
    assert_ok(weft_collision_Collider_enable(world, stopper, false));
    steps(1);
    assert_vec2(transform(bouncer)->position, 9, 0);
    assert_vec2(*velocity(bouncer), -2, 0);
    assert_vec2(transform(stopper)->position, -9, 0);
    assert_vec2(*velocity(stopper), 0, 0);
    transform(bouncer)->position.x = 15;
    steps(1);
    assert_vec2(*velocity(bouncer), -2, 0);
}

TEST(edge_wraps_once_the_centre_crosses_and_the_jump_is_not_smoothed) {
    weft_entity entity = arriving_at(9.5F, WEFT_COLLISION_EDGE_WRAP);
    weft_transform_Smooth2D *smooth = WITH(weft_transform_Smooth2D, entity);
    assert_ok(weft_update(world, 0.75F));
    assert_vec2(transform(entity)->position, 9.5, 0);
    transform(entity)->position.y = -51;
    assert_ok(weft_update(world, 0.5F));
    assert_vec2(smooth->pose.position, -8.5, 9);
}

TEST(edge_despawns_what_is_wholly_outside) {
    weft_entity entity = arriving_at(10.5F, WEFT_COLLISION_EDGE_DESPAWN);
    steps(1);
    ck_assert(weft_entity_alive(world, entity));
    steps(1);
    ck_assert(!weft_entity_alive(world, entity));
}

enum { BOXES = 300 };

typedef struct scene {
    game_Box boxes[BOXES];
    weft_entity entities[BOXES];
    weft_math_Rect rects[BOXES];
} scene;

/* On a lattice of quarters, so that edges often meet one another and those of cells. A few are huge, far or broken. */
static weft_math_Vec2 lattice(weft_math_Random *random, uint32_t quarters, float shift) {
    float x = (float)weft_random_below(random, quarters) / 4 + shift;
    return weft_vec2(x, (float)weft_random_below(random, quarters) / 4 + shift);
}

static void make_scene(scene *s, weft_math_Random *random, bool extreme) {
    for (int i = 0; i < BOXES; i++) {
        game_Box *box = &s->boxes[i];
        *box = game_Box_default();
        box->transform2d.position = lattice(random, 160, i % 17 == 0 ? 25 : -20);
        box->collider.half_size = lattice(random, i % 11 == 0 ? 60 : 6, 0);
        box->collider.layer = 1U << weft_random_below(random, 3);
        box->collider.mask = weft_random_below(random, 8);
        box->collider.response = (weft_collision_Response)weft_random_below(random, 2);
    }
    if (extreme) {
        s->boxes[1].transform2d.position.x = NAN;
        s->boxes[2].collider.half_size.x = INFINITY;
        s->boxes[3].collider.half_size = weft_vec2(1e30F, 1e30F);
        s->boxes[4].transform2d.position = weft_vec2(3e38F, -1e20F);
    }
    assert_ok(game_Box_spawn_many(world, s->boxes, BOXES, s->entities));
    for (int i = 0; i < BOXES; i++) {
        s->rects[i] = weft_rect_around(s->boxes[i].transform2d.position, s->boxes[i].collider.half_size);
    }
}

static int number_of(const scene *s, weft_entity entity) {
    return (int)(entity.index - s->entities[0].index);
}

static bool share_a_length(float a_low, float a_high, float b_low, float b_high) {
    return a_low < a_high && b_low < b_high && a_low < b_high && b_low < a_high;
}

static bool should_collide(const scene *s, int i, int j) {
    weft_collision_Collider a = s->boxes[i].collider;
    weft_collision_Collider b = s->boxes[j].collider;
    int masks = ((a.mask & b.layer) != 0) + ((b.mask & a.layer) != 0);
    bool solid = a.response == WEFT_COLLISION_RESPONSE_SOLID && b.response == WEFT_COLLISION_RESPONSE_SOLID;
    return masks >= (solid ? 2 : 1) &&
           share_a_length(s->rects[i].min.x, s->rects[i].max.x, s->rects[j].min.x, s->rects[j].max.x) &&
           share_a_length(s->rects[i].min.y, s->rects[i].max.y, s->rects[j].min.y, s->rects[j].max.y);
}

static int wrong_pairs(const scene *s, weft_collision_Collision_span hits) {
    uint8_t reported[BOXES][BOXES] = {{0}};
    for (size_t i = 0; i < hits.count; i++) {
        reported[number_of(s, hits.items[i].a)][number_of(s, hits.items[i].b)]++;
    }
    int wrong = 0;
    for (int i = 0; i < BOXES; i++) {
        for (int j = 0; j <= i; j++) {
            wrong += reported[i][j] + reported[j][i] != (i != j && should_collide(s, i, j) ? 1 : 0);
        }
    }
    return wrong;
}

static int wrong_finds(const scene *s, weft_math_Random *random) {
    const weft_collision_Grid *grid = weft_collision_Grid_read(world);
    weft_math_Vec2 centre = lattice(random, 400, -40);
    weft_math_Vec2 half = lattice(random, 40, 0);
    weft_math_Rect area = weft_rect_around(centre, half);
    uint32_t layers = weft_random_below(random, 8);
    int in_area[BOXES] = {0};
    int in_circle[BOXES] = {0};
    WEFT_EACH_NEAR(hit, weft_grid_area(grid, area, layers)) {
        in_area[number_of(s, hit->entity)]++;
    }
    WEFT_EACH_NEAR(hit, weft_grid_circle(grid, centre, half.x, layers)) {
        in_circle[number_of(s, hit->entity)]++;
    }
    int wrong = 0;
    for (int i = 0; i < BOXES; i++) {
        weft_math_Rect r = s->rects[i];
        bool wanted = (s->boxes[i].collider.layer & layers) != 0 && !isnan(r.min.x);
        double dx = fmax(0, fmax(r.min.x - centre.x, centre.x - r.max.x));
        double dy = fmax(0, fmax(r.min.y - centre.y, centre.y - r.max.y));
        wrong += in_area[i] != (wanted && weft_rect_overlaps(r, area));
        wrong += in_circle[i] != (wanted && dx * dx + dy * dy < half.x * half.x);
    }
    return wrong;
}

TEST_LOOP(grid_finds_what_trying_every_box_finds, 0, 36) {
    static const weft_collision_GridSettings settings[] = {
        {.cell_size = 0},
        {.cell_size = 1e-44F},
        {.cell_size = INFINITY},
        {.area = {{-5, -5}, {5, 5}}, .cell_size = 1},
        {.area = {{-20, -20}, {20, 20}}, .cell_size = 2},
        {.area = {{100, 100}, {300, 101}}, .cell_size = NAN},
    };
    *weft_collision_GridSettings_resource(world) = settings[_i % 6];
    weft_math_Random random = weft_random((uint64_t)_i);
    scene s;
    make_scene(&s, &random, _i / 6 % 2 == 1);
    weft_collision_Collision_span hits = next_collisions();
    ck_assert_uint_gt(hits.count, 100);
    ck_assert_int_eq(wrong_pairs(&s, hits), 0);
    int wrong = 0;
    for (int i = 0; i < 100; i++) {
        wrong += wrong_finds(&s, &random);
    }
    ck_assert_int_eq(wrong, 0);
}

static void scatter_boxes(int count) {
    weft_math_Random random = weft_random(3);
    float side = 3 * sqrtf((float)count);
    game_Box box = game_Box_default();
    for (int i = 0; i < count; i++) {
        box.transform2d.position = weft_random_in_rect(&random, weft_rect(weft_vec2(0, 0), weft_vec2(side, side)));
        game_Box_spawn(world, &box);
    }
}

static double pairs_sharing_a_cell(void) {
    const weft_collision_Grid *grid = weft_collision_Grid_read(world);
    double pairs = 0;
    for (uint32_t cell = 0; cell + 1 < grid->starts.count; cell++) {
        pairs += pow(grid->starts.items[cell + 1] - grid->starts.items[cell], 2);
    }
    return pairs;
}

/* One stray, a tenth of the boxes strewn far and wide, or a third of them in each of two distant places. */
TEST_LOOP(distant_boxes_do_not_crowd_the_cells_of_the_rest, 0, 3) {
    enum { COUNT = 3600 };
    weft_math_Random random = weft_random(4);
    game_Box box = game_Box_default();
    for (int i = 0; i < COUNT; i++) {
        weft_math_Vec2 at = weft_random_in_rect(&random, weft_rect(weft_vec2(0, 0), weft_vec2(180, 180)));
        const weft_math_Vec2 places[] = {i == 0 ? weft_vec2(1e30F, -1e6F) : at,
                                         weft_vec2_scale(at, i % 10 == 0 ? 1e4F : 1),
                                         weft_vec2_add_scaled(at, weft_vec2(1e5F, -3e4F), (float)(i % 3))};
        box.transform2d.position = places[_i];
        game_Box_spawn(world, &box);
    }
    steps(1);
    ck_assert_double_lt(pairs_sharing_a_cell() / COUNT, 4);
}

/* Release 1.0.0 saved 100 boxes 3 m apart and one 20 m wide, with a crate that rests on that. Its grid has each box in
 * every cell that it touches. */
TEST(released_save_is_searched_at_once_and_plays_on) {
    open_world(1.0F / 60);
    assert_ok(weft_load_file(world, "tests/suites/modules/boxes_1_0_0.save"));
    ck_assert_str_eq(weft_world_error(world), "");
    for (int step = 0; step < 2; step++) {
        int found = 0;
        WEFT_EACH_NEAR(entry, weft_grid_area(weft_collision_Grid_read(world),
                                             weft_rect(weft_vec2(3.4F, -9.9F), weft_vec2(11.6F, 6)), 1)) {
            found++;
        }
        ck_assert_int_eq(found, 4 * 3 + 2);
        steps(1);
    }
    assert_vec2(transform(weft_entity_find(world, "crate"))->position, 5, -9);
}

/* A box is tested against its own cell and four neighbours, so the work follows the pairs that share a cell. */
TEST_LOOP(work_for_each_box_does_not_grow_with_their_number, 0, 2) {
    int count = _i == 0 ? 10000 : 100000;
    scatter_boxes(count);
    steps(1);
    ck_assert_double_eq_tol(pairs_sharing_a_cell() / count, 1.5, 0.2);
    ck_assert_uint_lt(weft_collision_Grid_read(world)->starts.count, 4 * (uint32_t)count);
}

TEST(warm_grid_allocates_nothing_and_a_refusal_leaves_it_empty) {
    test_heap heap = {0};
    close_world();
    world = game_world_create(&(weft_config){.threads = 1, .fixed_dt = 0.5F, .allocator = test_allocator(&heap)});
    scatter_boxes(2000);
    assert_ok(weft_start(world));
    test_heap_fail_from(&heap, 1);
    ck_assert_int_eq(weft_update(world, 0.5F), WEFT_NO_MEMORY);
    ck_assert_uint_eq(weft_collision_Grid_read(world)->entries.count, 0);
    test_heap_recover(&heap);
    size_t calls = 0;
    for (int frame = 0; frame < 20; frame++) {
        calls = frame == 8 ? heap.calls : calls;
        ck_assert_uint_gt(next_collisions().count, 0);
    }
    ck_assert_uint_eq(heap.calls, calls);
    close_world();
    assert_no_leaks(&heap);
}
