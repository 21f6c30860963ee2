#include "weft_collision/systems/solve.h"

#include "weft_collision_cells.h"
#include "weft_collision_solution.h"

#include <string.h>

/* Each solid part has a reach: a rectangle that it is expected to stay in. Parts whose reaches overlap are a pair, and
 * pairs join bodies into islands, which are solved one by one. If that pushes a part out of its reach, the reach grows
 * and there is another attempt, which solves the islands that are affected again. */

/* Makes room for one more item in an array in scratch memory. */
static void *weft_collision_grow(weft_collision_solver *s, void *items, uint32_t count, uint32_t *room, size_t size) {
    if (count < *room) {
        return items;
    }
    uint32_t more = count < UINT32_MAX / 4 ? 2 * count + 64 + s->body_count / 8 : UINT32_MAX;
    void *grown = weft_scratch_alloc(s->ctx->scratch, more, size, WEFT_ALIGNOF(double));
    if (!grown) {
        s->refused = true;
        return items;
    }
    *room = more;
    return count == 0 ? grown : memcpy(grown, items, count * size);
}

/* ---- Reaches ---- */

static weft_math_Rect weft_collision_widen(weft_math_Rect rect, const double margin[2]) {
    weft_math_Vec2 by = weft_collision_vec2(margin);
    return weft_rect(weft_vec2_sub(rect.min, by), weft_vec2_add(rect.max, by));
}

/* Grows the reaches that their parts have left, with room for a further push. Says whether there were any. */
static bool weft_collision_fit_reaches(const weft_collision_solver *s) {
    bool grown = false;
    for (uint32_t i = 0; i < s->solid_count; i++) {
        weft_collision_body *body = weft_collision_body_of(&s->island, i);
        bool first = s->attempt == 0;
        if (!first && !body->dirty && body->attempt != s->attempt) {
            continue;
        }
        weft_collision_path path = weft_collision_part_path(&s->island, i);
        weft_math_Rect needed =
            weft_collision_union(weft_collision_rect_of(path.start), weft_collision_rect_of(path.end));
        needed = weft_collision_union(needed, weft_collision_rect_of(path.target));
        double margin[2] = {2 * weft_collision_skin(body->noise[0]), 2 * weft_collision_skin(body->noise[1])};
        needed = weft_collision_widen(needed, margin);
        if (first || !weft_collision_same_rect(weft_collision_union(s->reaches[i], needed), s->reaches[i])) {
            for (int axis = 0; axis < 2; axis++) {
                margin[axis] = (path.start.edges[axis][1] - path.start.edges[axis][0]) / 8 +
                               (fabs(body->shift[axis]) + fabs(body->offset[axis])) / 2;
            }
            needed = weft_collision_widen(needed, margin);
            s->reaches[i] = first ? needed : weft_collision_union(s->reaches[i], needed);
            grown = body->dirty = true;
        }
    }
    return grown;
}

static bool weft_collision_block_each_other(const weft_collision_Collider *a, const weft_collision_Collider *b) {
    return (a->mask & b->layer) != 0 && (b->mask & a->layer) != 0;
}

/* Whether a box is a part of the level, and not a fixed thing that moves or may move. */
static bool weft_collision_is_static(const weft_collision_solver *s, const weft_collision_Hitbox *hitbox) {
    return weft_collision_same_rect(hitbox->sweep.start, hitbox->box) &&
           !weft_motion_Velocity2D_lookup_pointer(s->ctx->lookup.velocity2d, hitbox->sweep.body);
}

/* How much further a part must go one way, from `distance`, to pass the statics that it overlaps there. */
static double weft_collision_further_out(const weft_collision_solver *s, const weft_collision_part *part, int way,
                                         double distance) {
    const weft_collision_body *body = &s->island.bodies[part->body];
    const double skin[2] = {weft_collision_skin(body->noise[0]), weft_collision_skin(body->noise[1])};
    double by[2] = {0, 0};
    by[way / 2] = way % 2 == 1 ? distance : -distance;
    weft_collision_box box = weft_collision_shifted(part->start, by);
    double further = 0;
    WEFT_EACH(weft_collision_solve_colliders, row, s->ctx) {
        weft_collision_box other = weft_collision_box_of(row.hitbox->sweep.start);
        if (weft_collision_overlapping(&box, &other, skin) && weft_collision_is_static(s, row.hitbox) &&
            weft_collision_is_solid(row.collider, row.hitbox) &&
            weft_collision_block_each_other(part->collider, row.collider)) {
            further = weft_collision_max(further, weft_collision_depth(&box, &other, way / 2, 1 - way % 2));
        }
    }
    return further;
}

