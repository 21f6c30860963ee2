#include "outside.h"

static void free_outside_parts(weft_world *world) {
    outside_parts *all = world->outside;
    for (size_t i = 0; i < all->parts.count; i++) {
        byte_block_free(&world->mem, &all->parts.items[i].saved);
        byte_block_free(&world->mem, &all->parts.items[i].roomier);
    }
    ARRAY_FREE(&world->mem, &all->parts);
    FREE(&world->mem, outside_parts, all, 1);
}

/* Finds or makes a world's list. */
static outside_parts *parts_of(weft_world *world) {
    if (!world->outside) {
        world->outside = NEW(&world->mem, outside_parts, 1);
        world->free_outside = world->outside ? free_outside_parts : NULL;
    }
    return world->outside;
}

const outside_part *outside_find(const weft_world *world, const char *name) {
    for (size_t i = 0; i < outside_count(world); i++) {
        if (strcmp(outside_at(world, i)->host.name, name) == 0) {
            return outside_at(world, i);
        }
    }
    return NULL;
}

uint64_t outside_hash(const outside_part *part) {
    return part->host.hash ? part->host.hash(part->host.user) : part->hash;
}

weft_status weft_world_include_state(weft_world *world, const weft_outside_state *outside) {
    if (!world_enter_idle(world, __func__)) {
        return WEFT_MISTAKE;
    }
    if (!outside || !outside->name || !outside->size || !outside->save || !outside->restore) {
        return report_mistake(&world->report, "%s: outside state needs `name`, `size`, `save` and `restore`", __func__);
    }
    if (outside_find(world, outside->name)) {
        return report_mistake(&world->report, "%s: '%s' is included already", __func__, outside->name);
    }
    outside_parts *all = parts_of(world);
    if (!all || !ARRAY_RESERVE(&world->mem, &all->parts, 1)) {
        return WEFT_NO_MEMORY;
    }
    size_t at = all->parts.count;
    for (; at != 0 && strcmp(outside_at(world, at - 1)->host.name, outside->name) > 0; at--) {
        *outside_at(world, at) = *outside_at(world, at - 1);
    }
    *outside_at(world, at) = (outside_part){.host = *outside, .hashed = outside->hash != NULL};
    all->part_count = ++all->parts.count;
    return WEFT_OK;
}

bool outside_reserve(weft_world *copy, const weft_world *world) {
    for (size_t i = 0; i < outside_count(world); i++) {
        outside_parts *all = parts_of(copy);
        if (!all || (i == all->parts.count && !ARRAY_PUSH(&copy->mem, &all->parts, (outside_part){0}))) {
            return false;
        }
        const outside_part *source = outside_at(world, i);
        outside_part *part = outside_at(copy, i);
        size_t size = part->next_size = source->host.size ? source->host.size(source->host.user) : source->size;
        if (size > part->saved.size && size > part->roomier.size) {
            byte_block_free(&copy->mem, &part->roomier);
            size_t capacity = size < SIZE_MAX / 4 ? size + size / 2 : SIZE_MAX;
            char *bytes = memory_alloc(&copy->mem, capacity, _Alignof(max_align_t));
            if (!bytes) {
                return false;
            }
            part->roomier = (byte_block){bytes, capacity, _Alignof(max_align_t)};
        }
    }
    return true;
}

void outside_save(weft_world *copy, const weft_world *world) {
    for (size_t i = 0; i < outside_count(world); i++) {
        const outside_part *source = outside_at(world, i);
        outside_part *part = outside_at(copy, i);
        if (part->roomier.bytes) {
            byte_block_free(&copy->mem, &part->saved);
            part->saved = part->roomier;
            part->roomier = (byte_block){0};
        }
        part->host.name = source->host.name;
        part->size = part->next_size;
        part->hashed = source->hashed;
        part->hash = outside_hash(source);
        if (part->size != 0 && source->host.save) {
            source->host.save(source->host.user, part->saved.bytes);
        } else if (part->size != 0) {
            memcpy(part->saved.bytes, source->saved.bytes, part->size);
        }
    }
    if (copy->outside) {
        copy->outside->part_count = outside_count(world);
    }
}

weft_status outside_prepare(weft_world *world, const weft_world *copy) {
    for (size_t i = 0; i < outside_count(world); i++) {
        const weft_outside_state *host = &outside_at(world, i)->host;
        const outside_part *part = outside_find(copy, host->name);
        if (!part) {
            return report_error(&world->report, WEFT_NOT_FOUND, "the snapshot lacks the outside state '%s'",
                                host->name);
        }
        weft_status status = host->prepare ? host->prepare(host->user, part->saved.bytes, part->size) : WEFT_OK;
        if (status != WEFT_OK) {
            return report_error(&world->report, status, "the outside state '%s' cannot be restored: %s", host->name,
                                weft_status_text(status));
        }
    }
    return WEFT_OK;
}

void outside_restore(weft_world *world, const weft_world *copy) {
    for (size_t i = 0; i < outside_count(world); i++) {
        const weft_outside_state *host = &outside_at(world, i)->host;
        const outside_part *part = outside_find(copy, host->name);
        host->restore(host->user, part->saved.bytes, part->size);
    }
}
