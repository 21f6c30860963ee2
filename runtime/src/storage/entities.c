#include "entities.h"

static bool take_spare_slots(memory *mem, entity_slots *all, size_t capacity) {
    size_t size = capacity <= SIZE_MAX / sizeof(weft_slot) ? capacity * sizeof(weft_slot) : SIZE_MAX;
    weft_slot *spare = memory_alloc(mem, size, _Alignof(weft_slot));
    if (!spare) {
        return false;
    }
    if (all->looked_up) {
        memory_expect_random_access(mem, spare, size);
    }
    FREE(mem, weft_slot, all->spare, all->spare_capacity);
    all->spare = spare;
    all->spare_capacity = capacity;
    return true;
}

bool entities_init(memory *mem, entity_slots *all) {
    all->directory = (weft_entity_index){NEW(mem, weft_slot, 1), 1};
    all->capacity = 1;
    return all->directory.slots != NULL;
}

void entities_free(memory *mem, entity_slots *all) {
    FREE(mem, weft_slot, all->directory.slots, all->capacity);
    FREE(mem, weft_slot, all->spare, all->spare_capacity);
}

bool entities_grow(memory *mem, entity_slots *all, size_t more) {
    size_t taken = all->directory.count + all->promised - all->free.count + all->held;
    if (taken > MAX_ENTITIES || more > MAX_ENTITIES - taken) {
        return memory_refuse(mem);
    }
    size_t doubled = min_size(max_size(all->capacity, all->spare_capacity), MAX_ENTITIES / 2) * 2;
    return take_spare_slots(mem, all, max_size(taken + more, max_size(doubled, 64)));
}

void entities_settle(memory *mem, entity_slots *all) {
    weft_entity_index *directory = &all->directory;
    if (all->spare) {
        memory_expect_writes(mem, all->spare, (directory->count + all->promised) * sizeof(weft_slot));
        memcpy(all->spare, directory->slots, directory->count * sizeof(weft_slot));
        FREE(mem, weft_slot, directory->slots, all->capacity);
        directory->slots = all->spare;
        all->capacity = all->spare_capacity;
        all->spare = NULL;
        all->spare_capacity = 0;
    }
    for (size_t i = 0; i < all->promised; i++) {
        directory->slots[directory->count + i] = (weft_slot){.generation = 1};
    }
    directory->count += all->promised;
    all->promised = 0;
}

void entities_drop_spare(memory *mem, entity_slots *all) {
    if (all->promised == 0) {
        FREE(mem, weft_slot, all->spare, all->spare_capacity);
        all->spare = NULL;
        all->spare_capacity = 0;
    }
}

void entities_revoke(entity_slots *all, weft_entity entity, size_t extent) {
    if (entity.generation != UINT32_MAX) {
        entities_promise(all); /* takes it off the free list */
    }
    if (entity.index >= extent) {
        all->directory.count--;
        return;
    }
    all->directory.slots[entity.index].generation = entity.generation;
    free_list_push(&all->free, all->directory.slots, entity.index);
}

/* Free slots stay, since their generations keep old handles dead. */
void entities_trim(memory *mem, entity_slots *all) {
    size_t needed = all->directory.count + all->held;
    if (needed < all->capacity && take_spare_slots(mem, all, needed)) {
        entities_settle(mem, all);
    }
}
