#include "window.h"

#include "draw.h"
#include "game.h"
#include "weft/inspector.h"

#include <SDL.h>
#include <stdio.h>

enum { ZOOM = 3, FAST_FORWARD = 6, NOTICE_MS = 1500, SHORTEST_FRAME_MS = 8, LONGEST_FRAME_MS = 100 };

typedef struct host {
    weft_world *world;
    const char *save_path;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    canvas *canvas;
    overlay overlay;
    Uint64 notice_ends;
    bool quit;
} host;

static void notify(host *h, const char *notice) {
    h->overlay.notice = notice;
    h->notice_ends = SDL_GetTicks64() + NOTICE_MS;
}

static weft_status press_key(host *h, SDL_Keycode key) {
    switch (key) {
    case SDLK_RETURN:
        return game_press(h->world, COLONY_BUTTON_NEW_GAME);
    case SDLK_SPACE:
        return game_press(h->world, COLONY_BUTTON_PAUSE);
    case SDLK_ESCAPE:
        return game_press(h->world, COLONY_BUTTON_BACK);
    case SDLK_F5:
        notify(h, game_succeeded(h->world, weft_save_file(h->world, h->save_path)) ? "saved" : "could not save");
        return WEFT_OK;
    case SDLK_F9:
        notify(h, game_succeeded(h->world, weft_load_file(h->world, h->save_path)) ? "loaded" : "could not load");
        return WEFT_OK;
    default:
        if (key >= SDLK_1 && key <= SDLK_9) {
            h->overlay.plot = h->overlay.plot == key - SDLK_1 ? NO_PLOT : key - SDLK_1;
        }
        return WEFT_OK;
    }
}

static weft_status handle(host *h, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        h->quit = true;
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        return press_key(h, event->key.keysym.sym);
    } else if (event->type == SDL_MOUSEMOTION) {
        h->overlay.pointer = weft_vec2((float)event->motion.x / TILE, (float)event->motion.y / TILE);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && h->overlay.plot != NO_PLOT) {
        colony_Placed placed = {(uint32_t)h->overlay.plot, h->overlay.pointer};
        h->overlay.plot = NO_PLOT;
        return colony_Placed_send(h->world, placed);
    }
    return WEFT_OK;
}

static void present(host *h) {
    if (SDL_GetTicks64() > h->notice_ends) {
        h->overlay.notice = NULL;
    }
    draw_frame(h->canvas, h->world, &h->overlay);
    SDL_UpdateTexture(h->texture, NULL, h->canvas->pixels, sizeof h->canvas->pixels[0]);
    SDL_RenderClear(h->renderer);
    SDL_RenderCopy(h->renderer, h->texture, NULL, NULL);
    SDL_RenderPresent(h->renderer);
}

/* While the inspector has the game paused, the window follows its edits and its moves in time. */
static bool while_paused(void *h) {
    present(h);
    return !SDL_QuitRequested();
}

static weft_status run_frame(host *h, float dt) {
    weft_status status = WEFT_OK;
    for (SDL_Event event; status == WEFT_OK && SDL_PollEvent(&event);) {
        status = handle(h, &event);
    }
    int updates = SDL_GetKeyboardState(NULL)[SDL_SCANCODE_F] ? FAST_FORWARD : 1;
    for (int i = 0; i < updates && status == WEFT_OK; i++) {
        status = weft_update(h->world, dt);
    }
    present(h);
    return status;
}

static bool run_frames(host *h) {
    weft_inspector *inspector =
        weft_inspector_attach(h->world, &(weft_inspector_options){.while_paused = while_paused, .user = h});
    weft_status status = WEFT_OK;
    for (Uint64 last = SDL_GetTicks64(); !h->quit && status == WEFT_OK;) {
        weft_inspector_poll(inspector);
        Uint64 passed = SDL_GetTicks64() - last;
        last += passed;
        /* After a stall the game slows down rather than leaping ahead, and without vsync it leaves the core idle. */
        status = run_frame(h, (float)SDL_min(passed, LONGEST_FRAME_MS) / 1000);
        SDL_Delay(passed < SHORTEST_FRAME_MS ? SHORTEST_FRAME_MS : 0);
    }
    return game_succeeded(h->world, status);
}

static bool open_window(host *h) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    /* With no display SDL settles for a driver that shows nothing. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if ((strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) && !SDL_GetHint(SDL_HINT_VIDEODRIVER)) {
        SDL_SetError("there is no display");
        return false;
    }
    SDL_Window *window = SDL_CreateWindow("Colony", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, ZOOM * CANVAS_WIDTH,
                                          ZOOM * CANVAS_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    h->renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!h->renderer) {
        return false;
    }
    SDL_RenderSetLogicalSize(h->renderer, CANVAS_WIDTH, CANVAS_HEIGHT);
    h->texture = SDL_CreateTexture(h->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, CANVAS_WIDTH,
                                   CANVAS_HEIGHT);
    return h->texture != NULL;
}

bool window_play(weft_world *world, const char *save_path) {
    static canvas picture;
    host h = {.world = world, .save_path = save_path, .canvas = &picture, .overlay.plot = NO_PLOT};
    bool opened = open_window(&h);
    if (!opened) {
        (void)fprintf(stderr, "colony: cannot open a window: %s; --headless plays without one\n", SDL_GetError());
    }
    bool ok = opened && run_frames(&h);
    SDL_Quit();
    return ok;
}
