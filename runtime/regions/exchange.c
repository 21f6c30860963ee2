#include "exchange.h"

void exchange_post(weft_regions *r, uint32_t rank, parcel_header header, const void *bytes) {
    rank_peer *peer = r->peers;
    while (peer->rank != rank) {
        peer++;
    }
    ASSERT(peer < r->peers + r->peer_count);
    char *room = weft_bytes_extend(&peer->out, sizeof header + (size_t)header.size);
    if (!room) {
        domain_lacks_memory(r);
        return;
    }
    memcpy(room, &header, sizeof header);
    memcpy(room + sizeof header, bytes, (size_t)header.size);
}

bool exchange_messages(weft_regions *r, bool *any) {
    ranks_exchange_sizes(&r->ranks, r->peers, r->peer_count);
    for (rank_peer *peer = r->peers; peer != r->peers + r->peer_count; peer++) {
        peer->in.count = 0;
        if (peer->in_size > SIZE_MAX || !weft_bytes_extend(&peer->in, (size_t)peer->in_size)) {
            domain_lacks_memory(r);
        }
    }
    bool agreed = domain_agree(r, any);
    if (agreed) {
        ranks_exchange_bytes(&r->ranks, r->peers, r->peer_count);
    }
    for (size_t i = 0; i < r->peer_count; i++) {
        r->peers[i].out.count = 0;
    }
    return agreed;
}

const char *exchange_next_parcel(const weft_bytes *message, size_t *offset, parcel_header *header) {
    if (*offset == message->count) {
        return NULL;
    }
    const char *start = message->items + *offset;
    memcpy(header, start, sizeof *header);
    *offset += sizeof *header + (size_t)header->size;
    return start + sizeof *header;
}

static region_border *border_with(region_state *region, uint32_t number) {
    region_border *border = region->borders;
    while (border->number != number) {
        border++;
    }
    ASSERT(border < region->borders + region->border_count);
    return border;
}

/* Within a rank, the two boxes only trade their memory. */
static void send_outbox(weft_regions *r, const region_state *region, region_border *border) {
    region_state *neighbour = r->by_number[border->number];
    if (neighbour) {
        weft_bytes *inbox = &border_with(neighbour, region->shown.number)->inbox;
        weft_bytes emptied = *inbox;
        *inbox = border->outbox;
        border->outbox = emptied;
    } else {
        border->inbox.count = 0;
    }
    if (!neighbour && border->outbox.count != 0) {
        parcel_header header = {region->shown.number, border->number, border->outbox.count};
        exchange_post(r, rank_of_region(r->firsts, r->ranks.count, border->number), header, border->outbox.items);
    }
    border->outbox.count = 0;
}

bool exchange_borders(weft_regions *r, bool *any) {
    FOR_EACH_REGION(region, r) {
        FOR_EACH_BORDER(border, region) {
            send_outbox(r, region, border);
        }
    }
    if (!exchange_messages(r, any)) {
        return false;
    }
    for (size_t i = 0; i < r->peer_count; i++) {
        parcel_header header;
        size_t offset = 0;
        for (const char *bytes; (bytes = exchange_next_parcel(&r->peers[i].in, &offset, &header)) != NULL;) {
            weft_bytes *inbox = &border_with(r->by_number[header.to], header.from)->inbox;
            if (!weft_bytes_append(inbox, bytes, (size_t)header.size)) {
                domain_lacks_memory(r);
            }
        }
    }
    return true;
}
