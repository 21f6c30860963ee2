#include "hooks.h"

#include "../storage/changes.h"
#include "../storage/lifetime.h"
#include "actor.h"

static void call_hook(realm *r, actor *hook, weft_entity entity, weft_entity source, void *value) {
    bool was_busy = r->busy;
    r->busy = true;
    actor_begin(hook, &r->now, r->now.dt);
    hook->body->hook(actor_context(hook), entity, source, value);
    r->busy = was_busy;
}

static void finish_hook(realm *r, actor *hook) {
    hook->last_round = r->hook_rounds + 1;
    actor_end(hook, false);
    actor_hand_in_events(hook);
    lifetime_settle(&r->store);
}

static void run_component_hook(realm *r, actor *hook, storage *s, weft_entity entity, weft_entity source) {
    spot at = store_spot(&r->store, s, entity);
    if (!s->component->by_fields) {
        call_hook(r, hook, entity, source, s->type ? spot_cell(s, at, 0) : NULL);
    } else {
        spot_read(s, at, s->sample);
        call_hook(r, hook, entity, source, s->sample);
        spot_write(s, at, s->sample);
    }
    finish_hook(r, hook);
    changes_compare_entity(&r->store, s, entity);
}

static void stage_lifecycle(realm *r, const audience *hearing, unsigned notice, weft_entity entity) {
    channel *ch = notice == WEFT_HOOK_ADD ? hearing->added : notice == WEFT_HOOK_REMOVE ? hearing->removed : NULL;
    if (ch) {
        r->staging = true;
        value_vec_push(r->mem, &ch->staged, &entity, 1);
    }
}

static void hear_notice(void *user, unsigned notice, storage *s, weft_entity entity, weft_entity source) {
    realm *r = user;
    if (!s) {
        stage_lifecycle(r, &r->entity_audience, notice == NOTICE_CREATED ? WEFT_HOOK_ADD : WEFT_HOOK_REMOVE, entity);
        return;
    }
    const audience *hearing = &r->audiences[storage_id(s)];
    stage_lifecycle(r, hearing, notice, entity);
    if (hearing->hooks[notice]) {
        run_component_hook(r, hearing->hooks[notice], s, entity, source);
    }
}

static bool add_hook(realm *r, audience *hearing, unsigned notice, const weft_body *body) {
    hearing->hooks[notice] = body ? actor_create(r, NULL, body, NULL, ACTOR_HOOK) : NULL;
    return !body || hearing->hooks[notice];
}

bool hooks_init(realm *r) {
    r->store.observer = (observer){hear_notice, r};
    bool ok = true;
    for (size_t id = 0; ok && id < r->store.storage_count; id++) {
        storage *s = &r->store.storages[id];
        for (unsigned notice = 0; ok && s->component->hooks && notice < WEFT_HOOK_COUNT; notice++) {
            ok = add_hook(r, &r->audiences[id], notice, s->component->hooks[notice]);
            if (s->component->hooks[notice]) {
                store_want_notice(&r->store, s, notice);
            }
        }
    }
    for (size_t i = 0; ok && i < r->resources.count; i++) {
        resource_slot *slot = &r->resources.items[i];
        ok = add_hook(r, &slot->audience, WEFT_HOOK_ADD, slot->resource->on_insert) &&
             add_hook(r, &slot->audience, WEFT_HOOK_REMOVE, slot->resource->on_remove);
    }
    return ok;
}

static void announce_resource(realm *r, resource_slot *slot, unsigned notice) {
    stage_lifecycle(r, &slot->audience, notice, weft_entity_null());
    if (slot->audience.hooks[notice]) {
        call_hook(r, slot->audience.hooks[notice], weft_entity_null(), weft_entity_null(), slot->cell->value);
        finish_hook(r, slot->audience.hooks[notice]);
    }
}

weft_status resource_insert(realm *r, resource_slot *slot, const void *value) {
    bool was_present = slot->cell->present;
    if (!cell_assign(r->mem, slot->cell, value)) {
        return WEFT_NO_MEMORY;
    }
    if (!was_present) {
        announce_resource(r, slot, WEFT_HOOK_ADD);
    }
    return WEFT_OK;
}

void resources_announce(realm *r) {
    for (size_t i = 0; i < r->resources.count; i++) {
        resource_slot *slot = &r->resources.items[i];
        if (!slot->resource->optional) {
            announce_resource(r, slot, WEFT_HOOK_ADD);
        }
    }
}

void resource_remove(realm *r, resource_slot *slot) {
    if (slot->cell->present) {
        announce_resource(r, slot, WEFT_HOOK_REMOVE);
        cell_vacate(r->mem, slot->cell);
    }
}
