/* The group library. A group is a factory, and an array of its entries.
 * The names here have the library's prefix, since a unity build may put this file next to any other. */
#include "weft/group.h"
#include "weft/private/factory.h"

#include <float.h>
#include <string.h>

/* Fewer whole worlds than this fit in a core's cache, so packing them would only add two copies to each update. */
enum { WEFT_GROUP_PACKS_FROM = 64 };

struct weft_group {
    weft_factory *factory;
    weft_allocator allocator;
    weft_factory_entry *entries;
    size_t count;
    size_t capacity;
    bool busy; /* a call is under way that runs bodies or callbacks */
};

static bool weft_group_is_idle(weft_group *group, const char *function) {
    if (group->busy) {
        weft_factory_mistake(group->factory, "%s was called while the group was running: call it between updates",
                             function);
    }
    return !group->busy;
}

/* NULL after a mistake. */
static weft_factory_entry *weft_group_entry(const weft_group *group, size_t index, const char *function) {
    if (index >= group->count) {
        weft_factory_mistake(group->factory, "%s: there is no world %zu in a group of %zu", function, index,
                             group->count);
        return NULL;
    }
    return &group->entries[index];
}

static weft_factory_entry *weft_group_idle_entry(weft_group *group, size_t index, const char *function) {
    return weft_group_is_idle(group, function) ? weft_group_entry(group, index, function) : NULL;
}

/* ---- The list of worlds ---- */

static void weft_group_free_entries(const weft_group *group) {
    if (group->entries) {
        group->allocator.release(group->allocator.user, group->entries, group->capacity * sizeof *group->entries,
                                 _Alignof(weft_factory_entry));
    }
}

static bool weft_group_reserve(weft_group *group, size_t count) {
    if (count <= group->capacity) {
        return true;
    }
    size_t capacity = count > 2 * group->capacity ? count : 2 * group->capacity;
    if (capacity > SIZE_MAX / 2 / sizeof *group->entries) {
        return false;
    }
    weft_factory_entry *grown =
        group->allocator.allocate(group->allocator.user, capacity * sizeof *grown, _Alignof(weft_factory_entry));
    if (!grown) {
        return false;
    }
    if (group->count != 0) {
        memcpy(grown, group->entries, group->count * sizeof *grown);
    }
    weft_group_free_entries(group);
    group->entries = grown;
    group->capacity = capacity;
    return true;
}

static bool weft_group_append(weft_group *group, bool pack) {
    group->busy = true;
    bool ok = weft_group_reserve(group, group->count + 1) &&
              weft_factory_add(group->factory, &group->entries[group->count], pack);
    group->busy = false;
    group->count += ok;
    return ok;
}

weft_world *weft_group_add(weft_group *group) {
    bool ok = weft_group_is_idle(group, __func__) && weft_group_append(group, false);
    return ok ? group->entries[group->count - 1].world : NULL;
}

weft_status weft_group_remove(weft_group *group, size_t index) {
    weft_factory_entry *entry = weft_group_idle_entry(group, index, __func__);
    if (!entry) {
        return WEFT_MISTAKE;
    }
    group->busy = true;
    weft_status status = weft_factory_remove(group->factory, entry);
    group->busy = false;
    if (status == WEFT_OK) {
        memmove(entry, entry + 1, (--group->count - index) * sizeof *entry);
    }
    return status;
}

weft_group *weft_group_create(const weft_schema *schema, size_t count, const weft_config *config) {
    weft_factory *factory = weft_factory_create(schema, config);
    if (!factory) {
        return NULL;
    }
    weft_allocator allocator = weft_factory_allocator(factory);
    weft_group *group = allocator.allocate(allocator.user, sizeof *group, _Alignof(weft_group));
    if (!group) {
        weft_factory_destroy(factory);
        return NULL;
    }
    *group = (weft_group){.factory = factory, .allocator = allocator};
    bool ok = weft_group_reserve(group, count);
    while (ok && group->count < count) {
        ok = weft_group_append(group, count >= WEFT_GROUP_PACKS_FROM);
    }
    if (!ok) {
        weft_group_destroy(group);
    }
    return ok ? group : NULL;
}

