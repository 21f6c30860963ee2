#include "window.h"

#include "draw.h"
#include "script.h"
#include "weft/inspector.h"

#include <stdio.h>

/* After a stall, the game slows down rather than leaping ahead. */
static const float LONGEST_FRAME = 0.1F;

static platformer_Controls read_keys(void) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    int right = held[SDL_SCANCODE_RIGHT] || held[SDL_SCANCODE_D];
    int left = held[SDL_SCANCODE_LEFT] || held[SDL_SCANCODE_A];
    return (platformer_Controls){(float)(right - left),
                                 held[SDL_SCANCODE_SPACE] || held[SDL_SCANCODE_UP] || held[SDL_SCANCODE_W]};
}

/* The script's input changes from step to step, so its frame is cut into pieces that hold one step at most. */
static weft_status advance(weft_world *world, float dt, bool demo) {
    if (!demo) {
        *platformer_Controls_resource(world) = read_keys();
        return weft_update(world, dt);
    }
    int pieces = 1 + (int)(dt * 120);
    weft_status status = WEFT_OK;
    for (int i = 0; i < pieces && status == WEFT_OK; i++) {
        script_press(world);
        status = weft_update(world, dt / (float)pieces);
    }
    return status;
}

typedef struct screen {
    SDL_Renderer *renderer;
    const weft_world *world;
} screen;

static void present(const screen *s) {
    SDL_SetRenderDrawColor(s->renderer, 0, 0, 0, 255);
    SDL_RenderClear(s->renderer);
    draw_frame(s->renderer, s->world);
    SDL_RenderPresent(s->renderer);
}

/* While the inspector has the game paused, the window follows its edits and its moves in time. */
static bool while_paused(void *shown) {
    present(shown);
    return !SDL_QuitRequested();
}

static weft_status run_frames(SDL_Renderer *renderer, weft_world *world, weft_snapshot *start, bool demo) {
    screen shown = {renderer, world};
    weft_inspector *inspector =
        weft_inspector_attach(world, &(weft_inspector_options){.while_paused = while_paused, .user = &shown});
    weft_status status = WEFT_OK;
    Uint64 last = SDL_GetPerformanceCounter();
    while (status == WEFT_OK) {
        weft_inspector_poll(inspector);
        for (SDL_Event event; status == WEFT_OK && SDL_PollEvent(&event);) {
            SDL_Scancode key = event.type == SDL_KEYDOWN ? event.key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
            if (event.type == SDL_QUIT || key == SDL_SCANCODE_ESCAPE) {
                return WEFT_OK;
            }
            status = key == SDL_SCANCODE_R ? weft_snapshot_restore(start, world) : WEFT_OK;
        }
        Uint64 now = SDL_GetPerformanceCounter();
        float dt = weft_min((float)(now - last) / (float)SDL_GetPerformanceFrequency(), LONGEST_FRAME);
        last = now;
        status = status == WEFT_OK ? advance(world, dt, demo) : status;
        present(&shown);
        /* Without vsync, as in a hidden window, this keeps the loop from taking a whole core. */
        SDL_Delay(dt < 0.004F ? 3 : 0);
    }
    return status;
}

/* With no display SDL settles for a driver that shows nothing, unless the user asked for that one. */
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_GetHint(SDL_HINT_VIDEODRIVER) || (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

bool window_play(weft_world *world, bool demo) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display()) {
        (void)fputs("platformer: there is no display to open a window on; --headless plays without one\n", stderr);
        SDL_Quit();
        return false;
    }
    SDL_Window *window = SDL_CreateWindow("Platformer: arrows run, Space jumps, R restarts", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, SCREEN_WIDTH, SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!renderer) {
        (void)fprintf(stderr, "platformer: cannot open a window: %s\n", SDL_GetError());
        SDL_Quit();
        return false;
    }
    SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
    weft_snapshot *start = weft_snapshot_create(world);
    weft_status status = start ? run_frames(renderer, world, start, demo) : WEFT_NO_MEMORY;
    if (status != WEFT_OK) {
        (void)fprintf(stderr, "platformer: %s\n", weft_status_text(status));
    }
    weft_snapshot_destroy(start);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return status == WEFT_OK;
}
