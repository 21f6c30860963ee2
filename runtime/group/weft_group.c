/* The group library, on the runtime's public headers alone. A group is a factory, and a list of the worlds that it has
 * made. Three arrays of one length, in one block, hold each world, whether it takes part, and what it last returned.
 * The names here have the library's prefix, since a unity build may put this file next to any other. */
#include "weft/group.h"

#include <float.h>
#include <string.h>

struct weft_group {
    weft_factory *factory;
    weft_allocator allocator;
    weft_world **worlds;
    weft_world **unpaused; /* the same, with NULL for a world that is paused */
    weft_status *statuses;
    size_t count;
    size_t capacity;
    bool busy; /* a call is under way that runs bodies or callbacks */
};

enum { WEFT_GROUP_ENTRY_SIZE = 2 * sizeof(weft_world *) + sizeof(weft_status) };

static bool weft_group_is_idle(weft_group *group, const char *function) {
    if (group->busy) {
        weft_factory_mistake(group->factory, "%s was called while the group was running: call it between updates",
                             function);
    }
    return !group->busy;
}

static bool weft_group_has(const weft_group *group, size_t index, const char *function) {
    if (index >= group->count) {
        weft_factory_mistake(group->factory, "%s: there is no world %zu in a group of %zu", function, index,
                             group->count);
    }
    return index < group->count;
}

/* ---- The list of worlds ---- */

static void weft_group_free_list(const weft_group *group) {
    if (group->capacity != 0) {
        group->allocator.release(group->allocator.user, (void *)group->worlds, group->capacity * WEFT_GROUP_ENTRY_SIZE,
                                 _Alignof(weft_world *));
    }
}

/* Copies `count` entries, within one list or between two. */
static void weft_group_move(weft_group *to, size_t to_index, const weft_group *from, size_t from_index, size_t count) {
    if (count != 0) {
        memmove((void *)(to->worlds + to_index), (void *)(from->worlds + from_index), count * sizeof(weft_world *));
        memmove((void *)(to->unpaused + to_index), (void *)(from->unpaused + from_index), count * sizeof(weft_world *));
        memmove(to->statuses + to_index, from->statuses + from_index, count * sizeof(weft_status));
    }
}

static bool weft_group_reserve(weft_group *group, size_t count) {
    if (count <= group->capacity) {
        return true;
    }
    weft_group grown = *group;
    grown.capacity = count > 2 * group->capacity ? count : 2 * group->capacity;
    if (grown.capacity > SIZE_MAX / 2 / WEFT_GROUP_ENTRY_SIZE) {
        return false;
    }
    grown.worlds = (weft_world **)group->allocator.allocate(
        group->allocator.user, grown.capacity * WEFT_GROUP_ENTRY_SIZE, _Alignof(weft_world *));
    if (!grown.worlds) {
        return false;
    }
    grown.unpaused = grown.worlds + grown.capacity;
    grown.statuses = (weft_status *)(void *)(grown.unpaused + grown.capacity);
    weft_group_move(&grown, 0, group, 0, group->count);
    weft_group_free_list(group);
    *group = grown;
    return true;
}

weft_world *weft_group_add(weft_group *group) {
    if (!weft_group_is_idle(group, __func__) || !weft_group_reserve(group, group->count + 1)) {
        return NULL;
    }
    group->busy = true;
    weft_world *world = weft_factory_create_world(group->factory);
    group->busy = false;
    if (world) {
        group->worlds[group->count] = group->unpaused[group->count] = world;
        group->statuses[group->count++] = WEFT_OK;
    }
    return world;
}

