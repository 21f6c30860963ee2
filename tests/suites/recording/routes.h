/* Every way in which a host can change a world. Each needs the hero and the friend alive, and ignores failures. */
#ifndef RECORDING_ROUTES_H
#define RECORDING_ROUTES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct route {
    const char *name;
    void (*take)(void);
    bool costs_a_save; /* it has no description, so the frame holds the whole state */
} route;

enum { ROUTE_COUNT = 41 };

extern const route routes[ROUTE_COUNT];

#endif
