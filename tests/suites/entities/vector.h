/* Types of the user's own, for the schema's externs. */
#ifndef VECTOR_H
#define VECTOR_H

typedef struct Vector {
    float x, y;
} Vector;

typedef const char *Cookie;

#endif