/* Moves a body that was put inside a mass of statics to the nearest free place along an axis. Up wins a tie. */
static void weft_collision_lift_out(const weft_collision_solver *s, weft_collision_body *body) {
    double distances[4] = {0, 0, 0, 0}; /* left, right, down and up */
    int way = 3;
    for (;;) {
        double further =
            distances[way] + weft_collision_further_out(s, &s->island.parts[body->buried], way, distances[way]);
        if (!(further > distances[way])) {
            break;
        }
        distances[way] = further;
        for (int other = 0; other < 4; other++) {
            way = distances[other] <= distances[way] ? other : way;
        }
    }
    body->lifted = body->dirty = true;
    if (distances[way] < (double)FLT_MAX) {
        body->moved[way / 2] = way % 2 == 1 ? distances[way] : -distances[way];
    }
    for (uint32_t i = 0; i < s->part_room; i++) {
        weft_collision_part *part = &s->island.parts[i];
        if ((i < s->solid_count || i >= s->first_other) && &s->island.bodies[part->body] == body) {
            part->start = weft_collision_shifted(part->start, body->moved);
            part->target = weft_collision_shifted(part->target, body->moved);
        }
    }
}

/* ---- Islands ---- */

static uint32_t weft_collision_island_of(weft_collision_body *bodies, uint32_t body) {
    while (bodies[body].island != body) {
        body = bodies[body].island = bodies[bodies[body].island].island;
    }
    return body;
}

static void weft_collision_join(weft_collision_body *bodies, uint32_t a, uint32_t b) {
    a = weft_collision_island_of(bodies, a);
    b = weft_collision_island_of(bodies, b);
    bodies[a < b ? b : a].island = a < b ? a : b;
}

static void weft_collision_add_pair(weft_collision_solver *s, uint32_t one, uint32_t other) {
    uint32_t a = one < other ? one : other;
    uint32_t b = one < other ? other : one;
    weft_collision_part *parts = s->island.parts;
    if (a >= s->solid_count || parts[a].body == parts[b].body || s->refused ||
        !weft_collision_block_each_other(parts[a].collider, parts[b].collider)) {
        return;
    }
    s->island.pairs =
        weft_collision_grow(s, s->island.pairs, s->pair_count, &s->pair_room, sizeof(weft_collision_pair));
    if (s->refused) {
        return;
    }
    s->island.pairs[s->pair_count] = (weft_collision_pair){.a = a, .b = b, .next_fixed = parts[a].first_fixed};
    if (b < s->solid_count) {
        weft_collision_join(s->island.bodies, parts[a].body, parts[b].body);
    } else {
        parts[a].first_fixed = s->pair_count;
    }
    s->pair_count++;
}

/* A part's reach in one cell. */
typedef struct weft_collision_item {
    weft_collision_Proxy proxy;
    uint32_t part;
} weft_collision_item;

typedef struct weft_collision_item_source {
    weft_collision_item *items;
    const weft_math_Rect *reach;
    uint32_t part;
} weft_collision_item_source;

WEFT_INLINE void weft_collision_put_item(const void *user, uint32_t slot, uint32_t cell) {
    const weft_collision_item_source *from = user;
    from->items[slot] = (weft_collision_item){{*from->reach, cell}, from->part};
}

/* False if memory runs out. */
static bool weft_collision_pair_parts(weft_collision_solver *s) {
    weft_collision_sorting sorting;
    if (!weft_collision_start_sorting(s->ctx->scratch, s->reaches, s->part_count, weft_collision_GridSettings_default(),
                                      &sorting)) {
        return false;
    }
    weft_collision_item *items = WEFT_SCRATCH(s->ctx->scratch, weft_collision_item, sorting.total);
    if (!items) {
        return false;
    }
    for (uint32_t i = 0; i < s->part_count; i++) {
        weft_collision_place(&sorting, i, weft_collision_put_item,
                             &(weft_collision_item_source){items, &s->reaches[i], i});
    }
    weft_collision_pairing pairing = {
        .grid = &sorting.grid, .proxies = (const char *)&items->proxy, .stride = sizeof *items, .count = sorting.total};
    s->pair_count = 0;
    for (uint32_t count; (count = weft_collision_next_pairs(&pairing)) != 0;) {
        for (uint32_t i = 0; i < count; i++) {
            weft_collision_add_pair(s, items[pairing.found[i].one].part, items[pairing.found[i].other].part);
        }
    }
    return !s->refused;
}

