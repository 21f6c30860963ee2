#include "herd/systems/digest.h"

#include "mix.h"

/* Every region runs this on the same totals, so their copies of the census stay equal. */
static inline void herd_digest(const herd_digest_ctx *ctx) {
    herd_Census *census = ctx->res.census;
    uint32_t counted = mix(mix(census->digest, census->animals[0]), census->animals[1]);
    *census = (herd_Census){.digest = mix(mix(counted, census->ripe), census->energy)};
}
