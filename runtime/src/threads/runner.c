/* The background thread. `job` stays set from its posting until it has returned. */
#include "runner.h"

#include "platform.h"

struct weft_runner {
    os_mutex lock;
    os_condition changed;
    void (*job)(void *data);
    void *data;
    bool closed;
    os_thread thread;
    memory *mem;
};

static void runner_thread_main(void *data) {
    runner *background = data;
    mutex_lock(&background->lock);
    while (!background->closed) {
        if (!background->job) {
            condition_wait(&background->changed, &background->lock);
            continue;
        }
        mutex_unlock(&background->lock);
        background->job(background->data);
        mutex_lock(&background->lock);
        background->job = NULL;
        condition_broadcast(&background->changed);
    }
    mutex_unlock(&background->lock);
}

static void runner_lock_when_idle(runner *background) {
    mutex_lock(&background->lock);
    while (background->job) {
        condition_wait(&background->changed, &background->lock);
    }
}

static void runner_free(runner *background) {
    condition_destroy(&background->changed);
    mutex_destroy(&background->lock);
    FREE(background->mem, runner, background, 1);
}

runner *runner_create(memory *mem) {
    runner *background = NEW(mem, runner, 1);
    if (!background) {
        return NULL;
    }
    background->mem = mem;
    mutex_init(&background->lock);
    condition_init(&background->changed);
    if (OS_HAS_THREADS && !thread_start(&background->thread, runner_thread_main, background)) {
        runner_free(background);
        return NULL;
    }
    return background;
}

void runner_post(runner *background, void (*job)(void *data), void *data) {
    if (!OS_HAS_THREADS) {
        job(data);
        return;
    }
    runner_lock_when_idle(background);
    background->job = job;
    background->data = data;
    mutex_unlock(&background->lock);
    condition_broadcast(&background->changed);
}

void runner_wait(runner *background) {
    runner_lock_when_idle(background);
    mutex_unlock(&background->lock);
}

void runner_destroy(runner *background) {
    if (!background) {
        return;
    }
    runner_lock_when_idle(background);
    background->closed = true;
    mutex_unlock(&background->lock);
    condition_broadcast(&background->changed);
    thread_join(&background->thread);
    runner_free(background);
}
