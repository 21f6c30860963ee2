/* Each line of the input names some files. They are loaded into a new world, and the first error or "ok" is printed. */
#include "game.h"
#include "weft/scene.h"

#include <stdio.h>

int main(int count, char **arguments) {
    FILE *list = count == 2 ? fopen(arguments[1], "r") : NULL;
    if (!list) {
        return 1;
    }
    char line[256];
    while (fgets(line, sizeof line, list)) {
        weft_world *world = game_world_create(&(weft_config){.threads = 1});
        weft_status status = WEFT_OK;
        for (const char *path = strtok(line, " \n"); path && status == WEFT_OK; path = strtok(NULL, " \n")) {
            status = weft_scene_load(world, weft_scene_file(path), NULL);
        }
        for (const char *c = status == WEFT_OK ? "ok" : weft_world_error(world); *c != 0; c++) {
            putchar(*c == '\n' || *c == '\r' ? ' ' : *c);
        }
        putchar('\n');
        weft_world_destroy(world);
    }
    return fclose(list);
}
