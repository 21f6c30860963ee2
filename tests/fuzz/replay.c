/* Gives a fuzz target the files that the command line names, with any compiler and no libFuzzer. */
#include "target.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* The block is no longer than the file, so that a sanitizer sees a read past its end. */
static bool replay(FILE *file) {
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    size_t size = (size_t)length;
    uint8_t *data = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc(size != 0 ? size : 1) : NULL;
    bool read = data && fread(data, 1, size, file) == size;
    if (read) {
        LLVMFuzzerTestOneInput(data, size);
    }
    free(data);
    return read;
}

int main(int count, char **paths) {
    if (count < 2) {
        (void)fprintf(stderr, "usage: %s INPUT...\n", paths[0]);
        return EXIT_FAILURE;
    }
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        if (!file || !replay(file) || fclose(file) != 0) {
            perror(paths[i]);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
