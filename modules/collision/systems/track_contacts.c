#include "weft_collision/systems/track_contacts.h"

/* A hash set of contacts, by open addressing. A slot holds an index plus one, or zero. */
typedef struct weft_collision_contact_set {
    const weft_collision_Contact *contacts;
    uint32_t *slots;
    size_t mask;
    uint32_t count;
    bool filled;
} weft_collision_contact_set;

static bool weft_collision_is_pair(const weft_collision_Contact *contact, weft_entity a, weft_entity b) {
    return (weft_entity_equal(contact->a, a) && weft_entity_equal(contact->b, b)) ||
           (weft_entity_equal(contact->a, b) && weft_entity_equal(contact->b, a));
}

/* The slot of a pair, whichever way round it is, or the empty one where it belongs. */
static uint32_t *weft_collision_slot_of(const weft_collision_contact_set *set, weft_entity a, weft_entity b) {
    uint64_t key = ((uint64_t)a.index + b.index) << 32 | (a.index ^ b.index);
    key = (key ^ key >> 29) * UINT64_C(0x9E3779B97F4A7C15);
    size_t at = (size_t)(key >> 32) & set->mask;
    while (set->slots[at] != 0 && !weft_collision_is_pair(&set->contacts[set->slots[at] - 1], a, b)) {
        at = (at + 1) & set->mask;
    }
    return &set->slots[at];
}

/* A pair's index plus one, or zero. Contacts that last mostly keep their order, so `expected` is tried first, and the
 * slots are filled only when it fails. */
static uint32_t weft_collision_find_contact(weft_collision_contact_set *set, uint32_t expected, weft_entity a,
                                            weft_entity b) {
    if (expected < set->count && weft_collision_is_pair(&set->contacts[expected], a, b)) {
        return expected + 1;
    }
    for (uint32_t i = 0; i < set->count && !set->filled; i++) {
        *weft_collision_slot_of(set, set->contacts[i].a, set->contacts[i].b) = i + 1;
    }
    set->filled = true;
    return *weft_collision_slot_of(set, a, b);
}

static void weft_collision_start_contact(const weft_collision_track_contacts_ctx *ctx,
                                         const weft_collision_Collision *c) {
    weft_collision_CollisionStarted started = {c->a,      c->b,     c->a_layer,  c->b_layer, c->point,
                                               c->normal, c->depth, c->response, c->time};
    weft_collision_CollisionStarted_emit(ctx->emit.collision_started, started);
}

/* If memory runs out, the contacts stay as they were, and the next step reports the difference. */
static inline void weft_collision_track_contacts(const weft_collision_track_contacts_ctx *ctx) {
    weft_collision_Contact_list *pairs = &ctx->res.contacts->pairs;
    const weft_collision_Collision *collisions = ctx->events.collision.items;
    const uint32_t count = (uint32_t)ctx->events.collision.count;
    const uint32_t before = pairs->count;
    if (count == 0 && before == 0) {
        return;
    }
    size_t slots = 16;
    while (slots / 4 < before) {
        slots *= 2;
    }
    weft_collision_contact_set set = {
        .slots = WEFT_SCRATCH(ctx->scratch, uint32_t, slots), .mask = slots - 1, .count = before};
    weft_collision_Contact *current = WEFT_SCRATCH(ctx->scratch, weft_collision_Contact, (size_t)count + 1);
    bool *lasts = WEFT_SCRATCH(ctx->scratch, bool, (size_t)before + 1);
    if (!set.slots || !current || !lasts ||
        weft_collision_Contact_list_resize(ctx->heap, pairs, count > before ? count : before) != WEFT_OK) {
        return;
    }
    set.contacts = pairs->items;
    for (uint32_t i = 0, expected = 0; i < count; i++) {
        const weft_collision_Collision *c = &collisions[i];
        current[i] = (weft_collision_Contact){c->a, c->b, c->a_layer, c->b_layer, c->response};
        uint32_t known = weft_collision_find_contact(&set, expected, c->a, c->b);
        expected = known != 0 ? known : expected;
        lasts[known] = true;
        if (known == 0) {
            weft_collision_start_contact(ctx, c);
        }
    }
    for (uint32_t i = 0; i < before; i++) {
        const weft_collision_Contact *c = &set.contacts[i];
        if (!lasts[i + 1]) {
            weft_collision_CollisionEnded ended = {c->a, c->b, c->a_layer, c->b_layer, c->response};
            weft_collision_CollisionEnded_emit(ctx->emit.collision_ended, ended);
        }
    }
    weft_collision_Contact_list_assign(ctx->heap, pairs, current, count);
}
