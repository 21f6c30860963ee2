#include "draw.h"

enum {
    SKY = 0x8EC9F0,
    HILL = 0x7DB6DC,
    EARTH = 0x7A5237,
    DARK_EARTH = 0x6F4A31,
    GRASS = 0x58B046,
    WOOD = 0xD9A257,
    DARK_WOOD = 0x8F6128,
    STEEL = 0x56637A,
    PALE = 0xF4F4F0,
    GOLD = 0xFFD53D,
    FIRE = 0xE8491F,
    EMBER = 0xFFA22E,
    COAT = 0x2E4FC4,
    INK = 0x1C1C28,
};

typedef struct canvas {
    SDL_Renderer *renderer;
    float left; /* of the view, in metres */
    float seconds;
} canvas;

static int to_pixels(float metres) {
    return (int)floorf(metres * PIXELS_PER_METRE + 0.5F);
}

/* Fills a rectangle of a pose's own space. Edges are rounded, not sizes, so that no gap opens between tiles. */
static void fill(const canvas *c, weft_transform_Pose2D pose, weft_math_Rect part, uint32_t colour) {
    weft_math_Vec2 a = weft_pose_apply(pose, part.min);
    weft_math_Vec2 b = weft_pose_apply(pose, part.max);
    int left = to_pixels(weft_min(a.x, b.x));
    int top = to_pixels(b.y);
    SDL_Rect rect = {left - to_pixels(c->left), SCREEN_HEIGHT - top, to_pixels(weft_max(a.x, b.x)) - left,
                     top - to_pixels(a.y)};
    SDL_SetRenderDrawColor(c->renderer, (Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour, 255);
    SDL_RenderFillRect(c->renderer, &rect);
}

static weft_math_Rect area(float left, float bottom, float right, float top) {
    return weft_rect(weft_vec2(left, bottom), weft_vec2(right, top));
}

static weft_transform_Pose2D at(float x, float y) {
    return (weft_transform_Pose2D){.position = {x, y}, .scale = {1, 1}};
}

static void draw_tile(const canvas *c, weft_transform_Pose2D pose, weft_math_Rect box) {
    int column = (int)pose.position.x;
    int row = (int)pose.position.y;
    fill(c, pose, box, (column + row) % 2 == 0 ? EARTH : DARK_EARTH);
    if (row > 0 && !level_is_solid(column, row + 1)) {
        fill(c, pose, area(-0.5F, 0.3F, 0.5F, 0.5F), GRASS);
    }
}

static void draw_coin(const canvas *c, weft_transform_Pose2D pose) {
    fill(c, pose, area(-0.15F, -0.25F, 0.15F, 0.25F), GOLD);
    fill(c, pose, area(-0.25F, -0.15F, 0.25F, 0.15F), GOLD);
    fill(c, pose, area(-0.05F, -0.125F, 0.05F, 0.125F), EMBER);
}

/* The flag runs up its pole once it has been reached. */
static void draw_flag(const canvas *c, weft_transform_Pose2D pose, float won_at) {
    float height = won_at > 0 ? weft_lerp(0.6F, 2.7F, weft_clamp(c->seconds - won_at, 0, 1)) : 0.6F;
    fill(c, pose, area(-0.05F, -0.5F, 0.05F, 3.5F), PALE);
    fill(c, pose, area(0.05F, height, 1.15F, height + 0.7F), won_at > 0 ? GOLD : FIRE);
}

static void draw_thing(const canvas *c, const weft_world *world, platformer_boxes_row row) {
    const weft_prefab *prefab = weft_entity_prefab(world, row.entity);
    weft_transform_Pose2D pose = row.smooth2d ? row.smooth2d->pose : row.world2d->pose;
    weft_math_Rect box = weft_rect_around(row.collider->offset, row.collider->half_size);
    if (prefab == &platformer_Tile_prefab) {
        draw_tile(c, pose, box);
    } else if (prefab == &platformer_Crate_prefab) {
        fill(c, pose, box, DARK_WOOD);
        fill(c, pose, area(-0.4F, 0.05F, 0.4F, 0.4F), WOOD);
        fill(c, pose, area(-0.4F, -0.4F, 0.4F, -0.05F), WOOD);
    } else if (prefab == &platformer_Ferry_prefab) {
        fill(c, pose, box, STEEL);
        fill(c, pose, area(box.min.x, 0.15F, box.max.x, box.max.y), PALE);
    } else if (prefab == &platformer_Lava_prefab) {
        fill(c, pose, area(-0.5F, 0, 0.5F, 0.25F + 0.05F * weft_sin(c->seconds * 200 + pose.position.x * 70)), EMBER);
        fill(c, pose, area(-0.5F, -0.5F, 0.5F, 0.1F), FIRE);
    } else if (prefab == &platformer_Coin_prefab) {
        pose.scale.x = 0.7F + 0.3F * weft_cos(c->seconds * 300);
        draw_coin(c, pose);
    } else if (prefab == &platformer_Flag_prefab) {
        draw_flag(c, pose, (float)platformer_Progress_read(world)->won_at);
    }
}

static void draw_hero(const canvas *c, weft_transform_Pose2D pose) {
    fill(c, pose, area(-0.35F, -0.45F, 0.35F, 0.45F), COAT);
    fill(c, pose, area(-0.05F, 0.05F, 0.3F, 0.325F), PALE);
    fill(c, pose, area(0.15F, 0.1F, 0.275F, 0.25F), INK);
}

void draw_frame(SDL_Renderer *renderer, const weft_world *world) {
    const float width = (float)SCREEN_WIDTH / PIXELS_PER_METRE;
    weft_transform_Smooth2D hero = weft_transform_Smooth2D_default();
    weft_transform_Smooth2D_get(world, platformer_Hero_first(world), &hero);
    canvas view = {renderer, weft_clamp(hero.pose.position.x - width / 2, 0, LEVEL_WIDTH - width),
                   (float)weft_world_time(world).elapsed};
    canvas screen = {renderer, 0, view.seconds};
    canvas distance = {renderer, view.left / 3, view.seconds};

    fill(&screen, at(0, 0), area(0, 0, width, LEVEL_HEIGHT), SKY);
    for (int i = 0; i < LEVEL_WIDTH; i++) {
        fill(&distance, at((float)i, 0), area(0, 0, 1, 6.5F + 1.5F * weft_sin((float)i * 27)), HILL);
    }
    WEFT_EACH(platformer_boxes, row, world) {
        draw_thing(&view, world, row);
    }
    draw_hero(&view, hero.pose);
    for (uint32_t i = 0; i < platformer_Progress_read(world)->coins; i++) {
        draw_coin(&screen, at(1.6F + 0.7F * (float)i, LEVEL_HEIGHT - 0.6F));
    }
}
