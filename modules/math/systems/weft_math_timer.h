/* Counting intervals. Floats hold neither 1/60 nor 0.1, so a millionth short of an interval counts as all of it. */
#ifndef WEFT_MATH_TIMER_H
#define WEFT_MATH_TIMER_H

#include "weft_math/Timer.h"

#include <math.h>

/* A timer at the start of its first interval. */
static inline weft_math_Timer weft_timer(float interval) {
    weft_math_Timer timer = {interval, 0};
    return timer;
}

/* How many whole intervals have passed and not been taken, up to 65,535. */
static inline uint32_t weft_timer_due(weft_math_Timer timer) {
    if (!(timer.interval > 0)) {
        return timer.elapsed > 0 ? 1 : 0;
    }
    double intervals = timer.elapsed / (double)timer.interval * (1 + 1e-6);
    return intervals >= UINT16_MAX ? UINT16_MAX : intervals >= 1 ? (uint32_t)intervals : 0;
}

/* Lets time pass, takes the whole intervals, and returns how many there were. */
static inline uint32_t weft_timer_advance(weft_math_Timer *timer, float seconds) {
    timer->elapsed += (double)seconds;
    uint32_t due = weft_timer_due(*timer);
    if (due != 0) {
        double rest = timer->elapsed - due * (double)timer->interval;
        timer->elapsed = rest > 0 && rest < (double)timer->interval ? rest : 0;
    }
    return due;
}

/* How much of the present interval has passed, from 0 to 1. */
static inline float weft_timer_progress(weft_math_Timer timer) {
    return timer.elapsed < (double)timer.interval ? (float)(timer.elapsed / (double)timer.interval) : 1;
}

#endif
