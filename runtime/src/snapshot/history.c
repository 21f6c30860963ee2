/* Undo and redo: a ring of snapshots, each made when it is first needed and then reused. The history and its ring are
 * in the arena of the first, so they may outlive the world. */
#include "snapshot.h"

struct weft_history {
    weft_world *world;
    weft_snapshot **ring;
    size_t size;
    size_t present; /* its place in the ring */
    size_t behind;  /* steps that can be undone */
    size_t ahead;   /* and redone */
};

weft_history *weft_history_create(weft_world *world, size_t depth) {
    size_t size = depth < SIZE_MAX ? depth + 1 : depth;
    weft_snapshot *first = weft_snapshot_create(world);
    weft_history *history = first ? NEW(&first->copy->state.fixed.memory, weft_history, 1) : NULL;
    weft_snapshot **ring = history ? NEW(&first->copy->state.fixed.memory, weft_snapshot *, size) : NULL;
    if (!ring) {
        weft_snapshot_destroy(first);
        return NULL;
    }
    *history = (weft_history){.world = world, .ring = ring, .size = size};
    ring[0] = first;
    return history;
}

weft_status weft_history_record(weft_history *history) {
    if (!world_enter_idle(history->world, __func__) || !world_is_flushed(history->world, __func__)) {
        return WEFT_MISTAKE;
    }
    size_t next = (history->present + 1) % history->size;
    if (!snapshot_take(&history->ring[next], history->world)) {
        return WEFT_NO_MEMORY;
    }
    history->present = next;
    history->behind = min_size(history->behind + 1, history->size - 1);
    history->ahead = 0;
    return WEFT_OK;
}

/* Moves `stride` places on, from the side that has `from` steps to the side that has `to`. */
static weft_status move_in_ring(weft_history *history, size_t stride, size_t *from, size_t *to) {
    size_t place = (history->present + stride) % history->size;
    weft_status status = *from != 0 ? weft_snapshot_restore(history->ring[place], history->world) : WEFT_NOT_FOUND;
    if (status == WEFT_OK) {
        history->present = place;
        --*from;
        ++*to;
    }
    return status;
}

weft_status weft_history_undo(weft_history *history) {
    return move_in_ring(history, history->size - 1, &history->behind, &history->ahead);
}

weft_status weft_history_redo(weft_history *history) {
    return move_in_ring(history, 1, &history->ahead, &history->behind);
}

void weft_history_destroy(weft_history *history) {
    for (size_t i = history ? history->size : 0; i-- != 0;) {
        weft_snapshot_destroy(history->ring[i]);
    }
}
