#include "thread_log.h"

#include <sched.h>
#include <stdbool.h>
#include <time.h>

enum { TIMEOUT_SECONDS = 20 };

thread_log_state thread_log;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void thread_log_reset(void) {
    thread_log = (thread_log_state){0};
}

void thread_log_rendezvous(void) {
    unsigned pair_complete = thread_log.arrivals++ / 2 * 2 + 2;
    time_t start = time(NULL);
    while (thread_log.arrivals < pair_complete) {
        if (time(NULL) - start > TIMEOUT_SECONDS) {
            return;
        }
        sched_yield();
    }
    thread_log.meetings++;
}

unsigned thread_log_record(void) {
    bool known = false;
    pthread_mutex_lock(&lock);
    for (unsigned i = 0; i < thread_log.threads; i++) {
        known = known || pthread_equal(thread_log.ids[i], pthread_self());
    }
    if (!known) {
        thread_log.ids[thread_log.threads++] = pthread_self();
    }
    unsigned place = known ? 0 : thread_log.threads;
    pthread_mutex_unlock(&lock);
    return place;
}

void thread_log_row_of(int system) {
    thread_log.switches += atomic_exchange(&thread_log.last_system, system) != system;
}
