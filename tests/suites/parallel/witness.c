#include "witness.h"

#include <sched.h>
#include <stdbool.h>
#include <time.h>

enum { PATIENCE_SECONDS = 20 };

testimony witness;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void witness_reset(void) {
    witness = (testimony){0};
}

void witness_meet(void) {
    unsigned pair_complete = witness.arrivals++ / 2 * 2 + 2;
    time_t start = time(NULL);
    while (witness.arrivals < pair_complete) {
        if (time(NULL) - start > PATIENCE_SECONDS) {
            return;
        }
        sched_yield();
    }
    witness.meetings++;
}

unsigned witness_sign(void) {
    bool known = false;
    pthread_mutex_lock(&lock);
    for (unsigned i = 0; i < witness.threads; i++) {
        known = known || pthread_equal(witness.signatures[i], pthread_self());
    }
    if (!known) {
        witness.signatures[witness.threads++] = pthread_self();
    }
    unsigned place = known ? 0 : witness.threads;
    pthread_mutex_unlock(&lock);
    return place;
}

void witness_row_of(int system) {
    witness.switches += atomic_exchange(&witness.last_system, system) != system;
}
