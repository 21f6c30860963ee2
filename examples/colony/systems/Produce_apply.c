#include "colony/systems/Produce_apply.h"

#include "places.h"

static inline weft_status colony_Produce_apply(weft_world *world, const colony_Produce *command) {
    weft_entity made = weft_template_spawn(world, command->what.text);
    if (weft_entity_is_null(made)) {
        return WEFT_NO_MEMORY; /* the name was checked when the content was loaded */
    }
    weft_math_Vec2 at = somewhere_near(&colony_Dice_resource(world)->generator, command->at, command->scatter);
    weft_component_value parts[] = {colony_Position_value(&(colony_Position){at}),
                                    colony_Belongs_value(&(colony_Belongs){command->owner})};
    return weft_entity_set_components(world, made, parts, 2);
}
