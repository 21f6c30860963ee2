/* What a fuzz target defines. libFuzzer calls it, and so does replay.c. */
#ifndef FUZZ_TARGET_H
#define FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

/* Aborts if the input shows a fault, and otherwise returns zero. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
