/* A figure is a string of points, each an x digit and a y digit. A space lifts the pen. */
#include "strokes.h"

#include <ctype.h>

/* On a grid from 0 to 8, facing +x. */
static const char *const SHAPES[] = {
    [ARENA_SHAPE_BOX] = "0080880800",
    [ARENA_SHAPE_GATE] = "020020 608082 868868 280806",
    [ARENA_SHAPE_PORTAL] = "846848 482806 062040 408284 5445344354",
    [ARENA_SHAPE_SHIP] = "8417341184",
    [ARENA_SHAPE_DRONE] = "8448044084",
    [ARENA_SHAPE_BULLET] = "0484",
    [ARENA_SHAPE_BOLT] = "8448044084 2464",
    [ARENA_SHAPE_SPARK] = "0484",
    [ARENA_SHAPE_DRIFTER] = "448487 444818 440401 444070 8744 1844 0144 7044",
    [ARENA_SHAPE_CHASER] = "8437043184 456443",
    [ARENA_SHAPE_SPLITTER] = "1171771711 8448044084 5445344354",
    [ARENA_SHAPE_DART] = "8407240184",
    [ARENA_SHAPE_SNIPER] = "64471705031141 4164 3484",
    [ARENA_SHAPE_NOVA] = "1474 4147 2266 2662",
    [ARENA_SHAPE_REPAIR] = "32525363655556363525233332",
    [ARENA_SHAPE_OVERDRIVE] = "244664 224462",
};

/* On a grid 4 wide and 6 tall. */
static const char *const GLYPHS[128] = {
    ['A'] = "0004264440 0242",
    ['B'] = "00063645443303 3342413000",
    ['C'] = "461605011040",
    ['D'] = "00063645413000",
    ['E'] = "46060040 0333",
    ['F'] = "460600 0333",
    ['G'] = "4616050110404323",
    ['H'] = "0006 4046 0343",
    ['I'] = "1636 2620 1030",
    ['J'] = "4641301001",
    ['K'] = "0006 46131340 0313",
    ['L'] = "060040",
    ['M'] = "0006234640",
    ['N'] = "00064046",
    ['O'] = "100105163645413010",
    ['P'] = "00063645443303",
    ['Q'] = "100105163645413010 2240",
    ['R'] = "00063645443303 2340",
    ['S'] = "46160504133342413000",
    ['T'] = "0646 2620",
    ['U'] = "060110304146",
    ['V'] = "062046",
    ['W'] = "0600234046",
    ['X'] = "0046 0640",
    ['Y'] = "062346 2320",
    ['Z'] = "06460040",
    ['0'] = "100105163645413010 1234",
    ['1'] = "152620 1030",
    ['2'] = "0516364544010040",
    ['3'] = "063645443313 3342413000",
    ['4'] = "30360242",
    ['5'] = "4606043443413000",
    ['6'] = "36160501103041423303",
    ['7'] = "064610",
    ['8'] = "13040516364544331302011030414233",
    ['9'] = "10304145361605041343",
    ['-'] = "1333",
    ['/'] = "1036",
    [':'] = "2121 2424",
    ['.'] = "2020",
};

/* `pose` takes the grid, less `middle`, to the world. */
static void draw_figure(pen *p, const char *figure, float middle, weft_transform_Pose2D pose, ink colour) {
    weft_math_Vec2 last = {0, 0};
    bool down = false;
    while (figure && *figure) {
        if (*figure == ' ') {
            down = false;
            figure++;
            continue;
        }
        weft_math_Vec2 point = weft_vec2((float)(figure[0] - '0') - middle, (float)(figure[1] - '0') - middle);
        point = weft_vec2_add(pose.position, weft_vec2_rotate(weft_vec2_mul(point, pose.scale), pose.rotation));
        if (down) {
            pen_line(p, last, point, colour);
        }
        last = point;
        down = true;
        figure += 2;
    }
}

static void draw_ring(pen *p, weft_math_Vec2 centre, float radius, ink colour) {
    int sides = radius < 1 ? 10 : radius < 3 ? 20 : 48;
    for (int i = 0; i < sides; i++) {
        weft_math_Vec2 from = weft_vec2_from_angle(360 * (float)i / (float)sides);
        weft_math_Vec2 to = weft_vec2_from_angle(360 * (float)(i + 1) / (float)sides);
        pen_line(p, weft_vec2_add_scaled(centre, from, radius), weft_vec2_add_scaled(centre, to, radius), colour);
    }
}

void draw_shape(pen *p, arena_Shape shape, weft_transform_Pose2D pose, ink colour) {
    bool item = shape == ARENA_SHAPE_NOVA || shape == ARENA_SHAPE_REPAIR || shape == ARENA_SHAPE_OVERDRIVE;
    if (shape == ARENA_SHAPE_RING || item) {
        ink faint = {colour.colour, colour.glow * (item ? 0.45F : 0.7F), colour.width};
        draw_ring(p, pose.position, pose.scale.x * (item ? 1.15F : 1), faint);
    }
    if ((size_t)shape < sizeof SHAPES / sizeof SHAPES[0]) {
        pose.scale = weft_vec2_scale(pose.scale, 0.25F);
        draw_figure(p, SHAPES[shape], 4, pose, colour);
    }
}

void draw_text(pen *p, const char *text, weft_math_Vec2 place, float height, alignment align, ink colour) {
    float unit = height / 6;
    float advance = 6.2F * unit;
    float width = (float)strlen(text) * advance - 2.2F * unit;
    weft_transform_Pose2D pose = {weft_vec2(place.x - 0.5F * (float)align * width, place.y), 0, {unit, unit}};
    for (; *text; text++) {
        draw_figure(p, GLYPHS[toupper((unsigned char)*text) & 127], 0, pose, colour);
        pose.position.x += advance;
    }
}
