#include "undo.h"

static void drop_step(undo_stack *stack, weft_world *world, size_t index) {
    facts_free(&stack->steps[index].facts, world);
    stack->count--;
    stack->done -= index < stack->done;
    memmove(&stack->steps[index], &stack->steps[index + 1], (stack->count - index) * sizeof *stack->steps);
}

void undo_push(undo_stack *stack, weft_world *world, undo_step step) {
    while (stack->count > stack->done) {
        drop_step(stack, world, stack->count - 1);
    }
    if (stack->count == MAX_EDITS) {
        drop_step(stack, world, 0);
    }
    stack->steps[stack->count++] = step;
    stack->done++;
}

void undo_clear(undo_stack *stack, weft_world *world) {
    while (stack->count != 0) {
        drop_step(stack, world, stack->count - 1);
    }
}

undo_step *undo_peek(undo_stack *stack, bool redo) {
    if (redo) {
        return stack->done < stack->count ? &stack->steps[stack->done] : NULL;
    }
    return stack->done != 0 ? &stack->steps[stack->done - 1] : NULL;
}

/* ---- Entities that come back ---- */

typedef struct rebirth {
    weft_entity before; /* first, to be compared */
    weft_entity after;
} rebirth;

static int compare_handles(const void *a, const void *b) {
    return memcmp(a, b, sizeof(weft_entity));
}

static weft_entity reborn_handle(void *user, weft_entity entity) {
    const weft_bytes *births = user;
    const rebirth *found =
        bsearch(&entity, births->items, WEFT_BYTES_COUNT(births, rebirth), sizeof *found, compare_handles);
    return found ? found->after : entity;
}

/* A handle stays dead for good, so the entities get new ones, in every step that names them. */
static weft_status create_again(undo_stack *stack, const weft_bytes *facts, weft_world *world) {
    weft_bytes births = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < WEFT_BYTES_COUNT(facts, fact); i++) {
        const fact *f = &WEFT_BYTES_ITEMS(facts, fact)[i];
        if (f->kind == FACT_ALIVE) {
            rebirth *birth = weft_bytes_extend_zeroed(&births, sizeof *birth);
            if (birth) {
                *birth = (rebirth){f->entity, weft_entity_create(world)};
            }
            ok = birth && !weft_entity_is_null(birth->after);
        }
    }
    for (size_t i = 0; !ok && i < WEFT_BYTES_COUNT(&births, rebirth); i++) {
        weft_entity_destroy(world, WEFT_BYTES_ITEMS(&births, rebirth)[i].after);
    }
    if (ok) {
        qsort(births.items, WEFT_BYTES_COUNT(&births, rebirth), sizeof(rebirth), compare_handles);
        for (size_t i = 0; i < stack->count; i++) {
            facts_remap(&stack->steps[i].facts, reborn_handle, &births);
        }
    }
    weft_bytes_free(&births);
    return ok ? WEFT_OK : WEFT_NO_MEMORY;
}

/* ---- Restoring a step. Each of these gives the opposite facts. ---- */

static weft_status bring_back(undo_stack *stack, const weft_bytes *facts, weft_world *world, weft_bytes *opposite) {
    fact *gone = weft_bytes_extend_zeroed(opposite, sizeof *gone);
    weft_status status = gone ? create_again(stack, facts, world) : WEFT_NO_MEMORY;
    if (status != WEFT_OK) {
        return status;
    }
    *gone = (fact){.kind = FACT_ALIVE, .entity = WEFT_BYTES_ITEMS(facts, fact)->entity};
    return casualties_restore(facts, world);
}

static weft_status take_away(weft_entity entity, weft_world *world, weft_bytes *opposite) {
    weft_status status =
        weft_entity_alive(world, entity) ? casualties_list(opposite, world, entity) : WEFT_STALE_ENTITY;
    if (status == WEFT_BAD_VALUE) {
        return weft_world_fail(world, status, "that would now touch over %d entities", MAX_CASUALTIES);
    }
    return status == WEFT_OK ? weft_entity_destroy(world, entity) : status;
}

static weft_status exchange_facts(const weft_bytes *facts, weft_world *world, weft_bytes *opposite) {
    weft_status status = WEFT_OK;
    for (size_t i = 0; status == WEFT_OK && i < WEFT_BYTES_COUNT(facts, fact); i++) {
        status = facts_add(opposite, world, WEFT_BYTES_ITEMS(facts, fact)[i]);
    }
    for (size_t i = 0; status == WEFT_OK && i < WEFT_BYTES_COUNT(facts, fact); i++) {
        status = fact_restore(&WEFT_BYTES_ITEMS(facts, fact)[i], world);
    }
    return status;
}

weft_status undo_apply(undo_stack *stack, weft_world *world, bool redo) {
    undo_step *step = undo_peek(stack, redo);
    const fact *first = WEFT_BYTES_ITEMS(&step->facts, fact);
    weft_bytes opposite = {0};
    weft_status status = first->kind != FACT_ALIVE ? exchange_facts(&step->facts, world, &opposite)
                         : first->on               ? bring_back(stack, &step->facts, world, &opposite)
                                                   : take_away(first->entity, world, &opposite);
    facts_free(&step->facts, world);
    step->facts = opposite;
    if (status != WEFT_OK) {
        drop_step(stack, world, (size_t)(step - stack->steps));
    } else {
        stack->done = redo ? stack->done + 1 : stack->done - 1;
    }
    return status;
}
