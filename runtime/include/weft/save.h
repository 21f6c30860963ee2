/* Saves that survive changes to the schema. */
#ifndef WEFT_SAVE_H
#define WEFT_SAVE_H

#include "base.h"

#endif
