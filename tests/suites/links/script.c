#include "script.h"

script the_script;
