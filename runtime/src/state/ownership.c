#include "ownership.h"

#include "../storage/settle.h"

/* A collection costs in step with the values and blocks that it visits, so it waits for so many new bytes for each. */
enum { BYTES_PER_VISIT = 16 };
/* Between the host's calls it also waits for this much, so that the host's recent copies stay valid. */
enum { HOST_SPARED_BYTES = 1 << 20, HOST_SPARED_BLOCKS = 16 };

static void clear_host_logs(world_state *state) {
    store *st = &state->store;
    for (component_store *c; (c = dirty_list_pop(&st->pointed_at)) != NULL;) {
        settle_log_clear(&c->pointed_at);
    }
    for (query_state *q; (q = dirty_list_pop(&state->query_cache.host_logs)) != NULL;) {
        settle_log_clear(&q->written);
    }
    st->version += VERSION_FLAG; /* so that a loop of the host's that goes on logs its rows again */
}

static void settle_host_writes(world_state *state, bool pointers_end) {
    store *st = &state->store;
    FOR_EACH_DIRTY(node, &st->pointed_at) {
        const component_store *c = node->object;
        settle_logged(st, c, &c->pointed_at, NULL);
    }
    FOR_EACH_DIRTY(node, &state->query_cache.host_logs) {
        query_settle(node->object, NULL, true);
    }
    if (pointers_end && (dirty_list_first(&st->pointed_at) || dirty_list_first(&state->query_cache.host_logs))) {
        clear_host_logs(state);
    }
    FOR_EACH_DIRTY(node, &state->exposed_resources) {
        singleton_settle(state->mem, node->object, NULL);
    }
}

/* It does not wait for another caller, which may be its own mistake handler. */
void state_settle_host_writes(world_state *state) {
    if (!atomic_exchange(&state->settling, true)) {
        settle_host_writes(state, false);
        atomic_store(&state->settling, false);
    }
}

static WEFT_NOINLINE void take_host_writes(world_state *state) {
    settle_host_writes(state, true);
    changes_compare_exposed(&state->store);
}

/* Every schedule calls this, and there is seldom anything to take. */
void state_take_host_writes(world_state *state) {
    if (dirty_list_first(&state->store.pointed_at) || dirty_list_first(&state->query_cache.host_logs) ||
        dirty_list_first(&state->exposed_resources) ||
        atomic_load_explicit(&state->store.exposed, memory_order_relaxed)) {
        take_host_writes(state);
    }
}

/* The program never gets a pointer through which it could assign to a name. */
static bool has_assignable_growables(const world_state *state) {
    bool found = false;
    for (size_t id = 0; id < state->store.layout->component_count; id++) {
        found = found || (id != NAME_ID && component_owns(&state->store.components[id]));
    }
    for (size_t i = 0; i < state->layout->singletons.count; i++) {
        found = found || state->singletons[i].info->type->owns;
    }
    return found;
}

/* Retires the blocks whose owners the program has assigned over. A stored value is its block's only root.
 * Free blocks are visited too, but their number depends on the timing of threads, so the most bytes stand for it. */
static void collect_blocks(world_state *state) {
    store *st = &state->store;
    size_t visits = st->layout->component_count + st->ordered.count + state->layout->singletons.count;
    state->collection_gap = visits * BYTES_PER_VISIT;
    state->least_block_bytes = SIZE_MAX;
    if (!has_assignable_growables(state)) {
        return;
    }
    visits += state->most_block_bytes / (sizeof(block_record) + MIN_BLOCK_SIZE);
    blocks_begin_collection(&state->blocks);
    for (size_t id = 0; id < st->layout->component_count; id++) {
        visits += settle_component(st, &st->components[id], NULL);
    }
    for (size_t i = 0; i < state->layout->singletons.count; i++) {
        singleton_settle(state->mem, &state->singletons[i], NULL);
    }
    if (state->settle_others) {
        state->settle_others(state);
    }
    blocks_end_collection(&state->blocks);
    state->collection_gap = visits * BYTES_PER_VISIT;
}

static void reclaim_blocks(world_state *state, bool only_aged) {
    state->most_block_bytes = max_size(state->most_block_bytes, blocks_bytes(&state->blocks));
    blocks_reclaim(&state->blocks, only_aged);
    state->least_block_bytes = min_size(state->least_block_bytes, blocks_bytes(&state->blocks));
}

static bool blocks_have_grown(const world_state *state, size_t gap) {
    return blocks_bytes(&state->blocks) > state->least_block_bytes + max_size(gap, state->collection_gap);
}

/* A steady frame leaves as many bytes in use as the one before, so it never collects. */
void state_reclaim_after_commit(world_state *state) {
    if (!atomic_load_explicit(&state->blocks.index, memory_order_relaxed)) {
        return;
    }
    reclaim_blocks(state, false);
    if (blocks_have_grown(state, 0)) {
        collect_blocks(state);
        reclaim_blocks(state, false);
    }
}

void state_reclaim_between_calls(world_state *state) {
    if (state->blocks.newly_pending >= HOST_SPARED_BLOCKS && blocks_have_grown(state, HOST_SPARED_BYTES)) {
        collect_blocks(state);
        reclaim_blocks(state, true);
    }
}

void state_trim_blocks(world_state *state) {
    settle_host_writes(state, true);
    collect_blocks(state);
    reclaim_blocks(state, false);
    blocks_trim(&state->blocks);
    state->most_block_bytes = 0;
    for (size_t id = 0; id < state->layout->store.component_count; id++) {
        ARRAY_FREE(state->mem, &state->store.components[id].pointed_at.entities);
    }
    for (query_state *q = state->query_cache.newest; q; q = q->older) {
        ARRAY_FREE(state->mem, &q->written.entities);
    }
}
