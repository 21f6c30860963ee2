/* Setting a scheduler up from a plan, and taking it down. */
#include "scheduler.h"

#include <stdlib.h>

static unit *find_unit(scheduler *s, realm *outer, const weft_system *system) {
    unit *u = ptr_map_get(&s->known, system);
    if (u) {
        return u;
    }
    u = &s->units.items[s->units.count++];
    *u = (unit){0};
    memory *mem = s->realm->mem;
    bool ok = unit_init(u, s->realm, outer, system) && ptr_map_put(mem, &s->known, system, u) &&
              (u->actor->readers.count == 0 || ARRAY_PUSH(mem, &s->readers, u));
    return ok ? u : NULL;
}

static bool add_seat(scheduler *s, realm *outer, timetable *t, const weft_placement *placement) {
    size_t index = t->seats.count++;
    seat *added = &t->seats.items[index];
    *added = (seat){.phase = t->plan->schedule->phase};
    unit *u = find_unit(s, outer, placement->system);
    if (!u || !seat_init(added, u, placement, &s->known)) {
        return false;
    }
    for (size_t i = index; placement->parent && !added->parent && i-- != 0;) {
        added->parent = t->seats.items[i].unit->system == placement->parent ? &t->seats.items[i] : NULL;
    }
    if (placement->tiled) {
        added->tiled = added[-1].tiled = true;
    } else {
        t->steps.items[t->steps.count++] = (step){.seats = added,
                                                  .cast = t->casts.items + index,
                                                  .row_local = placement->row_local,
                                                  .main_thread = u->system->main_thread || u->system->exclusive,
                                                  .exclusive = u->system->exclusive,
                                                  .wave = placement->wave,
                                                  .cost = UNKNOWN_COST,
                                                  .last_cost = UNKNOWN_COST};
    }
    t->steps.items[t->steps.count - 1].seat_count++;
    return !u->actor->commits || ARRAY_PUSH(s->realm->mem, &t->committers, u->actor);
}

static int compare_waves(const void *a, const void *b) {
    const step *left = *(step *const *)a;
    const step *right = *(step *const *)b;
    return left->wave != right->wave ? (left->wave < right->wave ? -1 : 1) : (left > right) - (left < right);
}

static bool add_timetable(scheduler *s, realm *outer, const weft_schedule_plan *plan) {
    memory *mem = s->realm->mem;
    timetable *t = &s->timetables.items[s->timetables.count++];
    *t = (timetable){.plan = plan};
    size_t count = plan->placement_count;
    bool ok = ptr_map_put(mem, &s->known, plan->schedule, t) && ARRAY_RESERVE(mem, &t->seats, count) &&
              ARRAY_RESERVE(mem, &t->casts, count) && ARRAY_RESERVE(mem, &t->steps, count);
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_seat(s, outer, t, &plan->placements[i]);
    }
    for (size_t i = 0; ok && i < t->steps.count; i++) {
        ok = ARRAY_PUSH(mem, &t->by_wave, &t->steps.items[i]);
    }
    if (!ok || count == 0) {
        return ok;
    }
    qsort((void *)t->by_wave.items, t->by_wave.count, sizeof(step *), compare_waves);
    if (plan->executor == WEFT_EXECUTOR_BACKGROUND && !s->background && !s->dormant) {
        s->background = background_thread_create(mem);
        ok = s->background != NULL;
    }
    return ok && ARRAY_PUSH(mem, &s->phases[plan->schedule->phase], t);
}

static bool add_sets(scheduler *s, const weft_module *module) {
    for (size_t i = 0; i < module->set_count; i++) {
        const weft_set *set = module->sets[i];
        cell *enabled =
            realm_add_cell(s->realm, (cell){.kind = CELL_SET, .owner = &set->label, .type = &weft_bool_type});
        if (!enabled || !ptr_map_put(s->realm->mem, &s->known, set, enabled->value)) {
            return false;
        }
        *(bool *)enabled->value = !set->disabled;
    }
    return true;
}

bool scheduler_init(scheduler *s, realm *outer, const weft_schema *schema, const weft_app *app) {
    size_t placements = 0;
    for (size_t i = 0; i < app->plan_count; i++) {
        placements += app->plans[i].placement_count;
    }
    memory *mem = s->realm->mem;
    bool ok = ARRAY_RESERVE(mem, &s->timetables, app->plan_count) && ARRAY_RESERVE(mem, &s->units, placements);
    for (size_t m = 0; ok && m < schema->module_count; m++) {
        ok = add_sets(s, schema->modules[m]);
    }
    for (size_t i = 0; ok && i < app->plan_count; i++) {
        ok = add_timetable(s, outer, &app->plans[i]);
    }
    return ok;
}

void scheduler_free(scheduler *s) {
    memory *mem = s->realm->mem;
    background_thread_destroy(s->background);
    for (size_t i = 0; i < s->timetables.count; i++) {
        timetable *t = &s->timetables.items[i];
        for (size_t k = 0; k < t->seats.count; k++) {
            seat_free(mem, &t->seats.items[k]);
        }
        for (size_t k = 0; k < t->steps.count; k++) {
            ARRAY_FREE(mem, &t->steps.items[k].route);
        }
        ARRAY_FREE(mem, &t->seats);
        ARRAY_FREE(mem, &t->casts);
        ARRAY_FREE(mem, &t->steps);
        ARRAY_FREE(mem, &t->by_wave);
        ARRAY_FREE(mem, &t->committers);
    }
    for (size_t i = 0; i < s->units.count; i++) {
        unit_free(mem, &s->units.items[i]);
    }
    for (size_t phase = 0; phase < WEFT_PHASE_COUNT; phase++) {
        ARRAY_FREE(mem, &s->phases[phase]);
    }
    ARRAY_FREE(mem, &s->timetables);
    ARRAY_FREE(mem, &s->units);
    ARRAY_FREE(mem, &s->readers);
    ARRAY_FREE(mem, &s->jobs);
    ptr_map_free(mem, &s->known);
}
