/* A line is one round glow, cut down its middle and pulled apart: two caps with a stretched slice between them. */
#include "pen.h"

#include <math.h>
#include <stdlib.h>

enum { GLOW_SIZE = 64, BATCH = 1024, CORNERS = 8, INDICES = 18 };

struct pen {
    SDL_Renderer *renderer;
    SDL_Texture *glow;
    size_t lines;
    SDL_Vertex corners[BATCH][CORNERS];
    int indices[BATCH][INDICES];
};

static SDL_Texture *make_glow(SDL_Renderer *renderer) {
    SDL_Color pixels[GLOW_SIZE][GLOW_SIZE];
    for (int y = 0; y < GLOW_SIZE; y++) {
        for (int x = 0; x < GLOW_SIZE; x++) {
            float distance = hypotf((float)(2 * x + 1) / GLOW_SIZE - 1, (float)(2 * y + 1) / GLOW_SIZE - 1);
            float core = expf(-70 * distance * distance);
            float halo = 0.34F * powf(weft_max(0, 1 - distance), 2.2F);
            pixels[y][x] = (SDL_Color){255, 255, 255, (Uint8)(255 * weft_min(1, core + halo))};
        }
    }
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, GLOW_SIZE, GLOW_SIZE);
    if (texture) {
        SDL_UpdateTexture(texture, NULL, pixels, sizeof pixels[0]);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_ADD);
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    }
    return texture;
}

pen *pen_create(SDL_Renderer *renderer) {
    pen *p = calloc(1, sizeof *p);
    if (!p) {
        SDL_OutOfMemory();
        return NULL;
    }
    p->renderer = renderer;
    p->glow = make_glow(renderer);
    if (!p->glow) {
        free(p);
        return NULL;
    }
    for (int line = 0; line < BATCH; line++) {
        for (int i = 0; i < INDICES; i++) {
            p->indices[line][i] = line * CORNERS + i / 3 + i % 3;
        }
    }
    return p;
}

void pen_destroy(pen *p) {
    if (p) {
        SDL_DestroyTexture(p->glow);
        free(p);
    }
}

static SDL_FPoint project(weft_math_Vec2 place) {
    return (SDL_FPoint){0.5F * SCREEN_WIDTH + place.x * PIXELS_PER_METRE,
                        0.5F * SCREEN_HEIGHT - place.y * PIXELS_PER_METRE};
}

weft_math_Vec2 pen_unproject(float x, float y) {
    return weft_vec2((x - 0.5F * SCREEN_WIDTH) / PIXELS_PER_METRE, (0.5F * SCREEN_HEIGHT - y) / PIXELS_PER_METRE);
}

void pen_line(pen *p, weft_math_Vec2 from, weft_math_Vec2 to, ink colour) {
    if (p->lines == BATCH) {
        pen_flush(p);
    }
    weft_math_Vec2 span = weft_vec2_sub(to, from);
    float length = weft_vec2_length(span);
    float width = colour.width * weft_max(1, colour.glow);
    weft_math_Vec2 along = length > 0 ? weft_vec2_scale(span, width / length) : weft_vec2(width, 0);
    weft_math_Vec2 across = weft_vec2(-along.y, along.x);
    SDL_Color tint = {colour.colour.red, colour.colour.green, colour.colour.blue,
                      (Uint8)(255 * weft_clamp(colour.glow, 0, 1))};

    const weft_math_Vec2 stations[] = {weft_vec2_sub(from, along), from, to, weft_vec2_add(to, along)};
    /* SDL's software renderer draws a level line as a solid bar if its slice has no width. */
    const float slices[] = {0, 0.5F - 1.0F / GLOW_SIZE, 0.5F + 1.0F / GLOW_SIZE, 1};
    for (size_t i = 0; i < CORNERS; i++) {
        float side = (float)(i % 2);
        SDL_FPoint corner = project(weft_vec2_add_scaled(stations[i / 2], across, 2 * side - 1));
        p->corners[p->lines][i] = (SDL_Vertex){corner, tint, {slices[i / 2], side}};
    }
    p->lines++;
}

void pen_flush(pen *p) {
    if (p->lines != 0) {
        int lines = (int)p->lines;
        SDL_RenderGeometry(p->renderer, p->glow, p->corners[0], lines * CORNERS, p->indices[0], lines * INDICES);
    }
    p->lines = 0;
}
