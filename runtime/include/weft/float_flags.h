/* Not a header to include. Preprocessed alone, it prints the flags with which this compiler rounds each float operation
 * on its own, so that every build computes the same world. Make, CMake and pkg-config all get them from here.
 *
 *     cc -E -P weft/float_flags.h
 */
#define WEFT_MACROS_ONLY
#include "compiler.h"

WEFT_FLOAT_FLAGS
