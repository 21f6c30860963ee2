#include "game/systems/Note_apply.h"

static inline weft_status game_Note_apply(weft_world *world, const game_Note *command) {
    return weft_string_append(weft_world_heap(world), &game_Log_resource(world)->text, command->text.text);
}
