/* An image is a flat copy of a value, which owns nothing and so can lie in a buffer. A part without growable strings
 * or lists is its own bytes. A growable one is its count and then the images of its items. */
#ifndef WEFT_RECORD_IMAGE_H
#define WEFT_RECORD_IMAGE_H

#include "bytes.h"

INTERNAL void image_append(weft_bytes *w, const weft_type *type, const void *value);
/* Whether a value still has the image at `*image`, which moves past it either way. Padding counts too. */
INTERNAL bool image_matches(const unsigned char **image, const weft_type *type, const void *value);

#endif
