/* A type of the user's own, for an extern. */
#ifndef POINT_H
#define POINT_H

struct point {
    float x;
    float y;
};

#endif
