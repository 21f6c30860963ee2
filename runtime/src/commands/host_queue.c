#include "host_queue.h"

/* A command's body may add to the host's queue and flush it, so the commands are taken out while they are applied. */
static void apply_host_round(committer *c) {
    command_queue taken = c->host_commands;
    c->host_commands = (command_queue){0};
    commit_queue(c, &taken);
    if (c->host_commands.first) {
        queue_free(c->context.state->mem, &taken);
    } else {
        c->host_commands = taken;
    }
}

void host_queue_apply(committer *c) {
    store *st = &c->context.state->store;
    size_t alive = st->entities.alive;
    store_flush(st);
    c->host_flushes++;
    for (uint32_t rounds = 0; !host_queue_is_empty(c); rounds++) {
        c->host_requeued = c->host_requeued || rounds != 0 || c->host_flushes > 1;
        if (rounds > c->max_hook_rounds || (rounds != 0 && commit_is_overgrown(c, &c->host_commands, alive))) {
            c->fault = report_error(c->report, WEFT_ENDLESS_HOOKS,
                                    "commands still queued further ones for the host after %lu rounds, and the last "
                                    "were dropped",
                                    (unsigned long)rounds);
            commit_discard(c, &c->host_commands);
        } else {
            apply_host_round(c);
        }
    }
    c->host_flushes--;
}

/* The handles are not given back, since they went with the state. */
void host_queue_forget(committer *c) {
    for (queue_reader reader = {.queue = &c->host_commands}; queue_next_run(&reader);) {
        component_store *mark = ((const accessor *)reader.run->accessor)->spawn_mark;
        if (mark && command_describe(reader.run->command)->spawns) {
            mark->queued -= reader.run->count;
        }
        run_drop_values(reader.run, 0, reader.run->count);
    }
    queue_reset(&c->host_commands);
}
