#include "window.h"

#include "draw.h"
#include "game.h"
#include "input.h"
#include "weft/inspector.h"

#include <stdio.h>

/* Ten seconds of play, which rewind at twice the speed. */
enum { REWIND_RECORDS = 300, TICKS_PER_RECORD = 2 };
/* After a stall, the game slows down rather than leaping ahead. */
static const float LONGEST_FRAME = 0.1F;

typedef struct host {
    weft_world *world;
    const char *save_path;
    SDL_Renderer *renderer;
    pen *pen;
    input input;
    weft_history *past;
    uint64_t recorded_tick;
    float rewind_owed; /* seconds */
    const char *notice;
    float notice_seconds;
} host;

static void notify(host *h, const char *notice, float seconds) {
    h->notice = notice;
    h->notice_seconds = seconds;
}

static weft_status rewind_time(host *h, float dt) {
    float period = 1.0F / 60;
    weft_status status = WEFT_OK;
    h->rewind_owed += dt;
    while (h->rewind_owed >= period && status == WEFT_OK) {
        h->rewind_owed -= period;
        status = weft_history_undo(h->past);
    }
    bool at_start = status == WEFT_NOT_FOUND;
    h->rewind_owed = at_start ? period : h->rewind_owed;
    h->recorded_tick = weft_world_time(h->world).tick;
    notify(h, at_start ? "no further back" : "rewinding", 0.1F);
    /* A frame of no length moves nothing, and extracts the restored state for drawing. */
    return status == WEFT_OK || at_start ? weft_update(h->world, 0) : status;
}

static weft_status play_on(host *h, float dt) {
    weft_status status = game_advance(h->world, dt);
    uint64_t tick = weft_world_time(h->world).tick;
    if (status != WEFT_OK || tick - h->recorded_tick < TICKS_PER_RECORD) {
        return status;
    }
    h->recorded_tick = tick;
    return weft_history_record(h->past);
}

static void save_or_load(host *h, requests asked) {
    if (asked.save) {
        notify(h, game_succeeded(h->world, weft_save_file(h->world, h->save_path)) ? "saved" : "could not save", 1.5F);
    }
    if (asked.load) {
        notify(h, game_succeeded(h->world, weft_load_file(h->world, h->save_path)) ? "loaded" : "could not load", 1.5F);
    }
}

static void present(host *h) {
    SDL_SetRenderDrawColor(h->renderer, 4, 4, 14, 255);
    SDL_RenderClear(h->renderer);
    draw_frame(h->pen, arena_render_app(h->world), h->notice_seconds > 0 ? h->notice : "");
    SDL_RenderPresent(h->renderer);
}

/* Keeps the window alive while the inspector has the game paused. */
static bool while_paused(void *h) {
    present(h);
    return !SDL_QuitRequested();
}

static bool run_frames(host *h) {
    weft_inspector *inspector =
        weft_inspector_attach(h->world, &(weft_inspector_options){.while_paused = while_paused, .user = h});
    weft_status status = WEFT_OK;
    Uint64 last = SDL_GetPerformanceCounter();
    for (requests asked = {0}; !asked.quit && status == WEFT_OK; asked = input_poll(&h->input, h->world)) {
        weft_inspector_poll(inspector);
        Uint64 now = SDL_GetPerformanceCounter();
        float dt = weft_min((float)(now - last) / (float)SDL_GetPerformanceFrequency(), LONGEST_FRAME);
        last = now;
        h->notice_seconds -= dt;
        save_or_load(h, asked);
        status = asked.rewind ? rewind_time(h, dt) : play_on(h, dt);
        present(h);
        /* Without vsync, as in a hidden window, this keeps the loop from taking a whole core. */
        SDL_Delay(dt < 0.004F ? 3 : 0);
    }
    return game_succeeded(h->world, status);
}

/* With no display SDL settles for a driver that shows nothing, unless the user asked for that one. */
static bool open_display(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    bool blind = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    return !blind || SDL_GetHint(SDL_HINT_VIDEODRIVER) != NULL;
}

bool window_play(weft_world *world, const char *save_path) {
    if (!open_display()) {
        (void)fputs("arena: there is no display to open a window on; --headless plays without one\n", stderr);
        SDL_Quit();
        return false;
    }
    /* The game is playable without a gamepad. */
    (void)SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_Window *window = SDL_CreateWindow("Arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, SCREEN_WIDTH,
                                          SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    host h = {.world = world, .save_path = save_path, .past = weft_history_create(world, REWIND_RECORDS)};
    h.renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    h.pen = h.renderer ? pen_create(h.renderer) : NULL;
    bool ok = false;
    if (!h.pen) {
        (void)fprintf(stderr, "arena: cannot open a window: %s\n", SDL_GetError());
    } else if (game_succeeded(world, h.past ? WEFT_OK : WEFT_NO_MEMORY)) {
        SDL_RenderSetLogicalSize(h.renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
        SDL_SetCursor(SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_CROSSHAIR));
        ok = run_frames(&h);
    }
    weft_history_destroy(h.past);
    pen_destroy(h.pen);
    SDL_Quit();
    return ok;
}
