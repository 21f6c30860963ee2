/* Parses a document's text with Jansson, and explains its syntax errors. */
#ifndef WEFT_SCENE_PARSE_H
#define WEFT_SCENE_PARSE_H

#include "document.h"

/* Sets the document's `root`. A refused allocation gives WEFT_NO_MEMORY, never a wrong tree or a syntax error. */
INTERNAL bool parse_text(document *doc);

#endif
