#include "background_thread.h"

#include "float_mode.h"
#include "platform.h"

struct background_thread {
    os_mutex lock;
    os_condition changed;
    void (*job)(void *data); /* set from its posting until it has returned */
    void *data;
    float_mode mode; /* that of the thread that posted the job */
    bool open;       /* the thread has started, and has not been told to end */
    bool refused;    /* it could not start, so each job runs where it is posted */
    os_thread thread;
    core_set cores;
    memory *mem;
};

static void background_thread_main(void *data) {
    background_thread *background = data;
    mutex_lock(&background->lock);
    while (background->open) {
        if (!background->job) {
            condition_wait(&background->changed, &background->lock);
            continue;
        }
        mutex_unlock(&background->lock);
        float_mode_set(&background->mode);
        background->job(background->data);
        mutex_lock(&background->lock);
        background->job = NULL;
        condition_broadcast(&background->changed);
    }
    mutex_unlock(&background->lock);
}

background_thread *background_thread_create(memory *mem) {
    background_thread *background = NEW(mem, background_thread, 1);
    if (!background) {
        return NULL;
    }
    *background = (background_thread){.refused = !OS_HAS_THREADS, .cores = process_cores(), .mem = mem};
    mutex_init(&background->lock);
    condition_init(&background->changed);
    return background;
}

void background_thread_wait(background_thread *background) {
    mutex_lock(&background->lock);
    while (background->job) {
        condition_wait(&background->changed, &background->lock);
    }
    mutex_unlock(&background->lock);
}

void background_thread_post(background_thread *background, void (*job)(void *data), void *data) {
    mutex_lock(&background->lock);
    if (!background->open && !background->refused) {
        background->open = thread_start(&background->thread, &background->cores, background_thread_main, background);
        background->refused = !background->open;
    }
    if (background->refused) {
        mutex_unlock(&background->lock);
        job(data);
        return;
    }
    while (background->job) {
        condition_wait(&background->changed, &background->lock);
    }
    background->job = job;
    background->data = data;
    background->mode = float_mode_get();
    mutex_unlock(&background->lock);
    condition_broadcast(&background->changed);
}

void background_thread_destroy(background_thread *background) {
    if (!background) {
        return;
    }
    if (background->open) {
        background_thread_wait(background);
        mutex_lock(&background->lock);
        background->open = false;
        mutex_unlock(&background->lock);
        condition_broadcast(&background->changed);
        thread_join(&background->thread);
    }
    condition_destroy(&background->changed);
    mutex_destroy(&background->lock);
    FREE(background->mem, background_thread, background, 1);
}
