/* Threads and clocks for POSIX, Windows, and builds with no threads, where no thread starts and locks do nothing. */
#ifndef WEFT_THREADS_PLATFORM_H
#define WEFT_THREADS_PLATFORM_H

#include "../base/internal.h"

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__) && !defined(WEFT_NO_THREADS)
#define WEFT_NO_THREADS
#endif

#ifdef WEFT_NO_THREADS
enum { OS_HAS_THREADS = 0 };
#else
enum { OS_HAS_THREADS = 1 };
#endif

#if defined(WEFT_NO_THREADS) || defined(_WIN32)
/* Windows' lock, condition and thread are each one pointer wide, which keeps <windows.h> out of this header. */
typedef void *os_mutex;
typedef void *os_condition;
typedef void *os_thread_handle;
#else
#include <pthread.h>
typedef pthread_mutex_t os_mutex;
typedef pthread_cond_t os_condition;
typedef pthread_t os_thread_handle;
#endif

/* The cores that a process may use. On Linux each thread has a set of its own, which a new thread would inherit. */
typedef struct core_set {
    uint32_t count;    /* at least one */
    uint64_t mask[16]; /* as a cpu_set_t; empty on other systems */
} core_set;

/* It must not move between its start and its join. */
typedef struct os_thread {
    os_thread_handle handle;
    void (*run)(void *data);
    void *data;
    const core_set *cores;
} os_thread;

INTERNAL void mutex_init(os_mutex *lock);
INTERNAL void mutex_destroy(os_mutex *lock);
INTERNAL void mutex_lock(os_mutex *lock);
INTERNAL bool mutex_try_lock(os_mutex *lock);
INTERNAL void mutex_unlock(os_mutex *lock);

INTERNAL void condition_init(os_condition *changed);
INTERNAL void condition_destroy(os_condition *changed);
/* May return with nothing changed. */
INTERNAL void condition_wait(os_condition *changed, os_mutex *lock);
INTERNAL void condition_signal(os_condition *changed);
INTERNAL void condition_broadcast(os_condition *changed);

/* `cores` must last until the join. */
INTERNAL bool thread_start(os_thread *started, const core_set *cores, void (*run)(void *data), void *data);
INTERNAL void thread_join(os_thread *started);
/* Never zero, and different for all threads that are alive. */
INTERNAL uint64_t thread_id(void);
/* On Linux, those of the main thread and of this one together, so that a pinned thread does not narrow the set. */
INTERNAL core_set process_cores(void);

/* Never runs backwards. Its zero is arbitrary. */
INTERNAL uint64_t clock_ns(void);
INTERNAL void sleep_ns(uint64_t duration);

#endif
