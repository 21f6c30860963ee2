#include "canvas.h"

#include <ctype.h>

/* The letters that sprites are drawn in. Any other is clear. */
static const colour PALETTE[128] = {
    ['k'] = 0x1A1C2C, ['w'] = 0xF4F4F4, ['e'] = 0xA0AABC, ['E'] = 0x626C84, ['s'] = 0xF2C094,
    ['l'] = 0xD2A262, ['b'] = 0x96623A, ['B'] = 0x5A3A26, ['h'] = 0x6CC050, ['g'] = 0x348248,
    ['G'] = 0x1F5240, ['r'] = 0xD83C3C, ['R'] = 0x8C2634, ['o'] = 0xF77622, ['y'] = 0xFEE761,
};

/* Three pixels by five: an octal digit for each row, from the top. */
static const uint16_t GLYPHS[128] = {
    ['A'] = 025755, ['B'] = 065656, ['C'] = 074447, ['D'] = 065556, ['E'] = 074647, ['F'] = 074644, ['G'] = 074557,
    ['H'] = 055755, ['I'] = 072227, ['J'] = 011152, ['K'] = 055655, ['L'] = 044447, ['M'] = 057755, ['N'] = 075555,
    ['O'] = 075557, ['P'] = 065644, ['Q'] = 025563, ['R'] = 065655, ['S'] = 034216, ['T'] = 072222, ['U'] = 055557,
    ['V'] = 055552, ['W'] = 055775, ['X'] = 055255, ['Y'] = 055222, ['Z'] = 071247, ['0'] = 075557, ['1'] = 026227,
    ['2'] = 061247, ['3'] = 061216, ['4'] = 055711, ['5'] = 074616, ['6'] = 034757, ['7'] = 071222, ['8'] = 075757,
    ['9'] = 075716, ['-'] = 000700, ['.'] = 000002, [','] = 000024, [':'] = 002020, ['!'] = 022202, ['/'] = 011244,
};

colour colour_mix(colour from, colour to, float share) {
    colour mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        float channel = weft_lerp((float)(from >> shift & 0xFF), (float)(to >> shift & 0xFF), weft_clamp(share, 0, 1));
        mixed |= (colour)channel << shift;
    }
    return mixed;
}

void canvas_fill(canvas *c, int left, int top, int width, int height, colour paint, float opacity) {
    for (int y = top < 0 ? 0 : top; y < top + height && y < CANVAS_HEIGHT; y++) {
        for (int x = left < 0 ? 0 : left; x < left + width && x < CANVAS_WIDTH; x++) {
            c->pixels[y][x] = opacity >= 1 ? paint : colour_mix(c->pixels[y][x], paint, opacity);
        }
    }
}

void canvas_sprite(canvas *c, const colony_Sprite *sprite, int x, int y, brush with) {
    int height = (int)sprite->rows.count;
    for (int row = 0; row < height; row++) {
        weft_string letters = sprite->rows.items[row];
        int width = (int)letters.length;
        for (int column = 0; column < width; column++) {
            char letter = letters.text[with.mirrored ? width - 1 - column : column];
            colour paint = letter == '*' ? with.coat : PALETTE[letter & 127];
            if (paint != 0) {
                canvas_fill(c, x - width / 2 + column, y - height + row, 1, 1, with.flashing ? PALETTE['w'] : paint,
                            1 - with.transparency);
            }
        }
    }
}

static void paint_glyph(canvas *c, uint16_t glyph, int left, int top, int scale, colour paint) {
    for (int i = 0; i < 15; i++) {
        if (glyph >> (14 - i) & 1) {
            canvas_fill(c, left + i % 3 * scale, top + i / 3 * scale, scale, scale, paint, 1);
        }
    }
}

int canvas_text(canvas *c, const char *text, int left, int top, int scale, colour paint) {
    for (; *text; text++, left += LETTER_WIDTH * scale) {
        uint16_t glyph = GLYPHS[toupper((unsigned char)*text) & 127];
        paint_glyph(c, glyph, left, top + (scale + 1) / 2, scale, PALETTE['k']);
        paint_glyph(c, glyph, left, top, scale, paint);
    }
    return left;
}
