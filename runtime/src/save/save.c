/* Saves that survive changes to the schema. */
#include "weft/save.h"
