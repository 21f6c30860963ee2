/* Turns a file or bytes, in the encodings that editors save, into a parsed document. */
#ifndef WEFT_SCENE_SOURCE_H
#define WEFT_SCENE_SOURCE_H

#include "document.h"

/* Reads and parses. Whatever the result, document_close must follow. */
INTERNAL bool document_open(document *doc, const weft_world *world, weft_scene_source source);
INTERNAL void document_close(document *doc);

#endif