/* Finds the pairs, and lists each island's bodies and pairs at its root, which is dirty if any of its bodies is. */
static bool weft_collision_find_islands(weft_collision_solver *s) {
    weft_collision_body *bodies = s->island.bodies;
    for (uint32_t i = 0; i < s->body_count; i++) {
        bodies[i].island = i;
        bodies[i].first_body = bodies[i].first_pair = WEFT_COLLISION_NONE;
    }
    weft_collision_gather_fixed(s);
    if (!weft_collision_pair_parts(s)) {
        return false;
    }
    for (uint32_t i = 0; i < s->body_count; i++) {
        if (bodies[i].carrier != WEFT_COLLISION_NONE) {
            weft_collision_join(bodies, i, bodies[i].carrier);
        }
    }
    for (uint32_t i = s->body_count; i-- > 0;) {
        weft_collision_body *root = &bodies[weft_collision_island_of(bodies, i)];
        bodies[i].next = root->first_body;
        root->first_body = i;
        root->dirty = root->dirty || bodies[i].dirty;
    }
    for (uint32_t i = s->pair_count; i-- > 0;) {
        weft_collision_body *root =
            &bodies[weft_collision_island_of(bodies, s->island.parts[s->island.pairs[i].a].body)];
        s->island.pairs[i].next = root->first_pair;
        root->first_pair = i;
    }
    return true;
}

/* The speed of a part that no collision moves. Where its Velocity2D is all that moves it, that is exact. */
static float weft_collision_fixed_speed(const weft_collision_solver *s, const weft_collision_part *part,
                                        weft_collision_hit hit) {
    weft_entity body = part->hitbox->sweep.body;
    const weft_motion_Velocity2D *velocity = weft_motion_Velocity2D_lookup_pointer(s->ctx->lookup.velocity2d, body);
    if (velocity && weft_entity_equal(body, part->entity) && weft_entity_is_null(weft_parent(s->ctx->entities, body))) {
        return (float)weft_collision_along(velocity->linear, hit.axis);
    }
    double way = part->target.edges[hit.axis][1 - hit.side] - part->start.edges[hit.axis][1 - hit.side];
    return s->ctx->time.dt > 0 ? (float)(way / (double)s->ctx->time.dt) : 0;
}

/* As find_pairs does, this makes `a` the entity with the lower index. */
static weft_collision_Collision weft_collision_collision_of(const weft_collision_island *island,
                                                            const weft_collision_pair *pair) {
    bool swap = island->parts[pair->b].entity.index < island->parts[pair->a].entity.index;
    uint32_t a = swap ? pair->b : pair->a;
    uint32_t b = swap ? pair->a : pair->b;
    weft_collision_hit hit = pair->hit;
    hit.side = swap ? 1 - hit.side : hit.side;
    weft_collision_path a_path = weft_collision_part_path(island, a);
    weft_collision_path b_path = weft_collision_part_path(island, b);
    weft_collision_Collision collision = weft_collision_describe(&a_path.target, &b_path.target, hit);
    const double skin[2] = {weft_collision_pair_skin(island, pair, 0), weft_collision_pair_skin(island, pair, 1)};
    hit.inside = weft_collision_overlapping(&island->parts[a].start, &island->parts[b].start, skin);
    if (!weft_collision_straddle(&a_path.target, &b_path.target, hit)) {
        collision.point = weft_collision_point_of(&a_path, &b_path, hit);
    }
    collision.a = island->parts[a].entity;
    collision.b = island->parts[b].entity;
    collision.a_layer = island->parts[a].collider->layer;
    collision.b_layer = island->parts[b].collider->layer;
    collision.depth = (float)pair->load;
    collision.response = WEFT_COLLISION_RESPONSE_SOLID;
    return collision;
}

static void weft_collision_keep_result(weft_collision_solver *s, const weft_collision_pair *pair) {
    const weft_collision_part *a = &s->island.parts[pair->a];
    const weft_collision_part *b = &s->island.parts[pair->b];
    s->results = weft_collision_grow(s, s->results, s->result_count, &s->result_room, sizeof *s->results);
    if (s->refused) {
        return;
    }
    weft_collision_result *result = &s->results[s->result_count++];
    result->body = a->body;
    result->attempt = s->attempt;
    result->pressed = pair->pressed;
    if (result->pressed) {
        result->collision = weft_collision_collision_of(&s->island, pair);
    }
    result->constraint = (weft_collision_Constraint){
        .low = pair->hit.side == 1 ? a->body : b->body,
        .high = pair->hit.side == 1 ? b->body : a->body,
        .speed = b->body == WEFT_COLLISION_NONE ? weft_collision_fixed_speed(s, b, pair->hit) : 0,
        .restitution = weft_max(a->collider->restitution, b->collider->restitution),
        .axis = (uint8_t)pair->hit.axis,
        .yields = pair->yields,
    };
}

