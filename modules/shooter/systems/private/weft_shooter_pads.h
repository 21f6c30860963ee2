/* Reading a player's controls. */
#ifndef WEFT_SHOOTER_PADS_H
#define WEFT_SHOOTER_PADS_H

#include "weft_math_plane.h"
#include "weft_shooter/TwinStick.h"
#include "weft_shooter/constants.h"

/* A pad that does not exist is at rest. */
static inline weft_shooter_Pad weft_shooter_pad_of(const weft_shooter_TwinStick *input, uint8_t number) {
    return number < WEFT_SHOOTER_PADS ? input->pads[number] : weft_shooter_Pad_default();
}

/* How hard a pad pulls the trigger, from 0 to 1. */
static inline float weft_shooter_pull_of(const weft_shooter_TwinStick *input, weft_shooter_Pad pad) {
    bool stick_fires = input->aim_fires && !pad.aims_at_point && weft_vec2_length(pad.aim) > input->dead_zone;
    return stick_fires ? 1 : weft_clamp(pad.fire, 0, 1);
}

#endif