weft_status weft_group_remove(weft_group *group, size_t index) {
    if (!weft_group_is_idle(group, __func__) || !weft_group_has(group, index, __func__)) {
        return WEFT_MISTAKE;
    }
    group->busy = true;
    weft_status status = weft_factory_destroy_world(group->factory, group->worlds[index]);
    group->busy = false;
    if (status == WEFT_OK) {
        group->count--;
        weft_group_move(group, index, group, index + 1, group->count - index);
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
        ok = weft_group_add(group) != NULL;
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
    while (group->count != 0) {
        if (weft_group_remove(group, group->count - 1) != WEFT_OK) {
            return; /* the call comes from inside that world, which has reported the mistake */
        }
    }
    weft_factory_destroy(group->factory);
    weft_group_free_list(group);
    group->allocator.release(group->allocator.user, group, sizeof *group, _Alignof(weft_group));
}

size_t weft_group_count(const weft_group *group) {
    return group->count;
}

weft_world *weft_group_world(const weft_group *group, size_t index) {
    return weft_group_has(group, index, __func__) ? group->worlds[index] : NULL;
}

/* ---- Running every world ---- */

typedef struct weft_group_call {
    weft_status *statuses;
    weft_status (*visit)(weft_world *world, size_t index, void *user);
    void *user;
} weft_group_call;

/* A status is written only if it is a failure, so threads seldom write to one cache line. */
static void weft_group_visit(weft_world *world, size_t index, void *user) {
    const weft_group_call *call = user;
    weft_status status = call->visit(world, index, call->user);
    if (status != WEFT_OK) {
        call->statuses[index] = status;
    }
}

static weft_status weft_group_run(weft_group *group, weft_group_call call, const char *function) {
    if (!weft_group_is_idle(group, function)) {
        return WEFT_MISTAKE;
    }
    for (size_t i = 0; i < group->count; i++) {
        group->statuses[i] = WEFT_OK;
    }
    call.statuses = group->statuses;
    group->busy = true;
    weft_factory_visit(group->factory, group->unpaused, group->count, weft_group_visit, &call);
    group->busy = false;
    for (size_t i = 0; i < group->count; i++) {
        if (group->statuses[i] != WEFT_OK) {
            return group->statuses[i];
        }
    }
    return WEFT_OK;
}

static weft_status weft_group_update_one(weft_world *world, size_t index, void *dt) {
    (void)index;
    return weft_update(world, *(const float *)dt);
}

static weft_status weft_group_step_one(weft_world *world, size_t index, void *user) {
    (void)index, (void)user;
    return weft_step(world);
}

weft_status weft_group_update(weft_group *group, float dt) {
    weft_status status =
        weft_group_run(group, (weft_group_call){.visit = weft_group_update_one, .user = &dt}, __func__);
    return status != WEFT_OK || (dt >= 0 && dt <= FLT_MAX) ? status : WEFT_BAD_VALUE; /* even if no world took part */
}

weft_status weft_group_step(weft_group *group) {
    return weft_group_run(group, (weft_group_call){.visit = weft_group_step_one}, __func__);
}

weft_status weft_group_each(weft_group *group, weft_status (*visit)(weft_world *world, size_t index, void *user),
                            void *user) {
    if (!visit) {
        return weft_factory_mistake(group->factory, "%s: the function is NULL", __func__);
    }
    return weft_group_run(group, (weft_group_call){.visit = visit, .user = user}, __func__);
}

/* ---- One world ---- */

weft_status weft_group_status(const weft_group *group, size_t index) {
    return weft_group_has(group, index, __func__) ? group->statuses[index] : WEFT_MISTAKE;
}

weft_status weft_group_pause(weft_group *group, size_t index, bool paused) {
    if (!weft_group_is_idle(group, __func__) || !weft_group_has(group, index, __func__)) {
        return WEFT_MISTAKE;
    }
    group->unpaused[index] = paused ? NULL : group->worlds[index];
    return WEFT_OK;
}

bool weft_group_paused(const weft_group *group, size_t index) {
    return weft_group_has(group, index, __func__) && !group->unpaused[index];
}

weft_status weft_group_reset(weft_group *group, size_t index, const weft_snapshot *snapshot) {
    if (!weft_group_is_idle(group, __func__) || !weft_group_has(group, index, __func__)) {
        return WEFT_MISTAKE;
    }
    group->busy = true;
    weft_status status = weft_snapshot_restore(snapshot, group->worlds[index]);
    group->busy = false;
    if (status == WEFT_OK) {
        group->unpaused[index] = group->worlds[index];
    }
    return status;
}
