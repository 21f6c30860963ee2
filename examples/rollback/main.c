/* Two peers play one duel, and each hears of the other's buttons some frames late. A peer does not wait: it guesses
 * that nothing has changed, and when it learns otherwise it goes back to that frame and plays forward again. */
#include "duel.h"
#include "weft/inspector.h"

#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 600, WINDOW = 8 }; /* a peer can go back WINDOW frames, so no delay may be longer */

typedef struct peer {
    uint32_t player;
    int delay; /* frames until the other player's buttons arrive */
    weft_world *world;
    weft_snapshot *before[WINDOW]; /* the state before frame f is at f % WINDOW */
    duel_Buttons remote[FRAMES];   /* the other player's: known below `confirmed`, and from there on guessed */
    int confirmed;
    int frame; /* the next to play */
    int rollbacks;
    int replayed;
} peer;

static void require(bool ok, const char *what) {
    if (!ok) {
        (void)fprintf(stderr, "could not %s\n", what);
        exit(EXIT_FAILURE); /* NOLINT(concurrency-mt-unsafe): no other thread is at work */
    }
}

/* Stands in for a gamepad. A player holds the same buttons for a few frames at a time. */
static duel_Buttons pressed(uint32_t player, int frame) {
    uint32_t noise = ((uint32_t)frame / (5 + 2 * player) + 1000 * player + 1) * 2654435761U;
    return (duel_Buttons)((noise ^ noise >> 15) * 2246822519U >> 29);
}

static void play_frame(weft_world *world, uint32_t player, duel_Buttons own, duel_Buttons other) {
    duel_Input *input = duel_Input_resource(world);
    input->buttons[player] = own;
    input->buttons[1 - player] = other;
    require(weft_update(world, 1.0F / 60) == WEFT_OK, "update");
}

static void advance(peer *p) {
    require(weft_snapshot_take(p->before[p->frame % WINDOW], p->world) == WEFT_OK, "take a snapshot");
    if (p->frame >= p->confirmed) {
        p->remote[p->frame] = p->frame != 0 ? p->remote[p->frame - 1] : 0;
    }
    play_frame(p->world, p->player, pressed(p->player, p->frame), p->remote[p->frame]);
    p->frame++;
}

/* The other player's buttons arrive, for the oldest frame that was played on a guess. */
static void receive(peer *p, duel_Buttons buttons) {
    int frame = p->confirmed++;
    if (p->remote[frame] == buttons) {
        return;
    }
    p->remote[frame] = buttons;
    require(weft_snapshot_restore(p->before[frame % WINDOW], p->world) == WEFT_OK, "restore a snapshot");
    int present = p->frame;
    p->rollbacks++;
    p->replayed += present - frame;
    for (p->frame = frame; p->frame < present;) {
        advance(p);
    }
}

static weft_world *new_duel(uint32_t threads) {
    weft_world *world = duel_world_create(&(weft_config){.threads = threads});
    require(world && weft_start(world) == WEFT_OK, "start a world");
    return world;
}

static void join(peer *p, uint32_t player, int delay) {
    *p = (peer){.player = player, .delay = delay, .world = new_duel(1 + player)};
    for (int i = 0; i < WINDOW; i++) {
        p->before[i] = weft_snapshot_create(p->world);
        require(p->before[i] != NULL, "make a snapshot");
    }
}

static void leave(peer *p) {
    for (int i = 0; i < WINDOW; i++) {
        weft_snapshot_destroy(p->before[i]);
    }
    weft_world_destroy(p->world);
}

static void print_score(const weft_world *world) {
    const duel_Score *score = duel_Score_read(world);
    printf("score %u to %u", (unsigned)score->hits[0], (unsigned)score->hits[1]);
}

static bool print_difference(void *user, const weft_difference *difference) {
    (void)user;
    printf("    %s\n", difference->text);
    return true;
}

int main(void) {
    weft_world *local = new_duel(1);
    weft_inspector *inspector = weft_inspector_attach(local, &(weft_inspector_options){.frames_per_second = 60});
    for (int frame = 0; frame < FRAMES; frame++) {
        weft_inspector_poll(inspector);
        play_frame(local, 0, pressed(0, frame), pressed(1, frame));
    }
    printf("no delay: ");
    print_score(local);
    printf("\n");

    peer peers[DUEL_PLAYERS];
    join(&peers[0], 0, 3);
    join(&peers[1], 1, 7);
    for (int now = 0; now < FRAMES + WINDOW; now++) {
        for (peer *p = peers; p != peers + DUEL_PLAYERS; p++) {
            if (now >= p->delay && p->confirmed < FRAMES) {
                receive(p, pressed(1 - p->player, now - p->delay));
            }
            if (now < FRAMES) {
                advance(p);
            }
        }
    }

    bool agreed = true;
    for (peer *p = peers; p != peers + DUEL_PLAYERS; p++) {
        bool same = weft_world_hash(p->world) == weft_world_hash(local);
        printf("peer %u, %d frames late: %d rollbacks, %d frames played again, ", (unsigned)p->player, p->delay,
               p->rollbacks, p->replayed);
        print_score(p->world);
        printf(", %s\n", same ? "the same hash" : "another hash");
        weft_world_diff(p->world, local, print_difference, NULL);
        agreed = agreed && same;
        leave(p);
    }
    weft_world_destroy(local);
    return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}
