#ifndef FIXTURE_H
#define FIXTURE_H

#include "model.h"
#include "support/mistakes.h"
#include "support/test.h"

#define assert_contains(text, words) ck_assert_msg(strstr(text, words), "it says \"%s\"", text)

static inline weft_regions *create(weft_regions_config config) {
    char error[256];
    weft_regions *regions = weft_regions_create(&game_schema, &config, error, sizeof error);
    ck_assert_msg(regions, "%s", error);
    return regions;
}

static inline weft_regions *create_populated(weft_regions_config config, uint32_t count) {
    weft_regions *regions = create(config);
    model_populate(regions, config.periodic[0], count, false);
    return regions;
}

static inline void step(weft_regions *regions, int count) {
    for (int i = 0; i < count; i++) {
        ck_assert_msg(weft_regions_step(regions) == WEFT_OK, "%s", weft_regions_error(regions));
    }
}

#endif
