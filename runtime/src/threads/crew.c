/* What the pool's parts share: the lock, who is inside which work, and waiting for news. */
#include "crew.h"

enum {
    CREW_LOCK_TRIES = 64,    /* the lock is held for far less time than a sleep takes */
    CREW_SPIN_NS = 30000,    /* about what a sleep and a wake-up cost */
    CREW_BEATS_PER_LOOK = 16 /* at the clock */
};

void crew_lock(workers *crew) {
    for (int tries = 0; tries < CREW_LOCK_TRIES; tries++) {
        if (mutex_try_lock(&crew->lock)) {
            return;
        }
        core_relax();
    }
    mutex_lock(&crew->lock);
}

const crew_work *crew_current(const workers *crew) {
    uint64_t self = thread_id();
    for (const crew_visit *visit = crew->visits; visit; visit = visit->next) {
        if (visit->thread == self) {
            return visit->work;
        }
    }
    return NULL;
}

void crew_enter(workers *crew, crew_visit *visit, const crew_work *work) {
    *visit = (crew_visit){crew->visits, thread_id(), work};
    crew->visits = visit;
}

void crew_leave(workers *crew, const crew_visit *visit) {
    crew_visit **link = &crew->visits;
    while (*link != visit) {
        link = &(*link)->next;
    }
    *link = visit->next;
}

bool crew_needs(crew_goal goal, const crew_work *work) {
    while (work && work != goal.work && (goal.mark == 0 || work->mark != goal.mark)) {
        work = work->parent;
    }
    return work != NULL;
}

static unsigned crew_rings(crew_bell *bell) {
    return atomic_load_explicit(&bell->rings, memory_order_relaxed);
}

void crew_ring(crew_bell *bell) {
    atomic_store_explicit(&bell->rings, crew_rings(bell) + 1, memory_order_relaxed);
}

bool crew_spin(workers *crew, crew_bell *bell) {
    uint32_t awake = 1 + crew->helpers - crew->offers.sleepers;
    if (awake > crew->cores) {
        return false;
    }
    unsigned seen = crew_rings(bell);
    mutex_unlock(&crew->lock);
    uint64_t deadline = clock_ns() + CREW_SPIN_NS;
    for (unsigned beat = 1; crew_rings(bell) == seen; beat++) {
        if (beat % CREW_BEATS_PER_LOOK == 0 && clock_ns() >= deadline) {
            break;
        }
        core_relax();
    }
    crew_lock(crew);
    return crew_rings(bell) != seen;
}

void crew_report_progress(workers *crew) {
    crew_ring(&crew->progress);
    if (crew->progress.sleepers != 0) {
        condition_broadcast(&crew->progress.wake);
    }
}

void crew_await_progress(workers *crew) {
    if (!crew_spin(crew, &crew->progress)) {
        crew->progress.sleepers++;
        condition_wait(&crew->progress.wake, &crew->lock);
        crew->progress.sleepers--;
    }
}