void weft_group_destroy(weft_group *group) {
    if (!group || !weft_group_is_idle(group, __func__)) {
        return;
    }
    for (size_t i = 0; i < group->count; i++) {
        if (weft_factory_check(group->factory, &group->entries[i], __func__) != WEFT_OK) {
            return;
        }
    }
    while (group->count != 0 && weft_group_remove(group, group->count - 1) == WEFT_OK) {
    }
    weft_factory_destroy(group->factory);
    weft_group_free_entries(group);
    group->allocator.release(group->allocator.user, group, sizeof *group, _Alignof(weft_group));
}

size_t weft_group_count(const weft_group *group) {
    return group->count;
}

/* ---- Running worlds ---- */

static weft_status weft_group_run(weft_group *group, weft_factory_entry *entries, size_t count,
                                  weft_status (*visit)(void *user, weft_world *world, size_t index), void *user) {
    group->busy = true;
    weft_status status = weft_factory_visit(group->factory, entries, count, visit, user);
    group->busy = false;
    return status;
}

static weft_status weft_group_update_one(void *dt, weft_world *world, size_t index) {
    (void)index;
    return weft_update(world, *(const float *)dt);
}

weft_status weft_group_update(weft_group *group, float dt) {
    if (!weft_group_is_idle(group, __func__)) {
        return WEFT_MISTAKE;
    }
    bool is_duration = dt >= 0 && dt <= FLT_MAX;
    return is_duration ? weft_group_run(group, group->entries, group->count, weft_group_update_one, &dt)
                       : WEFT_BAD_VALUE;
}

static weft_status weft_group_step_one(void *user, weft_world *world, size_t index) {
    (void)index, (void)user;
    return weft_step(world);
}

weft_status weft_group_step(weft_group *group) {
    bool idle = weft_group_is_idle(group, __func__);
    return idle ? weft_group_run(group, group->entries, group->count, weft_group_step_one, NULL) : WEFT_MISTAKE;
}

weft_status weft_group_each(weft_group *group, weft_status (*visit)(void *user, weft_world *world, size_t index),
                            void *user) {
    if (!visit) {
        return weft_factory_mistake(group->factory, "%s: the function is NULL", __func__);
    }
    bool idle = weft_group_is_idle(group, __func__);
    return idle ? weft_group_run(group, group->entries, group->count, visit, user) : WEFT_MISTAKE;
}

/* ---- One world ---- */

weft_world *weft_group_world(const weft_group *group, size_t index) {
    weft_factory_entry *entry = weft_group_entry(group, index, __func__);
    if (entry && group->busy && !entry->world) {
        weft_factory_mistake(group->factory, "%s: world %zu is packed and the group is running: ask for it beforehand",
                             __func__, index);
        return NULL;
    }
    return entry ? weft_factory_unpack(group->factory, entry) : NULL;
}

weft_status weft_group_release(weft_group *group, size_t index) {
    weft_factory_entry *entry = weft_group_idle_entry(group, index, __func__);
    if (!entry) {
        return WEFT_MISTAKE;
    }
    return group->count >= WEFT_GROUP_PACKS_FROM ? weft_factory_pack(group->factory, entry) : WEFT_OK;
}

weft_status weft_group_status(const weft_group *group, size_t index) {
    const weft_factory_entry *entry = weft_group_entry(group, index, __func__);
    return entry ? entry->status : WEFT_MISTAKE;
}

weft_status weft_group_pause(weft_group *group, size_t index, bool paused) {
    weft_factory_entry *entry = weft_group_idle_entry(group, index, __func__);
    if (entry) {
        entry->paused = paused;
    }
    return entry ? WEFT_OK : WEFT_MISTAKE;
}

bool weft_group_paused(const weft_group *group, size_t index) {
    const weft_factory_entry *entry = weft_group_entry(group, index, __func__);
    return entry && entry->paused;
}

static weft_status weft_group_restore_one(void *snapshot, weft_world *world, size_t index) {
    (void)index;
    return weft_snapshot_restore(snapshot, world);
}

weft_status weft_group_reset(weft_group *group, size_t index, const weft_snapshot *snapshot) {
    weft_factory_entry *entry = weft_group_idle_entry(group, index, __func__);
    if (!entry) {
        return WEFT_MISTAKE;
    }
    weft_factory_entry before = *entry;
    entry->paused = false;
    weft_status status = weft_group_run(group, entry, 1, weft_group_restore_one, (void *)snapshot);
    entry->status = before.status;
    entry->paused = before.paused && status != WEFT_OK;
    return status;
}
