/* Birds are added up as light in a plain pixel buffer, coloured by their heading. Old light fades, leaving trails. */
#include "window.h"

#include "weft/inspector.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 1280, HEIGHT = 720, CHANNELS = 4 };

typedef struct view {
    const weft_world *world;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    uint8_t *pixels; /* red, green, blue and a spare byte */
    weft_math_Vec2 centre;
    float zoom; /* pixels to a metre */
    bool paused;
    bool closed;
} view;

static weft_math_Vec2 to_screen(const view *v, weft_math_Vec2 point) {
    return weft_vec2(WIDTH / 2.0F + (point.x - v->centre.x) * v->zoom,
                     HEIGHT / 2.0F - (point.y - v->centre.y) * v->zoom);
}

static void shine(view *v, weft_math_Vec2 at, const float colour[3], float strength) {
    if (at.x >= 0 && at.x < WIDTH && at.y >= 0 && at.y < HEIGHT) {
        uint8_t *pixel = &v->pixels[((size_t)at.y * WIDTH + (size_t)at.x) * CHANNELS];
        for (int i = 0; i < 3; i++) {
            pixel[i] = (uint8_t)weft_min((float)pixel[i] + colour[i] * strength, 255);
        }
    }
}

/* A streak that fades from its head to its tail. */
static void streak(view *v, weft_math_Vec2 head, weft_math_Vec2 heading, float pixels, const float colour[3],
                   float strength) {
    for (int i = 0; (float)i < pixels; i++) {
        shine(v, weft_vec2(head.x - heading.x * (float)i, head.y + heading.y * (float)i), colour,
              strength * (1 - (float)i / pixels));
    }
}

static void paint(view *v, const weft_world *world) {
    uint8_t *pixels = v->pixels;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT * CHANNELS; i++) {
        pixels[i] = (uint8_t)(pixels[i] * 216 >> 8);
    }
    float strength = weft_clamp(v->zoom * 45, 40, 220);
    WEFT_EACH(flock_birds, bird, world) {
        weft_math_Vec2 way = weft_vec2_normalize(weft_vec2(*bird.velocity.x, *bird.velocity.y));
        const float colour[] = {0.55F + 0.45F * way.x, 0.55F - 0.22F * way.x + 0.39F * way.y,
                                0.6F - 0.2F * way.x - 0.35F * way.y};
        streak(v, to_screen(v, bird.position->at), way, weft_max(1, v->zoom * 0.6F), colour, strength);
    }
    WEFT_EACH(flock_hawks, hawk, world) {
        weft_math_Vec2 way = weft_vec2_normalize(weft_vec2(*hawk.velocity.x, *hawk.velocity.y));
        for (int wing = -35; wing <= 35; wing += 35) {
            streak(v, to_screen(v, hawk.position->at), weft_vec2_rotate(way, (float)wing), v->zoom * 2.5F,
                   (const float[]){1, 1, 1}, 255);
        }
    }
}

static void show_all(view *v, const weft_world *world) {
    v->centre = weft_vec2(0, 0);
    v->zoom = WIDTH / flock_Sky_read(world)->size.x;
}

static void press(view *v, weft_world *world, SDL_Keycode key) {
    float stride = 80 / v->zoom;
    v->centre.x += key == SDLK_RIGHT ? stride : key == SDLK_LEFT ? -stride : 0;
    v->centre.y += key == SDLK_UP ? stride : key == SDLK_DOWN ? -stride : 0;
    if (key == SDLK_EQUALS || key == SDLK_PLUS || key == SDLK_MINUS) {
        v->zoom = weft_clamp(v->zoom * (key == SDLK_MINUS ? 0.8F : 1.25F), 0.1F, 60);
    } else if (key == SDLK_0) {
        show_all(v, world);
    } else if (key == SDLK_a) {
        flock_Temper *temper = flock_Temper_resource(world);
        temper->alignment = temper->alignment == 0 ? flock_Temper_default().alignment : 0;
    }
    memset(v->pixels, 0, (size_t)WIDTH * HEIGHT * CHANNELS); /* old trails do not fit a new view */
    v->paused = v->paused != (key == SDLK_SPACE);
    v->closed = v->closed || key == SDLK_ESCAPE;
}

