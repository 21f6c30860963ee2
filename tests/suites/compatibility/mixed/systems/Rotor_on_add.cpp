#include "mixed/systems/Rotor_on_add.h"

static inline void mixed_Rotor_on_add(const mixed_Rotor_on_add_ctx *, weft_entity, mixed_Rotor *value) {
    value->trail = new std::vector<int>;
    value->word = "rotor";
}
