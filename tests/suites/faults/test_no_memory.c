/* Plays the scenario once for each of its allocations, with that one refused, or that one and all later ones.
 *
 * That takes minutes, so it needs EXHAUSTIVE=1 in the environment. Otherwise long steps, and all steps on several
 * threads, are sampled, and a trial ends with the first frame after its refusal.
 *
 * A passing Check assertion costs a system call, so the many checks here go through `require`. */
#define _POSIX_C_SOURCE 200809L

#include "before.h"
#include "scenario.h"
#include "support/allocator.h"
#include "support/test.h"

#include <stdlib.h>
#include <unistd.h>

enum { MAX_STEPS = 100, LONG_STEP = 250 /* allocations */, SAMPLES = 20, THREADED_SAMPLES = 3 };

typedef struct trial {
    scenario_state state;
    test_heap heap;
    size_t nth;
    const char *doing;
    bool faithful; /* its state is still that of a game that never lacked memory */
    bool untold;   /* a frame was refused memory and did not say so, which the next must */
} trial;

static weft_save_buffer old_save;
static char path[] = "/tmp/weft-faults-XXXXXX";
static bool exhaustive;
static size_t calls[MAX_STEPS + 1]; /* of the allocator: before each step, and in all */
static uint64_t hashes[MAX_STEPS];  /* after each step, with memory enough */

#define require(t, condition)                                                                                          \
    ((condition) ? (void)0                                                                                             \
                 : (void)ck_abort_msg("allocation %zu, in %s: not %s (%s)", (t)->nth, (t)->doing, #condition,          \
                                      (t)->state.world ? weft_world_error((t)->state.world) : ""))

static void open_trial(trial *t, uint32_t threads) {
    weft_config config = {.threads = threads, .min_handoff_ns = 1, .allocator = test_allocator(&t->heap)};
    t->state = (scenario_state){.world = game_world_create(&config), .old_save = &old_save, .path = path};
    t->doing = "game_world_create";
    t->faithful = true;
    require(t, t->state.world || t->heap.refusals != 0);
}

static void require_sound(trial *t) {
    require(t, weft_world_verify(t->state.world) == NULL);
    require(t, weft_world_verify(game_audit_app(t->state.world)) == NULL);
    require(t, weft_world_verify(game_render_app(t->state.world)) == NULL);
    require(t, !t->state.snapshot || weft_world_verify(weft_snapshot_view(t->state.snapshot)) == NULL);
}

static void close_trial(trial *t) {
    scenario_free(&t->state);
    t->state.world = NULL;
    t->doing = "the end";
    require(t, t->heap.blocks == 0);
}

static void prepare(void) {
    exhaustive = getenv("EXHAUSTIVE") != NULL;
    weft_world *old = before_world_create(&(weft_config){.threads = 1});
    before_Item item = {weft_string_of("ribbon"), 2};
    before_Peddler_spawn(old, &(before_Peddler){.sack = {weft_string_of("peddler"), before_Item_list_of(&item, 1)}});
    assert_ok(weft_save_memory(old, &old_save));
    weft_world_destroy(old);
    assert_ok(close(mkstemp(path)));
}

/* Plays with memory enough, and notes the calls and the hashes. */
static void rehearse(uint32_t threads) {
    ck_assert_uint_le(step_count, MAX_STEPS);
    trial t = {0};
    open_trial(&t, threads);
    calls[0] = t.heap.calls;
    for (size_t i = 0; i < step_count; i++) {
        t.doing = steps[i].name;
        require(&t, steps[i].run(&t.state) == WEFT_OK);
        hashes[i] = weft_world_hash(t.state.world);
        calls[i + 1] = t.heap.calls;
    }
    close_trial(&t);
}

static void tidy_up(void) {
    weft_save_buffer_free(&old_save);
    assert_ok(remove(path));
}

FIXTURE(prepare, tidy_up)

/* Runs a step, and checks its status against what the allocator did meanwhile. */
static weft_status take_step(trial *t, size_t i) {
    size_t earlier = t->heap.refusals;
    t->doing = steps[i].name;
    weft_status status = steps[i].run(&t->state);
    bool refused = t->heap.refusals != earlier;
    bool frame = steps[i].guarantee == FRAME;
    if (status == WEFT_NO_MEMORY) {
        require(t, refused || (frame && !t->faithful) || (frame && t->untold));
    } else if (status != WEFT_OK) {
        require(t, !t->faithful && (status == WEFT_STALE_ENTITY || status == WEFT_NOT_FOUND));
    } else if (refused && t->faithful) {
        require(t, weft_world_hash(t->state.world) == hashes[i]);
    }
    t->untold = frame ? refused && status == WEFT_OK : t->untold;
    if (refused) {
        require_sound(t);
    }
    return status;
}

/* Returns whether the scenario reached the nth allocation. */
static bool play_trial(uint32_t threads, size_t nth, bool lasting) {
    trial t = {.nth = nth};
    (lasting ? test_heap_fail_from : test_heap_fail_at)(&t.heap, nth);
    open_trial(&t, threads);
    uint64_t first_hash = t.state.world ? weft_world_hash(t.state.world) : 0;
    size_t taken = 0;
    for (bool last = false; t.state.world && !last && taken < step_count; taken++) {
        size_t i = taken;
        last = !exhaustive && t.heap.refusals != 0 && steps[i].guarantee == FRAME;
        if (take_step(&t, i) == WEFT_OK) {
            continue;
        }
        bool whole = t.faithful && steps[i].guarantee == WHOLE;
        require(&t, !whole || weft_world_hash(t.state.world) == (i != 0 ? hashes[i - 1] : first_hash));
        t.faithful = whole && !lasting;
        require(&t, !t.faithful || take_step(&t, i) == WEFT_OK);
        require(&t, !t.faithful || weft_world_hash(t.state.world) == hashes[i]);
    }
    if (t.state.world) {
        require_sound(&t);
        require(&t, !t.faithful || weft_world_hash(t.state.world) == hashes[taken - 1]);
    }
    close_trial(&t);
    return t.heap.refusals != 0;
}

static void refuse_each_allocation(uint32_t threads, bool lasting) {
    rehearse(threads);
    size_t tried = 0;
    for (size_t i = 0, nth = 1; i <= step_count; nth = calls[i++] + 1) {
        size_t count = calls[i] + 1 - nth;
        size_t samples = threads > 1 ? THREADED_SAMPLES : count > LONG_STEP ? SAMPLES : count;
        for (; nth <= calls[i]; nth += exhaustive ? 1 : count / samples | 1) {
            tried += play_trial(threads, nth, lasting);
        }
    }
    ck_assert_uint_gt(tried, step_count);
}

TEST_LOOP(any_one_allocation_may_be_refused, 0, 2) {
    refuse_each_allocation(_i == 0 ? 1 : 3, false);
}

TEST_LOOP(memory_may_run_out_for_good_at_any_allocation, 0, 2) {
    refuse_each_allocation(_i == 0 ? 1 : 3, true);
}
