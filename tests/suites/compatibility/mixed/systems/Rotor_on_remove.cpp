#include "mixed/systems/Rotor_on_remove.h"

static inline void mixed_Rotor_on_remove(const mixed_Rotor_on_remove_ctx *, weft_entity, const mixed_Rotor *value) {
    delete value->trail;
}
