#include "entity_allocator.h"

size_t slots_size(const entity_allocator *all, size_t capacity) {
    size_t each = sizeof(weft_slot) + (all->hinted ? sizeof(uint64_t) : 0);
    return capacity < SIZE_MAX / each ? round_up(capacity, 2) * each : SIZE_MAX;
}

static void free_slots(memory *mem, const entity_allocator *all, weft_slot *slots, size_t capacity) {
    memory_free(mem, slots, slots_size(all, capacity), _Alignof(uint64_t));
}

static bool allocate_slots(memory *mem, entity_allocator *all, size_t capacity) {
    size_t size = slots_size(all, capacity);
    weft_slot *grown = memory_alloc(mem, size, _Alignof(uint64_t));
    if (!grown) {
        return false;
    }
    if (all->looked_up) {
        memory_expect_random_access(mem, grown, size);
    }
    entities_cancel_growth(mem, all);
    all->grown = grown;
    all->grown_capacity = capacity;
    return true;
}

bool entities_init(memory *mem, entity_allocator *all) {
    all->index = (weft_entity_index){memory_alloc_zeroed(mem, 1, slots_size(all, 1), _Alignof(uint64_t)), 1};
    all->capacity = 1;
    return all->index.slots != NULL;
}

void entities_free(memory *mem, entity_allocator *all) {
    free_slots(mem, all, all->borrowed ? NULL : all->index.slots, all->capacity);
    entities_cancel_growth(mem, all);
}

bool entities_grow(memory *mem, entity_allocator *all, size_t more) {
    size_t taken = all->index.count + all->reserved - all->free.count + all->pool_room;
    if (taken > MAX_ENTITIES || more > MAX_ENTITIES - taken) {
        return memory_refuse(mem);
    }
    size_t doubled = min_size(entities_capacity(all), MAX_ENTITIES / 2) * 2;
    return allocate_slots(mem, all, max_size(taken + more, max_size(doubled, 64)));
}

void entities_cancel_growth(memory *mem, entity_allocator *all) {
    free_slots(mem, all, all->grown, all->grown_capacity);
    all->grown = NULL;
    all->grown_capacity = 0;
}

void entities_flush(memory *mem, entity_allocator *all) {
    weft_entity_index *index = &all->index;
    if (all->grown) {
        memory_expect_writes(mem, all->grown, (index->count + all->reserved) * sizeof(weft_slot));
        memcpy(all->grown, index->slots, index->count * sizeof(weft_slot));
        if (all->hinted) {
            memcpy(all->grown + round_up(all->grown_capacity, 2), entities_hints(all), index->count * sizeof(uint64_t));
        }
        free_slots(mem, all, all->borrowed ? NULL : index->slots, all->capacity);
        all->borrowed = false;
        index->slots = all->grown;
        all->capacity = all->grown_capacity;
        all->grown = NULL;
        all->grown_capacity = 0;
    }
    ASSERT(index->count + all->reserved <= all->capacity);
    WEFT_UNROLLED for (size_t i = 0; i < all->reserved; i++) {
        index->slots[index->count + i] = (weft_slot){.generation = 1};
    }
    index->count += all->reserved;
    all->reserved = 0;
}

/* Free slots stay, since their generations keep old handles dead. */
void entities_trim(memory *mem, entity_allocator *all) {
    ASSERT(all->reserved == 0);
    size_t needed = all->index.count + all->pool_room;
    if (needed < all->capacity && allocate_slots(mem, all, needed)) {
        entities_flush(mem, all);
    }
}
