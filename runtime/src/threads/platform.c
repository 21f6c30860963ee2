#if !defined(_GNU_SOURCE) && !defined(_WIN32)
#define _GNU_SOURCE /* for when this file is compiled alone */
#endif

#include "platform.h"

#ifdef _WIN32
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <process.h>
#include <windows.h>
#else
#include <errno.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>
#endif

/* Most functions differ between platforms by one call, which this picks. */
#if defined(WEFT_NO_THREADS)
#define OS_CALL(posix, windows, alone) (alone)
#elif defined(_WIN32)
#define OS_CALL(posix, windows, alone) (windows)
_Static_assert(sizeof(SRWLOCK) == sizeof(os_mutex) && sizeof(CONDITION_VARIABLE) == sizeof(os_condition),
               "a lock and a condition are one pointer each");
#else
#define OS_CALL(posix, windows, alone) (posix)
#endif

enum { OS_NS_PER_SECOND = 1000000000, OS_NS_PER_MS = 1000000 };

/* ---- Locks ---- */

void mutex_init(os_mutex *lock) {
    OS_CALL(pthread_mutex_init(lock, NULL), InitializeSRWLock((SRWLOCK *)lock), (void)lock);
}

void mutex_destroy(os_mutex *lock) {
    OS_CALL(pthread_mutex_destroy(lock), (void)lock, (void)lock);
}

void mutex_lock(os_mutex *lock) {
    OS_CALL(pthread_mutex_lock(lock), AcquireSRWLockExclusive((SRWLOCK *)lock), (void)lock);
}

bool mutex_try_lock(os_mutex *lock) {
    return OS_CALL(pthread_mutex_trylock(lock) == 0, TryAcquireSRWLockExclusive((SRWLOCK *)lock) != 0, lock != NULL);
}

void mutex_unlock(os_mutex *lock) {
    OS_CALL(pthread_mutex_unlock(lock), ReleaseSRWLockExclusive((SRWLOCK *)lock), (void)lock);
}

void condition_init(os_condition *changed) {
    OS_CALL(pthread_cond_init(changed, NULL), InitializeConditionVariable((CONDITION_VARIABLE *)changed),
            (void)changed);
}

void condition_destroy(os_condition *changed) {
    OS_CALL(pthread_cond_destroy(changed), (void)changed, (void)changed);
}

void condition_wait(os_condition *changed, os_mutex *lock) {
    OS_CALL(pthread_cond_wait(changed, lock),
            SleepConditionVariableSRW((CONDITION_VARIABLE *)changed, (SRWLOCK *)lock, INFINITE, 0),
            ((void)changed, (void)lock));
}

void condition_signal(os_condition *changed) {
    OS_CALL(pthread_cond_signal(changed), WakeConditionVariable((CONDITION_VARIABLE *)changed), (void)changed);
}

void condition_broadcast(os_condition *changed) {
    OS_CALL(pthread_cond_broadcast(changed), WakeAllConditionVariable((CONDITION_VARIABLE *)changed), (void)changed);
}

/* ---- Threads ---- */

uint64_t thread_id(void) {
    return OS_CALL((uint64_t)(uintptr_t)pthread_self(), GetCurrentThreadId(), 1);
}

#if defined(WEFT_NO_THREADS)

bool thread_start(os_thread *started, const core_set *cores, void (*run)(void *data), void *data) {
    *started = (os_thread){.run = run, .data = data, .cores = cores};
    return false;
}

void thread_join(os_thread *started) {
    (void)started;
}

core_set process_cores(void) {
    return (core_set){.count = 1};
}

#elif defined(_WIN32)

static unsigned __stdcall os_thread_main(void *data) {
    const os_thread *self = data;
    self->run(self->data);
    return 0;
}

bool thread_start(os_thread *started, const core_set *cores, void (*run)(void *data), void *data) {
    *started = (os_thread){.run = run, .data = data, .cores = cores};
    started->handle = (HANDLE)_beginthreadex(NULL, 0, os_thread_main, started, 0, NULL);
    return started->handle != NULL;
}

void thread_join(os_thread *started) {
    WaitForSingleObject(started->handle, INFINITE);
    CloseHandle(started->handle);
}

core_set process_cores(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    bool narrowed = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != present;
    size_t count = narrowed ? weft_count_bits(allowed) : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return (core_set){.count = (uint32_t)max_size(count, 1)};
}

#else

#if defined(__linux__) && defined(CPU_COUNT) /* Emscripten declares these calls, but lacks them */
#define OS_HAS_AFFINITY
#endif

static void *os_thread_main(void *data) {
    const os_thread *self = data;
#ifdef OS_HAS_AFFINITY
    /* If the set is empty or no longer allowed, the thread keeps the one that it inherited. */
    (void)sched_setaffinity(0, sizeof self->cores->mask, (const cpu_set_t *)(const void *)self->cores->mask);
#endif
    self->run(self->data);
    return NULL;
}

bool thread_start(os_thread *started, const core_set *cores, void (*run)(void *data), void *data) {
    *started = (os_thread){.run = run, .data = data, .cores = cores};
    pthread_attr_t options;
    if (pthread_attr_init(&options) != 0) {
        return false;
    }
#ifndef __EMSCRIPTEN__ /* where stacks come out of a small heap, and the program's link flags size them */
    /* A body may run on any thread, and macOS and musl give new threads far less stack than the first. */
    pthread_attr_setstacksize(&options, 8 << 20);
#endif
    bool running = pthread_create(&started->handle, &options, os_thread_main, started) == 0;
    pthread_attr_destroy(&options);
    return running;
}

void thread_join(os_thread *started) {
    pthread_join(started->handle, NULL);
}

core_set process_cores(void) {
    core_set cores = {0};
#ifdef OS_HAS_AFFINITY
    const pid_t threads[] = {getpid(), 0};
    for (size_t t = 0; t < LENGTH_OF(threads); t++) {
        uint64_t mask[LENGTH_OF(cores.mask)] = {0};
        (void)sched_getaffinity(threads[t], sizeof mask, (cpu_set_t *)(void *)mask);
        for (size_t i = 0; i < LENGTH_OF(mask); i++) {
            cores.count += weft_count_bits(mask[i] & ~cores.mask[i]);
            cores.mask[i] |= mask[i];
        }
    }
#endif
    if (cores.count == 0) {
        long online = sysconf(_SC_NPROCESSORS_ONLN);
        cores.count = online > 1 ? (uint32_t)online : 1;
    }
    return cores;
}

#endif

/* ---- Clocks ---- */

#ifdef _WIN32

uint64_t clock_ns(void) {
    LARGE_INTEGER now;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    uint64_t ticks = (uint64_t)now.QuadPart;
    uint64_t rate = (uint64_t)frequency.QuadPart;
    return ticks / rate * OS_NS_PER_SECOND + ticks % rate * OS_NS_PER_SECOND / rate;
}

void sleep_ns(uint64_t duration) {
    uint64_t start = clock_ns();
    for (uint64_t slept = 0; slept < duration; slept = clock_ns() - start) {
        uint64_t left = duration - slept;
        Sleep((DWORD)((left < OS_NS_PER_SECOND ? left : OS_NS_PER_SECOND) / OS_NS_PER_MS));
    }
}

#else

uint64_t clock_ns(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * OS_NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

void sleep_ns(uint64_t duration) {
    struct timespec left = {.tv_sec = (time_t)(duration / OS_NS_PER_SECOND),
                            .tv_nsec = (long)(duration % OS_NS_PER_SECOND)};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

#endif
