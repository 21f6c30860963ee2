#include "spin_lock.h"

#ifdef _WIN32
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>
#else
#include <sched.h>
#endif

enum { TURNS_BEFORE_YIELDING = 64 };

void spin_wait(size_t turn) {
    if (turn < TURNS_BEFORE_YIELDING) {
        WEFT_SPIN_HINT();
        return;
    }
#ifdef _WIN32
    SwitchToThread();
#else
    sched_yield();
#endif
}
