/* Reading, writing and printing any value by name. */
#include "weft/inspect.h"
