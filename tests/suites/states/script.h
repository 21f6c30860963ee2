/* What the tests tell the bodies to do, and the bodies' record of what ran. */
#ifndef STATES_SCRIPT_H
#define STATES_SCRIPT_H

#include "weft.h"

enum { NO_REQUEST = -1 };

typedef struct orders {
    uint64_t tick;     /* on which `act` follows them */
    bool at_startup;   /* `begin` follows them instead */
    int32_t screen[2]; /* these are queued in reverse order of their states' turns */
    int32_t pause;
    int32_t ball;
    bool howl;
    weft_entity scoped; /* gets the scope Screen == menu */
    bool rally;         /* the ball goes back and forth */
    bool enter_in_hook;
    void (*direct)(weft_world *world);
} orders;

extern orders script;

void script_reset(void);
void note(const char *format, ...);
/* All that was noted since the last call. */
const char *take_notes(void);

#define FOLLOW_ORDERS(ctx)                                                                                             \
    do {                                                                                                               \
        game_Ball_queue_enter((ctx)->enter.ball, script.ball);                                                         \
        game_Pause_queue_enter((ctx)->enter.pause, script.pause);                                                      \
        game_Screen_queue_enter((ctx)->enter.screen, script.screen[0]);                                                \
        game_Screen_queue_enter((ctx)->enter.screen, script.screen[1]);                                                \
        if (!weft_entity_is_null(script.scoped)) {                                                                     \
            game_Screen_queue_scope((ctx)->scope.screen, script.scoped, GAME_SCREEN_MENU);                             \
        }                                                                                                              \
        if (script.howl) {                                                                                             \
            game_Howl_emit((ctx)->emit.howl, (game_Howl){1});                                                          \
        }                                                                                                              \
    } while (0)

#endif
