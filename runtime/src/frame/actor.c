/* What an actor does before and after each run of its body. */
#include "actor.h"

#include "../storage/changes.h"
#include "tracker.h"

static void put_span(char *member, const void *items, size_t count) {
    span value = {items, count};
    memcpy(member, &value, sizeof value);
}

/* Out of line, so that a body that needs only the time pays for no more. */
static WEFT_NOINLINE void refresh_line(actor *a, const wire *w, char *member) {
    memory *mem = a->realm->mem;
    tracker *tracking = w->state;
    switch (w->kind) {
    case WEFT_ACCESS_READ_RESOURCE:
    case WEFT_ACCESS_WRITE_RESOURCE: {
        void *value = cell_value(w->state);
        memcpy(member, (void *)&value, sizeof value);
        break;
    }
    case WEFT_ACCESS_ENTERED:
        tracker_update(mem, tracking);
        put_span(member, tracking->entered.items, tracking->entered.count);
        break;
    case WEFT_ACCESS_LEFT:
        put_span(member, tracking->left.items, tracking->left.count);
        break;
    case WEFT_ACCESS_COMPUTED:
        ((const weft_computation *)w->state)->compute(member);
        break;
    default: {
        span unseen = reader_take(mem, w->state, a->role == ACTOR_EXCLUSIVE);
        put_span(member, unseen.items, unseen.count);
    }
    }
}

void actor_begin(actor *a, const weft_time *time, float dt) {
    char *ctx = actor_context(a);
    for (size_t i = 0; i < a->live.count; i++) {
        const wire *w = &a->live.items[i];
        if (w->kind == WEFT_ACCESS_TIME) {
            memcpy(ctx + w->offset, time, sizeof *time);
            memcpy(ctx + w->offset + offsetof(weft_time, dt), &dt, sizeof dt);
        } else {
            refresh_line(a, w, ctx + w->offset);
        }
    }
}

static void compare_stored(port *p) {
    store *st = &p->realm->store;
    if (p->lost_track) {
        changes_compare_all(st, p->target);
    }
    for (size_t i = 0, count = value_vec_count(&p->items); i < count; i++) {
        changes_compare_entity(st, p->target, ((const weft_entity *)(void *)p->items.items)[i]);
    }
    value_vec_clear(st->mem, &p->items);
    p->lost_track = false;
}

static void compare_writes(const actor *a, bool rows_compared) {
    const lane *l = a->lanes.items[0];
    for (size_t i = 0; i < l->ports.count; i++) {
        if (l->ports.items[i]->kind == WEFT_ACCESS_STORE) {
            compare_stored(l->ports.items[i]);
        }
    }
    for (size_t i = 0; i < a->searches.count; i++) {
        if (!rows_compared || a->searches.items[i] != a->each) {
            changes_compare_search(a->searches.items[i]);
        }
    }
}

void actor_end(actor *a, bool rows_compared) {
    compare_writes(a, rows_compared);
    for (size_t i = 0; i < a->searches.count; i++) {
        changes_forget(a->searches.items[i]);
    }
    changes_put_back(&a->realm->store, &a->during_yield);
}

static void lift_marks(const actor *a, lifted_marks *marks) {
    for (size_t i = 0; a->watches && i < a->searches.count; i++) {
        if (a->searches.items[i]->store == &a->realm->store) {
            changes_lift(a->searches.items[i], marks);
        }
    }
}

void actor_yield(actor *a) {
    if (a->watches) {
        compare_writes(a, false);
    }
    lift_marks(a, &a->before_yield);
}

void actor_resume(actor *a) {
    lift_marks(a, &a->during_yield);
    changes_put_back(&a->realm->store, &a->before_yield);
}

void actor_hand_in_events(actor *a) {
    for (size_t k = 0; k < a->lanes_used; k++) {
        const lane *l = a->lanes.items[k];
        for (size_t i = 0; i < l->ports.count; i++) {
            port *p = l->ports.items[i];
            if (p->kind == WEFT_ACCESS_EMIT && !value_vec_is_empty(&p->items)) {
                a->realm->staging = true;
                value_vec_move(a->realm->mem, &((channel *)p->target)->staged, &p->items);
                value_vec_clear(a->realm->mem, &p->items);
            }
        }
    }
}

void actor_skip_events(actor *a) {
    for (size_t i = 0; i < a->readers.count; i++) {
        a->readers.items[i]->next = channel_end(a->readers.items[i]->channel);
    }
}
