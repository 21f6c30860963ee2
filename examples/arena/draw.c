#include "draw.h"

#include "strokes.h"
#include "systems/items.h"

#include <stdio.h>

static const ink TEXT = {{170, 205, 255}, 1, 0.27F};
static const ink FAINT_TEXT = {{100, 125, 200}, 0.9F, 0.25F};
static const ink HEADLINE = {{120, 255, 255}, 1, 0.75F};
static const float HUD_BASELINE = 10.05F;

static void draw_floor(pen *p, weft_math_Rect bounds, float glow) {
    weft_math_Vec2 size = weft_rect_size(bounds);
    ink grid = {{50, 70, 200}, 0.2F * glow, 0.26F};
    for (int i = 2; (float)i < size.x; i += 2) {
        float x = bounds.min.x + (float)i;
        pen_line(p, weft_vec2(x, bounds.min.y), weft_vec2(x, bounds.max.y), grid);
    }
    for (int i = 2; (float)i < size.y; i += 2) {
        float y = bounds.min.y + (float)i;
        pen_line(p, weft_vec2(bounds.min.x, y), weft_vec2(bounds.max.x, y), grid);
    }
    weft_transform_Pose2D pose = {weft_rect_centre(bounds), 0, weft_vec2_scale(size, 0.5F)};
    draw_shape(p, ARENA_SHAPE_BOX, pose, (ink){{90, 140, 255}, glow, 0.45F});
}

static void draw_picture(pen *p, const arena_Picture *picture, weft_math_Vec2 shift, float glow) {
    draw_floor(p, weft_rect(weft_vec2_add(picture->bounds.min, shift), weft_vec2_add(picture->bounds.max, shift)),
               glow);
    for (uint32_t i = 0; i < picture->sprites.count; i++) {
        arena_Sprite sprite = picture->sprites.items[i];
        sprite.pose.position = weft_vec2_add(sprite.pose.position, shift);
        float width = sprite.shape == ARENA_SHAPE_SPARK ? 0.3F : sprite.shape == ARENA_SHAPE_BULLET ? 0.55F : 0.4F;
        draw_shape(p, sprite.shape, sprite.pose, (ink){sprite.colour, sprite.glow * glow, width});
    }
}

static void draw_number(pen *p, const char *name, uint32_t number, weft_math_Vec2 place, float height,
                        alignment align) {
    char text[40];
    (void)snprintf(text, sizeof text, "%s %u", name, (unsigned)number);
    draw_text(p, text, place, height, align, TEXT);
}

static void draw_hud(pen *p, const arena_Session *session, const arena_Hud *hud) {
    draw_number(p, "score", session->score, weft_vec2(-19, HUD_BASELINE), 0.6F, ALIGN_LEFT);
    draw_number(p, "wave", session->wave, weft_vec2(19, HUD_BASELINE), 0.6F, ALIGN_RIGHT);
    for (uint32_t i = 0; i < ARENA_HULL_POINTS; i++) {
        weft_transform_Pose2D pose = {{-5.8F + 1.15F * (float)i, HUD_BASELINE + 0.3F}, 90, {0.45F, 0.45F}};
        draw_shape(p, ARENA_SHAPE_SHIP, pose, (ink){HEADLINE.colour, i < hud->health ? 1 : 0.2F, 0.28F});
    }
    for (uint32_t i = 0; i < ARENA_SLOTS; i++) {
        weft_transform_Pose2D pose = {{1.2F + 1.25F * (float)i, HUD_BASELINE + 0.3F}, 0, {0.42F, 0.42F}};
        if (i < hud->items.count) {
            arena_Item item = hud->items.items[i];
            draw_shape(p, item_shape(item), pose, (ink){item_colour(item), i == 0 ? 1 : 0.5F, 0.26F});
        } else {
            draw_shape(p, ARENA_SHAPE_RING, pose, (ink){FAINT_TEXT.colour, 0.25F, 0.26F});
        }
    }
}

static void draw_controls(pen *p, float top) {
    static const char *const lines[][2] = {
        {"move", "wasd"},          {"aim and fire", "mouse or arrows"}, {"use an item", "space"},
        {"rewind time", "hold r"}, {"save / load", "f5 / f9"},          {"pause", "p or esc"},
    };
    for (size_t i = 0; i < sizeof lines / sizeof lines[0]; i++) {
        float y = top - 0.95F * (float)i;
        draw_text(p, lines[i][0], weft_vec2(-0.7F, y), 0.5F, ALIGN_RIGHT, FAINT_TEXT);
        draw_text(p, lines[i][1], weft_vec2(0.7F, y), 0.5F, ALIGN_LEFT, TEXT);
    }
}

static void draw_menus(pen *p, const arena_Session *session, float seconds) {
    ink prompt = {{255, 225, 110}, 0.8F + 0.2F * weft_sin(300 * seconds), 0.36F};
    if (session->mode == ARENA_MODE_TITLE) {
        draw_text(p, "arena", weft_vec2(0, 3.2F), 3.6F, ALIGN_CENTRE, HEADLINE);
        draw_text(p, "press enter", weft_vec2(0, 0.6F), 0.75F, ALIGN_CENTRE, prompt);
        draw_controls(p, -1.8F);
    } else if (session->mode == ARENA_MODE_OVER) {
        draw_text(p, "game over", weft_vec2(0, 2.5F), 2.2F, ALIGN_CENTRE, (ink){{255, 90, 110}, 1, 0.6F});
        draw_number(p, "score", session->score, weft_vec2(0, 0.3F), 0.8F, ALIGN_CENTRE);
        draw_number(p, "best", session->best, weft_vec2(0, -1.1F), 0.55F, ALIGN_CENTRE);
        draw_text(p, "press enter - or hold r", weft_vec2(0, -3.4F), 0.6F, ALIGN_CENTRE, prompt);
    } else if (session->paused) {
        draw_text(p, "paused", weft_vec2(0, 2.2F), 2.2F, ALIGN_CENTRE, HEADLINE);
        draw_controls(p, 0);
    } else if (session->lull < 1.5F) {
        draw_number(p, "wave", session->wave + 1, weft_vec2(0, 6.5F), 1.2F, ALIGN_CENTRE);
    }
}

void draw_frame(pen *p, const weft_world *render, const char *notice) {
    const arena_Session *session = arena_Session_read(render);
    float seconds = (float)weft_world_time(render).elapsed;
    float shake = 0.35F * session->shake * session->shake;
    weft_math_Vec2 shift = {shake * weft_sin(7100 * seconds), shake * weft_sin(5300 * seconds)};
    bool in_play = session->mode == ARENA_MODE_PLAYING && !session->paused;
    draw_picture(p, arena_Picture_read(render), shift, in_play ? 1 : 0.28F);
    if (session->mode != ARENA_MODE_TITLE) {
        draw_hud(p, session, arena_Hud_read(render));
    }
    draw_menus(p, session, seconds);
    draw_text(p, notice, weft_vec2(0, -9.8F), 0.5F, ALIGN_CENTRE, TEXT);
    pen_flush(p);
}
