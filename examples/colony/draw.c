#include "draw.h"

#include <stdio.h>

enum { BAR_HEIGHT = 11, CELL = TILE / COLONY_CELLS_PER_TILE, NEWS_STEPS = 6 * COLONY_STEPS_PER_SECOND };

static const colour DARK = 0x1A1C2C, LIGHT = 0xF4F4F4, FAINT = 0xA0AABC, GOLD = 0xFEE761, BLOOD = 0xE84848;
static const colour GRASS = 0x4E8C44, MEADOW = 0x62A04A, EARTH = 0xA88A5A;

static int pixels(float tiles) {
    return (int)floorf(weft_clamp(tiles, -1000, 1000) * TILE);
}

/* ---- The valley ---- */

static void draw_ground(canvas *c, const colony_Ground *ground) {
    for (int y = 0; y < COLONY_ROWS; y++) {
        for (int x = 0; x < COLONY_COLUMNS; x++) {
            weft_math_Random speckle = weft_random_keyed(0, (uint64_t)x, (uint64_t)y);
            float swell = sinf((float)x / 19 + 2 * sinf((float)y / 23)) * sinf((float)y / 13 + sinf((float)x / 31));
            colour grass = swell + weft_random_unit(&speckle) > 0.8F ? MEADOW : GRASS;
            float worn = floorf(4.0F * (float)ground->wear[y][x] / COLONY_WORN + 0.5F) / 4;
            canvas_fill(c, x * CELL, y * CELL, CELL, CELL, colour_mix(colour_mix(GRASS, grass, 0.5F), EARTH, worn), 1);
        }
    }
}

/* Returns the sprite's height. One that does not exist shows as its name. */
static int draw_look(canvas *c, weft_world *world, const colony_Look *look, int x, int y, brush with) {
    weft_entity_span named;
    colony_Sprite sprite;
    if (colony_sprites_find(world, look->sprite, &named) != WEFT_OK || named.count == 0 ||
        !colony_Sprite_get(world, named.items[0], &sprite)) {
        if (look->sprite[0] != '\0') {
            canvas_text(c, look->sprite, x, y, 1, BLOOD);
        }
        return 0;
    }
    with.coat = look->coat;
    with.mirrored = look->mirrored;
    canvas_sprite(c, &sprite, x, y, with);
    return (int)sprite.rows.count;
}

static void draw_gauge(canvas *c, int x, int y, int width, float share, colour paint) {
    canvas_fill(c, x - width / 2, y, width, 1, DARK, 1);
    canvas_fill(c, x - width / 2, y, (int)ceilf((float)width * weft_clamp(share, 0, 1)), 1, paint, 1);
}

static float share_delivered(weft_world *world, weft_entity entity, const colony_Maker *maker) {
    uint32_t needed = 0;
    for (colony_Kind kind = 0; kind < colony_Kind_count; kind++) {
        needed += maker->needs[kind];
    }
    weft_entity_span open;
    return needed && colony_deliveries_find(world, entity, &open) == WEFT_OK ? 1 - (float)open.count / (float)needed
                                                                             : 0;
}

static void draw_thing(canvas *c, weft_world *world, colony_things_row row) {
    int x = pixels(row.position->at.x);
    int y = pixels(row.position->at.y);
    int lift = row.carried ? 7 : row.missile ? 3 : row.walker ? (int)(4 * row.walker->walked) % 2 : 0;
    if (row.walker && row.health) {
        canvas_fill(c, x - 2, y - 1, 5, 2, DARK, 0.25F);
    }
    brush with = {.flashing = row.health && row.health->flash > 0,
                  .transparency = row.fading ? weft_max(0, 1 - row.fading->seconds / 5) : 0};
    int height = draw_look(c, world, row.look, x, y - lift, with);
    if (row.health && row.health->wounds > 0) {
        colour paint = row.health->side == COLONY_SIDE_COLONY ? 0x8CE860 : BLOOD;
        draw_gauge(c, x, y - height - 3, row.walker ? 6 : 12, 1 - row.health->wounds / row.health->most, paint);
    }
    float delivered = row.maker && row.maker->ordered ? share_delivered(world, row.entity, row.maker) : 0;
    if (delivered > 0) {
        draw_gauge(c, x, y + 1, 12, delivered, GOLD);
    }
}

/* ---- Words ---- */

static int text_width(const char *text, int scale) {
    return ((int)strlen(text) * LETTER_WIDTH - 1) * scale;
}

static void draw_centred(canvas *c, const char *text, int top, int scale, colour paint) {
    canvas_text(c, text, (CANVAS_WIDTH - text_width(text, scale)) / 2, top, scale, paint);
}

/* Returns where the next may start. */
static int draw_figure(canvas *c, int left, const char *name, size_t number) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, " %zu  ", number);
    return canvas_text(c, digits, canvas_text(c, name, left, 3, 1, FAINT), 3, 1, LIGHT);
}