/* Makes room for the island's problems; false if memory runs out. */
static bool weft_collision_reserve_problem(weft_collision_solver *s) {
    size_t bodies = 0;
    size_t constraints = 0;
    WEFT_COLLISION_EACH_BODY(body, &s->island) {
        bodies++;
        constraints += 2;
    }
    WEFT_COLLISION_EACH_PAIR(pair, &s->island) {
        constraints += 2;
    }
    weft_collision_problem *problem = &s->island.problem;
    if (bodies > s->variable_room) {
        s->variable_room = 2 * bodies;
        problem->variables = WEFT_SCRATCH(s->ctx->scratch, weft_collision_variable, s->variable_room);
    }
    if (constraints > s->constraint_room) {
        s->constraint_room = 2 * constraints;
        problem->constraints = WEFT_SCRATCH(s->ctx->scratch, weft_collision_constraint, s->constraint_room);
    }
    s->refused = !problem->variables || !problem->constraints;
    return !s->refused;
}

/* Where nothing presses along an axis, no velocity changes, so the pairs that only touch are not kept. */
static void weft_collision_solve_dirty_island(weft_collision_solver *s, const weft_collision_body *root) {
    weft_collision_island *island = &s->island;
    island->first_body = root->first_body;
    island->first_pair = root->first_pair;
    bool alone = island->first_pair == WEFT_COLLISION_NONE;
    if ((!alone || s->attempt > 1) && weft_collision_reserve_problem(s)) {
        weft_collision_solve_island(island);
    }
    WEFT_COLLISION_EACH_BODY(body, island) {
        body->dirty = false;
        body->attempt = alone ? 0 : s->attempt;
    }
    bool pressed[2] = {false, false};
    WEFT_COLLISION_EACH_PAIR(pair, island) {
        pressed[pair->hit.axis] = pressed[pair->hit.axis] || pair->pressed;
    }
    WEFT_COLLISION_EACH_PAIR(pair, island) {
        if (pair->tight && pressed[pair->hit.axis]) {
            weft_collision_keep_result(s, pair);
        }
        if (pair->held && pair->hit.inside && pair->b >= s->solid_count && island->parts[pair->a].hitbox->sweep.fresh &&
            weft_collision_is_static(s, island->parts[pair->b].hitbox)) {
            weft_collision_body_of(island, pair->a)->buried = pair->a;
        }
    }
    WEFT_COLLISION_EACH_BODY(body, island) {
        if (body->buried != WEFT_COLLISION_NONE && !body->lifted) {
            weft_collision_lift_out(s, body);
        }
    }
}

/* False if memory runs out. Sets `again` if a body is to be solved once more. */
static bool weft_collision_attempt(weft_collision_solver *s, bool *again) {
    s->attempt++;
    if (!weft_collision_find_islands(s)) {
        return false;
    }
    *again = false;
    for (uint32_t i = 0; i < s->body_count && !s->refused; i++) {
        if (s->island.bodies[i].island == i && s->island.bodies[i].dirty) {
            weft_collision_solve_dirty_island(s, &s->island.bodies[i]);
        }
        *again = *again || s->island.bodies[i].dirty;
    }
    *again = weft_collision_fit_reaches(s) || *again;
    return !s->refused;
}

/* If memory runs out, nothing is pushed in this step, and find_pairs reports the solids like any other pair. */
static inline void weft_collision_solve(const weft_collision_solve_ctx *ctx) {
    weft_collision_Correction_list_clear(ctx->heap, &ctx->res.solution->corrections);
    weft_collision_Constraint_list_clear(ctx->heap, &ctx->res.solution->constraints);
    weft_collision_solver s = {.ctx = ctx, .island = {.level = weft_collision_box_of(ctx->res.level->bounds)}};
    if (weft_collision_solve_movers_count(ctx) == 0 || !weft_collision_gather_bodies(&s)) {
        return;
    }
    for (bool again = weft_collision_fit_reaches(&s); again;) {
        if (!weft_collision_attempt(&s, &again)) {
            return;
        }
    }
    if (!weft_collision_store_solution(&s)) {
        return;
    }
    for (uint32_t i = 0; i < s.part_room; i++) {
        if (i < s.solid_count || i >= s.first_other) {
            weft_collision_store_path(&s, i);
        }
    }
    for (uint32_t i = 0; i < s.result_count; i++) {
        if (s.results[i].pressed && weft_collision_counts(&s, &s.results[i])) {
            weft_collision_Collision_emit(ctx->emit.collision, s.results[i].collision);
        }
    }
}
