/* A type that the schema knows only by name. */
#ifndef HANDLE_H
#define HANDLE_H

typedef struct Handle {
    int descriptor;
} Handle;

#endif
