#include "outside.h"

static void free_outside_parts(weft_world *world) {
    for (size_t i = 0; i < world->outside.count; i++) {
        ARRAY_FREE(&world->mem, &world->outside.items[i].saved);
    }
    ARRAY_FREE(&world->mem, &world->outside);
}

static bool add_outside_part(weft_world *world) {
    world->free_outside = free_outside_parts;
    return ARRAY_PUSH(&world->mem, &world->outside, (outside_part){0});
}

const outside_part *outside_find(const weft_world *world, const char *name) {
    for (size_t i = 0; i < world->outside_count; i++) {
        if (strcmp(world->outside.items[i].host.name, name) == 0) {
            return &world->outside.items[i];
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
    if (!add_outside_part(world)) {
        return WEFT_NO_MEMORY;
    }
    outside_part *part = &world->outside.items[world->outside_count++];
    for (; part != world->outside.items && strcmp(part[-1].host.name, outside->name) > 0; part--) {
        *part = part[-1];
    }
    *part = (outside_part){.host = *outside, .hashed = outside->hash != NULL};
    return WEFT_OK;
}

bool outside_reserve(weft_world *copy, const weft_world *world) {
    for (size_t i = 0; i < world->outside_count; i++) {
        if (i == copy->outside.count && !add_outside_part(copy)) {
            return false;
        }
        const outside_part *source = &world->outside.items[i];
        outside_part *part = &copy->outside.items[i];
        part->next_size = source->host.size ? source->host.size(source->host.user) : source->saved.count;
        if (!ARRAY_RESERVE(&copy->mem, &part->saved, part->next_size - min_size(part->next_size, part->saved.count))) {
            return false;
        }
    }
    return true;
}

void outside_save(weft_world *copy, const weft_world *world) {
    copy->outside_count = world->outside_count;
    for (size_t i = 0; i < world->outside_count; i++) {
        const outside_part *source = &world->outside.items[i];
        outside_part *part = &copy->outside.items[i];
        part->host.name = source->host.name;
        part->saved.count = part->next_size;
        part->hashed = source->hashed;
        part->hash = outside_hash(source);
        if (part->saved.count != 0 && source->host.save) {
            source->host.save(source->host.user, part->saved.items);
        } else if (part->saved.count != 0) {
            memcpy(part->saved.items, source->saved.items, part->saved.count);
        }
    }
}

weft_status outside_prepare(weft_world *world, const weft_world *copy) {
    for (size_t i = 0; i < world->outside_count; i++) {
        const weft_outside_state *host = &world->outside.items[i].host;
        const outside_part *part = outside_find(copy, host->name);
        if (!part) {
            return report_error(&world->report, WEFT_NOT_FOUND, "the snapshot lacks the outside state '%s'",
                                host->name);
        }
        weft_status status = host->prepare ? host->prepare(host->user, part->saved.items, part->saved.count) : WEFT_OK;
        if (status != WEFT_OK) {
            return report_error(&world->report, status, "the outside state '%s' cannot be restored: %s", host->name,
                                weft_status_text(status));
        }
    }
    return WEFT_OK;
}

void outside_restore(weft_world *world, const weft_world *copy) {
    for (size_t i = 0; i < world->outside_count; i++) {
        const weft_outside_state *host = &world->outside.items[i].host;
        const outside_part *part = outside_find(copy, host->name);
        host->restore(host->user, part->saved.items, part->saved.count);
    }
}
