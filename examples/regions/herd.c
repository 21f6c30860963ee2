#include "herd.h"
#include "herd/systems/cells.h"
#include "mix.h"
#include "model.h"

#include <math.h>

static uint32_t herd_side(uint32_t animals) {
    uint32_t side = 2;
    while (side * side < 2 * animals) {
        side++;
    }
    return side;
}

/* A region has the cells whose corners lie in its box. */
static bool sow(const weft_region *region, uint32_t side) {
    herd_Plot plot = {.x = (uint32_t)ceil(region->lower[0]), .y = (uint32_t)ceil(region->lower[1]), .world_side = side};
    plot.width = (uint32_t)ceil(region->upper[0]) - plot.x;
    *herd_Plot_resource(region->world) = plot;
    herd_Meadow *meadow = herd_Meadow_resource(region->world);
    bool ok = true;
    for (uint32_t y = plot.y; y < region->upper[1]; y++) {
        for (uint32_t x = plot.x; ok && x < plot.x + plot.width; x++) {
            herd_Cell cell = {{HERD_NOBODY, HERD_NOBODY}, (uint8_t)(mix(y * side + x, 0) % HERD_REGROWTH)};
            ok = herd_Cell_list_push(weft_world_heap(region->world), &meadow->cells, cell) == WEFT_OK;
        }
    }
    return ok;
}

static bool populate_herd(const weft_regions *regions, uint32_t animals) {
    uint32_t side = herd_side(animals);
    bool ok = true;
    for (size_t i = 0; ok && i < weft_regions_count(regions); i++) {
        ok = sow(weft_regions_at(regions, i), side);
    }
    for (uint32_t i = 0; ok && i < animals; i++) {
        herd_Animal animal = {
            .identity = {i, i % 4 == 0 ? HERD_KIND_PREDATOR : HERD_KIND_PREY},
            .place = {(uint16_t)(mix(i, 1) % side), (uint16_t)(mix(i, 2) % side)},
            .energy = {(int16_t)(4 + mix(i, 3) % 16)},
        };
        const weft_region *region = weft_regions_find(regions, animal.place.x, animal.place.y, 0);
        ok = !region || !weft_entity_is_null(herd_Animal_spawn(region->world, &animal));
    }
    return ok;
}

/* Every region has the same census, so one of them counts it. */
static uint64_t herd_checksum(const weft_region *region) {
    uint64_t sum = region->number == 0 ? herd_Census_read(region->world)->digest : 0;
    WEFT_EACH(herd_animals, animal, region->world) {
        uint32_t who = mix(animal.identity->number, animal.identity->kind);
        sum +=
            mix(mix(who, cell_in_world(*animal.place, herd_Plot_read(region->world))), (uint32_t)animal.energy->value);
    }
    return sum;
}

const model herd_model = {"herd", &herd_schema, herd_side, 1, populate_herd, herd_checksum};
