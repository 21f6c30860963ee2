/* Carrying bytes from region to region. All that one rank has for another goes in one message, as a series of parcels.
 * A region cannot tell whether its neighbour is on the same rank. */
#ifndef WEFT_REGIONS_EXCHANGE_H
#define WEFT_REGIONS_EXCHANGE_H

#include "domain.h"

/* Its `size` bytes follow it. */
typedef struct parcel_header {
    uint32_t from;
    uint32_t to;
    uint64_t size;
} parcel_header;

/* Adds a parcel to the message for one of the peers. */
INTERNAL void exchange_post(weft_regions *r, uint32_t rank, parcel_header header, const void *bytes);
/* Sends the peers' messages, and gets theirs. It includes a domain_agree, and returns what that does. */
INTERNAL bool exchange_messages(weft_regions *r, bool *any);
/* Reads the parcel at `*offset` in a message, and moves on. Returns its bytes, or NULL at the end. */
INTERNAL const char *exchange_next_parcel(const weft_bytes *message, size_t *offset, parcel_header *header);

/* Empties every outbox into the inbox on the other side of its border. It includes a domain_agree, too. */
INTERNAL bool exchange_borders(weft_regions *r, bool *any);

#endif
