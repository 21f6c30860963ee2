#include "entity_allocator.h"

static bool allocate_slots(memory *mem, entity_allocator *all, size_t capacity) {
    size_t size = capacity <= SIZE_MAX / sizeof(weft_slot) ? capacity * sizeof(weft_slot) : SIZE_MAX;
    weft_slot *grown = memory_alloc(mem, size, _Alignof(weft_slot));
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
    all->index = (weft_entity_index){NEW(mem, weft_slot, 1), 1};
    all->capacity = 1;
    return all->index.slots != NULL;
}

void entities_free(memory *mem, entity_allocator *all) {
    FREE(mem, weft_slot, all->index.slots, all->capacity);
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
    FREE(mem, weft_slot, all->grown, all->grown_capacity);
    all->grown = NULL;
    all->grown_capacity = 0;
}

void entities_flush(memory *mem, entity_allocator *all) {
    weft_entity_index *index = &all->index;
    if (all->grown) {
        memory_expect_writes(mem, all->grown, (index->count + all->reserved) * sizeof(weft_slot));
        memcpy(all->grown, index->slots, index->count * sizeof(weft_slot));
        FREE(mem, weft_slot, index->slots, all->capacity);
        index->slots = all->grown;
        all->capacity = all->grown_capacity;
        all->grown = NULL;
        all->grown_capacity = 0;
    }
    ASSERT(index->count + all->reserved <= all->capacity);
    for (size_t i = 0; i < all->reserved; i++) {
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