static void release_hawk(const view *v, weft_world *world, int x, int y) {
    flock_Hawk hawk = flock_Hawk_default();
    hawk.position.at =
        weft_vec2_add_scaled(v->centre, weft_vec2((float)x - WIDTH / 2.0F, HEIGHT / 2.0F - (float)y), 1 / v->zoom);
    hawk.whim.random = weft_random(weft_world_time(world).tick);
    weft_math_Vec2 way = weft_random_direction(&hawk.whim.random);
    hawk.velocity = (flock_Velocity){way.x * FLOCK_HAWK_SPEED, way.y * FLOCK_HAWK_SPEED};
    flock_Hawk_spawn(world, &hawk);
}

static void listen(view *v, weft_world *world) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_KEYDOWN) {
            press(v, world, event.key.keysym.sym);
        } else if (event.type == SDL_MOUSEBUTTONDOWN) {
            release_hawk(v, world, event.button.x, event.button.y);
        }
        v->closed = v->closed || event.type == SDL_QUIT;
    }
}

static void present(view *v) {
    paint(v, v->world);
    SDL_UpdateTexture(v->texture, NULL, v->pixels, WIDTH * CHANNELS);
    SDL_RenderClear(v->renderer);
    SDL_RenderCopy(v->renderer, v->texture, NULL, NULL);
    SDL_RenderPresent(v->renderer);
}

/* While the inspector has the game paused, the window follows its edits and its moves in time. */
static bool while_paused(void *v) {
    present(v);
    return !SDL_QuitRequested();
}

/* One step a frame: a flock that is too large for the machine slows down, instead of falling ever further behind. */
static weft_status run_frame(view *v, weft_world *world) {
    Uint32 began = SDL_GetTicks();
    listen(v, world);
    weft_status status = v->paused ? WEFT_OK : weft_step(world);
    Uint32 stepped = SDL_GetTicks();
    present(v);
    if (weft_world_time(world).tick % 15 == 1 && !v->paused) {
        char title[80];
        snprintf(title, sizeof title, "Flock: %zu birds, %u ms a step", flock_birds_count(world), stepped - began);
        SDL_SetWindowTitle(v->window, title);
    }
    Uint32 spent = SDL_GetTicks() - began;
    SDL_Delay(spent < 16 ? 16 - spent : 0);
    return status;
}

static bool open_view(view *v) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    if ((strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) && !SDL_GetHint(SDL_HINT_VIDEODRIVER)) {
        SDL_SetError("there is no display"); /* SDL falls back on these, and would draw for nobody */
        return false;
    }
    v->window =
        SDL_CreateWindow("Flock", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE);
    v->renderer = v->window ? SDL_CreateRenderer(v->window, -1, 0) : NULL;
    v->texture =
        v->renderer ? SDL_CreateTexture(v->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT)
                    : NULL;
    if (!v->texture || SDL_SetTextureBlendMode(v->texture, SDL_BLENDMODE_NONE) != 0 ||
        SDL_RenderSetLogicalSize(v->renderer, WIDTH, HEIGHT) != 0) {
        return false;
    }
    v->pixels = SDL_calloc((size_t)WIDTH * HEIGHT, CHANNELS);
    if (!v->pixels) {
        SDL_OutOfMemory();
    }
    return v->pixels != NULL;
}

bool fly_in_window(weft_world *world) {
    view v = {.world = world};
    bool ok = open_view(&v);
    if (ok) {
        puts(
            "Arrows pan, + and - zoom, 0 shows all, A turns alignment off and on, a click frees a hawk, space pauses.");
        show_all(&v, world);
    } else {
        fprintf(stderr, "flock: cannot open a window: %s. Use --headless STEPS to run without one.\n", SDL_GetError());
    }
    weft_inspector *inspector =
        weft_inspector_attach(world, &(weft_inspector_options){.while_paused = while_paused, .user = &v});
    while (ok && !v.closed) {
        weft_inspector_poll(inspector);
        weft_status status = run_frame(&v, world);
        ok = status == WEFT_OK;
        if (!ok) {
            fprintf(stderr, "flock: %s\n", weft_status_text(status));
        }
    }
    SDL_free(v.pixels);
    if (v.renderer) {
        SDL_DestroyRenderer(v.renderer);
    }
    SDL_Quit();
    return ok;
}
