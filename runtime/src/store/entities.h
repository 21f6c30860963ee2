/* The slots behind entity handles. Slot 0 is never used. A free slot is in table 0, holds the generation of its next
 * owner, and links to the next free slot by its `row`. A slot at its last generation is retired, so no handle revives.
 *
 * A spawning body is promised its handles while other bodies read the slots, so a promise writes none: it moves a mark
 * along the free list and then past the end. Settling makes the promises real, between bodies. */
#ifndef WEFT_STORE_ENTITIES_H
#define WEFT_STORE_ENTITIES_H

#include "../base/memory.h"
#include "weft/contract.h"

#define MAX_ENTITIES ((size_t)1 << 31)

typedef struct entity_slots {
    weft_directory directory;
    size_t capacity;
    size_t alive;
    bool looked_up;     /* some body has lookups */
    size_t held;        /* room kept for pools */
    uint32_t free_head; /* the first free slot that is not promised; 0 if there is none */
    size_t free_count;
    size_t promised;  /* slots past the end */
    weft_slot *spare; /* a larger array, taken for promises, that settling moves into */
    size_t spare_capacity;
} entity_slots;

INTERNAL bool entities_init(memory *mem, entity_slots *all);
INTERNAL void entities_free(memory *mem, entity_slots *all);
INTERNAL bool entities_grow(memory *mem, entity_slots *all, size_t more);
INTERNAL void entities_settle(memory *mem, entity_slots *all);
/* Gives back the larger array, if no promise needs it. */
INTERNAL void entities_drop_spare(memory *mem, entity_slots *all);
/* Undoes a promise that has just been released, as if it had never been made. Several are undone last first.
 * `extent` is how many slots there were before. Nobody may have seen the handle. */
INTERNAL void entities_revoke(entity_slots *all, weft_entity entity, size_t extent);
INTERNAL void entities_trim(memory *mem, entity_slots *all);

/* Makes room for `more` promises. Only a pool may use the held room. */
static inline bool entities_reserve(memory *mem, entity_slots *all, size_t more, bool pooled) {
    size_t room = max_size(all->capacity, all->spare_capacity) - all->directory.count - all->promised + all->free_count;
    size_t kept = pooled ? 0 : all->held;
    return (room >= kept && room - kept >= more) || entities_grow(mem, all, more);
}

static inline weft_entity entities_promise(entity_slots *all) {
    uint32_t index = all->free_head;
    if (index == 0) {
        return (weft_entity){(uint32_t)(all->directory.count + all->promised++), 1};
    }
    all->free_head = all->directory.slots[index].row;
    all->free_count--;
    WEFT_PREFETCH(&all->directory.slots[all->free_head]);
    return (weft_entity){index, all->directory.slots[index].generation};
}

/* Frees the slot of an entity that has died, or of a settled promise that will not be kept. */
static inline void entities_release(entity_slots *all, weft_entity entity) {
    weft_slot *slot = &all->directory.slots[entity.index];
    slot->table = 0;
    slot->row = 0;
    if (slot->generation != UINT32_MAX) {
        slot->generation++;
        slot->row = all->free_head;
        all->free_head = entity.index;
        all->free_count++;
    }
}

/* A living entity's slot, or NULL. */
static inline weft_slot *entities_find(const weft_directory *directory, weft_entity entity) {
    if (entity.index >= directory->count) {
        return NULL;
    }
    weft_slot *slot = &directory->slots[entity.index];
    return slot->generation == entity.generation && slot->table != 0 ? slot : NULL;
}

#endif
