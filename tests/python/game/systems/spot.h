#ifndef SPOT_H
#define SPOT_H

#include <stdint.h>

typedef struct grid_spot {
    int16_t x, y;
} grid_spot;

#endif
