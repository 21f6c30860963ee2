/* The game's shapes and its font, both made of straight strokes. */
#ifndef ARENA_STROKES_H
#define ARENA_STROKES_H

#include "pen.h"

/* Where a text lies against the place that it is given. */
typedef enum alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

void draw_shape(pen *p, arena_Shape shape, weft_transform_Pose2D pose, ink colour);

/* Letters of either case, digits and a little punctuation, `height` metres tall, on the baseline through `place`. */
void draw_text(pen *p, const char *text, weft_math_Vec2 place, float height, alignment align, ink colour);

#endif