static void draw_figures(canvas *c, weft_world *world) {
    const colony_Chronicle *chronicle = colony_Chronicle_read(world);
    canvas_fill(c, 0, 0, CANVAS_WIDTH, BAR_HEIGHT, DARK, 1);
    int left = draw_figure(c, 4, "workers", colony_Worker_count(world));
    for (colony_Kind kind = COLONY_KIND_WOOD; kind <= COLONY_KIND_FOOD; kind++) {
        weft_entity_span items = {0};
        (void)colony_offers_find(world, kind, &items);
        left = draw_figure(c, left, colony_Kind_name(kind), items.count);
    }
    left = draw_figure(c, left, "jobs", colony_Job_count(world));
    left = draw_figure(c, left, "hauled", chronicle->hauled);
    left = draw_figure(c, left, "raids", chronicle->raids);
    left = draw_figure(c, left, "slain", chronicle->fallen[COLONY_SIDE_RAIDERS]);
    draw_figure(c, left, "lost", chronicle->fallen[COLONY_SIDE_COLONY]);

    char clock[24];
    unsigned seconds = chronicle->steps / COLONY_STEPS_PER_SECOND;
    (void)snprintf(clock, sizeof clock, "%u:%02u", seconds / 60, seconds % 60);
    canvas_text(c, clock, CANVAS_WIDTH - 4 - text_width(clock, 1), 3, 1, LIGHT);
    if (chronicle->steps - chronicle->news_step < NEWS_STEPS) {
        draw_centred(c, chronicle->news, BAR_HEIGHT + 6, 2, GOLD);
    }
}

static void draw_plots(canvas *c, weft_world *world, const overlay *over) {
    static const char HINTS[] = "space: pause   hold f: faster";
    const colony_Rules *rules = colony_Rules_read(world);
    int top = CANVAS_HEIGHT - BAR_HEIGHT + 3;
    canvas_fill(c, 0, CANVAS_HEIGHT - BAR_HEIGHT, CANVAS_WIDTH, BAR_HEIGHT, DARK, 1);
    canvas_text(c, HINTS, CANVAS_WIDTH - 4 - text_width(HINTS, 1), top, 1, FAINT);
    for (int i = 0, left = 4; i < (int)rules->plots.count; i++) {
        char label[48];
        (void)snprintf(label, sizeof label, "%d: %s   ", i + 1, rules->plots.items[i]);
        left = canvas_text(c, label, left, top, 1, i == over->plot ? GOLD : LIGHT);
        if (i == over->plot) {
            draw_look(c, world, &(colony_Look){.sprite = "plot"}, pixels(over->pointer.x), pixels(over->pointer.y),
                      (brush){.flashing = true});
        }
    }
}

typedef struct choice {
    const char *key;
    const char *effect;
} choice;

/* The choices end with one that is empty. */
static void draw_menu(canvas *c, const char *title, colour paint, const choice *choices) {
    canvas_fill(c, 0, 0, CANVAS_WIDTH, CANVAS_HEIGHT, DARK, 0.6F);
    draw_centred(c, title, 52, 6, paint);
    for (int top = 104; choices->key; choices++, top += 16) {
        canvas_text(c, choices->key, CANVAS_WIDTH / 2 - 24 - text_width(choices->key, 2), top, 2, GOLD);
        canvas_text(c, choices->effect, CANVAS_WIDTH / 2 - 8, top, 2, LIGHT);
    }
}

/* Every creature and building that the content defines, on parade. Only a template's root has a name. */
static void draw_cast(canvas *c, weft_world *world) {
    enum { SPACING = 20 };
    const weft_world *templates = weft_world_templates(world);
    if (!templates) {
        return;
    }
    int x = CANVAS_WIDTH / 2 + SPACING / 2;
    WEFT_EACH(colony_cast, row, templates) {
        x -= weft_entity_name(templates, row.entity) ? SPACING / 2 : 0;
    }
    canvas_fill(c, 0, 172, CANVAS_WIDTH, 28, GRASS, 1);
    WEFT_EACH(colony_cast, row, templates) {
        if (weft_entity_name(templates, row.entity)) {
            draw_look(c, world, row.look, x, 193, (brush){0});
            x += SPACING;
        }
    }
}

void draw_frame(canvas *c, weft_world *world, const overlay *over) {
    draw_ground(c, colony_Ground_read(world));
    if (colony_Screen_get(world) == COLONY_SCREEN_MENU) {
        draw_menu(c, "colony", LIGHT, (choice[]){{"enter", "new game"}, {"f9", "load"}, {0}});
        draw_cast(c, world);
    } else {
        WEFT_EACH(colony_things, row, world) {
            draw_thing(c, world, row);
        }
        draw_figures(c, world);
        draw_plots(c, world, over);
    }
    if (colony_Play_get(world) == COLONY_PLAY_PAUSED) {
        draw_menu(c, "paused", LIGHT,
                  (choice[]){
                      {"space", "go on"}, {"f5", "save"}, {"f9", "load"}, {"enter", "new game"}, {"esc", "menu"}, {0}});
    } else if (colony_Play_get(world) == COLONY_PLAY_LOST) {
        draw_menu(c, "overrun", BLOOD, (choice[]){{"enter", "new game"}, {"f9", "load"}, {"esc", "menu"}, {0}});
    }
    if (over->notice) {
        draw_centred(c, over->notice, CANVAS_HEIGHT - BAR_HEIGHT - 18, 2, LIGHT);
    }
}
