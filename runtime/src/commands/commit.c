#include "commit.h"

#include <stdio.h>

void commit_release_handle(committer *c, weft_entity reserved) {
    entities_release(&c->context.state->store.entities, reserved);
    if (c->links) {
        links_note_death(c->links, reserved);
    }
}

/* Gives back the handle that a spawn had reserved, for a command that will not be applied. */
static void release_reserved(committer *c, weft_command_run *run, size_t i) {
    if (command_describe(run->command)->spawns) {
        component_store *mark = ((const accessor *)run->accessor)->spawn_mark;
        if (mark) {
            mark->queued--;
        }
        commit_release_handle(c, *run_record(run, i));
    }
}

/* An edit looks at all the entities that it is offered, and may take only the first few. Offering twice as many as it
 * last took bounds that waste. When memory is refused, the first command is tried alone, and only it is lost. */
static void commit_run(committer *c, weft_command_run *run) {
    const accessor *a = (const accessor *)run->accessor;
    size_t offer = MAX_RUN_ROWS;
    for (size_t done = 0; done < run->count;) {
        command cmd = {.kind = run->command, .target = a->target, .values = run_value(run, done)};
        cmd.run = (entity_run){run_record(run, done), run->record_size, min_size(run->count - done, offer)};
        if (c->links && cmd.kind == WEFT_COMMAND_DESTROY) {
            links_limit_destroys(c->links, &cmd.run);
        }
        c->context.issuer = a->source->label;
        weft_status status = command_apply(&c->context, &cmd);
        size_t taken = cmd.run.count;
        ASSERT(taken != 0 && taken <= offer);
        if (status != WEFT_OK && taken > 1) {
            offer = 1;
            continue;
        }
        if (status != WEFT_OK) {
            a->source->counters->ignored += status != WEFT_NO_MEMORY;
            release_reserved(c, run, done);
        }
        run_drop_values(run, done, taken);
        commit_hooks(c);
        done += taken;
        offer = min_size(2 * taken, MAX_RUN_ROWS);
    }
}

void commit_queue(committer *c, command_queue *q) {
    for (queue_reader reader = {.queue = q}; queue_next_run(&reader);) {
        commit_run(c, reader.run);
    }
    queue_reset(q);
}

void commit_discard(committer *c, command_queue *q) {
    for (queue_reader reader = {.queue = q}; queue_next_run(&reader);) {
        for (size_t i = 0; i < reader.run->count; i++) {
            release_reserved(c, reader.run, i);
        }
        run_drop_values(reader.run, 0, reader.run->count);
    }
    queue_reset(q);
}

void commit_free_queues(committer *c) {
    ASSERT(queue_is_empty(&c->hook_commands) && queue_is_empty(&c->hook_round));
    queue_free(c->context.state->mem, &c->hook_commands);
    queue_free(c->context.state->mem, &c->hook_round);
    if (queue_is_empty(&c->host_commands)) {
        queue_free(c->context.state->mem, &c->host_commands);
    }
}

/* Names the hooks that ran in the later half of the rounds, which are those in the cycle. */
static void report_endless_hooks(committer *c, uint32_t rounds) {
    char names[MESSAGE_SIZE] = "";
    for (size_t i = 0; i < c->hooks.count; i++) {
        const command_source *hook = c->hooks.items[i];
        size_t used = strlen(names);
        if (hook->last_round + rounds / 2 > c->hook_rounds) {
            (void)snprintf(names + used, sizeof names - used, "%s'%s'", used != 0 ? ", " : "", hook->label->name);
        }
    }
    c->fault =
        report_error(c->report, WEFT_ENDLESS_HOOKS,
                     "these hooks still caused one another after %lu rounds%s, and their last commands were "
                     "dropped: %s",
                     (unsigned long)rounds, rounds < c->max_hook_rounds ? ", beyond max_hook_growth" : "", names);
}

/* A command counts once for every 32 bytes of its record that it has begun. */
bool commit_is_overgrown(const committer *c, const command_queue *q, size_t alive) {
    uint64_t weight = 0;
    for (queue_reader reader = {.queue = q}; queue_next_run(&reader);) {
        weight += (uint64_t)reader.run->count * ((reader.run->record_size + 31) / 32);
    }
    return weight > c->max_hook_growth + 8 * (uint64_t)alive;
}

static size_t count_hooks_since(const committer *c, uint64_t round) {
    size_t count = 0;
    for (size_t i = 0; i < c->hooks.count; i++) {
        count += c->hooks.items[i]->last_round >= round;
    }
    return count;
}

/* Hooks that do not cause themselves again end within as many rounds as there are of them, whatever they queue. After
 * that they are in a cycle, and one that multiplies would run out of memory long before it ran out of rounds. */
WEFT_NOINLINE static void run_hook_rounds(committer *c) {
    size_t alive = c->context.state->store.entities.alive;
    uint64_t first_round = c->hook_rounds + 1;
    c->in_hook_round = true;
    for (uint32_t rounds = 0; !queue_is_empty(&c->hook_commands); rounds++) {
        bool too_many = commit_is_overgrown(c, &c->hook_commands, alive) && rounds >= count_hooks_since(c, first_round);
        if (rounds == c->max_hook_rounds || too_many) {
            report_endless_hooks(c, rounds);
            commit_discard_hooks(c);
            break;
        }
        command_queue emptied = c->hook_round;
        c->hook_round = c->hook_commands;
        c->hook_commands = emptied;
        c->hook_rounds++;
        commit_queue(c, &c->hook_round);
    }
    c->in_hook_round = false;
}

static void apply_hook_commands(void *user) {
    committer *c = user;
    if (!queue_is_empty(&c->hook_commands) && !c->in_hook_round) {
        run_hook_rounds(c);
    }
}

void commit_links(committer *c, bool none_queued) {
    if (!c->links) {
        return;
    }
    store_flush(&c->context.state->store);
    none_queued = none_queued && c->host_flushes == 0 && queue_is_empty(&c->host_commands);
    if (links_apply(c->links, (policy_run){none_queued, apply_hook_commands, c, c->max_hook_rounds}) ==
        WEFT_ENDLESS_HOOKS) {
        c->fault = report_error(c->report, WEFT_ENDLESS_HOOKS,
                                "hooks keep making links to dead entities, and `on_death` keeps running those hooks");
    }
}

void commit_hooks(committer *c) {
    apply_hook_commands(c);
    if (c->links && c->links->died && !c->in_hook_round) {
        commit_links(c, false);
    }
}
