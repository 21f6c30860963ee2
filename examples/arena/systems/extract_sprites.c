#include "arena/systems/extract_sprites.h"

#include "weft_math_plane.h"

static uint8_t whiten(uint8_t channel, float share) {
    return (uint8_t)weft_lerp(channel, 255, share);
}

/* Sparks shrink and shock waves grow as they fade. Anything else blinks in its last seconds. */
static void show_age(arena_Sprite *sprite, const weft_spawn_Lifetime *lifetime) {
    float left = lifetime->duration - (float)lifetime->age;
    float share = weft_clamp(left / lifetime->duration, 0, 1);
    if (sprite->shape == ARENA_SHAPE_SPARK || sprite->shape == ARENA_SHAPE_RING) {
        float scale = sprite->shape == ARENA_SHAPE_SPARK ? share : 1 - share * share * share;
        sprite->pose.scale = weft_vec2_scale(sprite->pose.scale, scale);
        sprite->glow *= share;
    } else if (left < 3) {
        sprite->glow *= 0.6F + 0.4F * weft_sin(1400 * left);
    }
}

static inline void arena_extract_sprites(const arena_extract_sprites_ctx *ctx) {
    arena_Picture *picture = ctx->res.picture;
    picture->bounds = ctx->main.res.level->bounds;
    arena_Sprite_list_clear(ctx->heap, &picture->sprites);
    WEFT_EACH(arena_extract_sprites_visible, one, ctx) {
        arena_Colour colour = one.look->colour;
        float flash = one.look->flash;
        arena_Sprite sprite = {one.look->shape, one.smooth2d->pose, .glow = 1 + flash};
        sprite.colour =
            (arena_Colour){whiten(colour.red, flash), whiten(colour.green, flash), whiten(colour.blue, flash)};
        sprite.pose.scale = weft_vec2_scale(sprite.pose.scale, one.look->size);
        if (one.lifetime) {
            show_age(&sprite, one.lifetime);
        }
        if (one.shield) {
            arena_Sprite bubble = {ARENA_SHAPE_RING, sprite.pose, sprite.colour, weft_min(one.shield->seconds, 0.8F)};
            bubble.pose.scale = weft_vec2(1.15F, 1.15F);
            arena_Sprite_list_push(ctx->heap, &picture->sprites, bubble);
            sprite.glow *= 0.65F + 0.35F * weft_sin(2500 * one.shield->seconds);
        }
        arena_Sprite_list_push(ctx->heap, &picture->sprites, sprite);
    }
}
