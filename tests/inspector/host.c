/* The host of the game in tests/fuzz/request. It does the chore that the resource Host names, and prints what tests
 * cannot ask the inspector for. With an argument it runs the ready loop instead, with that `dt`. */
#define _POSIX_C_SOURCE 200809L

#include "game.h"
#include "weft/inspector.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>

extern float wind; /* in systems/move.c */

static void define_template(weft_world *world) {
    weft_world *templates = weft_templates_copy(world);
    weft_entity_set_name(templates, game_Raider_spawn(templates, NULL), "berserker");
    weft_templates_swap(world, &templates);
    weft_world_destroy(templates);
}

static void count_zone(void *zones, const char *name) {
    (void)name;
    ++*(int *)zones;
}

static void do_chore(weft_world *world, int *zones) {
    game_Host host = *(const game_Host *)weft_resource_read(world, &game_Host_resource_info);
    if (host.chore == GAME_CHORE_REST) {
        return;
    }
    weft_resource_insert(world, &game_Host_resource_info, &(game_Host){0});
    game_Sample sample = game_Sample_default();
    switch (host.chore) {
    case GAME_CHORE_CALL:
        game_Health_set(world, host.entity, (game_Health){.points = 50});
        break;
    case GAME_CHORE_POKE:
        game_Health_pointer(world, host.entity)->points = 60;
        break;
    case GAME_CHORE_NAME_IN_LATIN_1:
        sample.note = weft_string_of("caf\xE9");
        weft_entity_set_name(world, host.entity, sample.note.text);
        game_Sample_set(world, host.entity, sample);
        break;
    case GAME_CHORE_BLOW:
        wind = 1;
        break;
    case GAME_CHORE_DEFINE_TEMPLATE:
        define_template(world);
        break;
    case GAME_CHORE_CRASH:
        (void)raise(SIGKILL);
        break;
    case GAME_CHORE_PROFILE:
        weft_profile_start(world, &(weft_profiler){.begin = count_zone, .user = zones});
        break;
    default:
        weft_world_fail(world, WEFT_BAD_VALUE, "the game's own message");
    }
}

int main(int count, char **arguments) {
    (void)signal(SIGXFSZ, SIG_IGN); /* a limit on the size of files stands for a full disk */
    weft_world *world = game_world_create(&(weft_config){.threads = 1});
    if (count == 2) {
        int code = weft_inspector_run(world, &(weft_loop){.dt = strtof(arguments[1], NULL)});
        weft_world_destroy(world);
        return code;
    }
    weft_inspector *inspector = weft_inspector_attach(world, NULL);
    if (!inspector) {
        printf("not attached: %s\n", weft_world_error(world));
        weft_world_destroy(world);
        return 0;
    }
    int zones = 0;
    bool waited = false;
    for (waited = weft_inspector_poll(inspector); !weft_exit_requested(world, NULL);
         waited |= weft_inspector_poll(inspector)) {
        do_chore(world, &zones);
        weft_update(world, 1.0F / 60);
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    }
    printf("frame %d, waited %d, zones %d, error: %s\n", (int)weft_world_time(world).frame, waited, zones,
           weft_world_error(world));
    const char *broken = weft_world_verify(world);
    weft_world_destroy(world);
    return broken != NULL;
}
