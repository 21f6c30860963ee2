/* Reading, writing and printing any value by name. */
#ifndef WEFT_INSPECT_H
#define WEFT_INSPECT_H

#include "base.h"

#endif
