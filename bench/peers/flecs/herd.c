/* The herd in Flecs. Its animals are entities with a tag for their kind, and its grid is the plain file's. Deaths are
 * deferred, and each step's births are made in bulk. */
#define main plain_main
#include "../plain/herd.c"
#undef main

#include <flecs.h>

typedef struct Animal {
    uint32_t id;
} Animal;

typedef struct Place {
    uint32_t packed;
} Place;

typedef struct Energy {
    int32_t value;
} Energy;

static field meadow;
static kind newborn[2];
static uint32_t step;
static uint32_t energy_of_all;

static void wander(ecs_iter_t *it) {
    uint32_t which = ecs_field_is_set(it, 3);
    kind animals = {.id = ecs_field_w_size(it, sizeof(Animal), 0),
                    .place = ecs_field_w_size(it, sizeof(Place), 1),
                    .count = it->count};
    wander_and_claim(animals, meadow.first[which], meadow.side, 2 * step + 4 + which);
}

static void add_animal(kind *to, uint32_t id, uint32_t place, int32_t energy) {
    reserve(to, to->count + 1);
    to->id[to->count] = id;
    to->place[to->count] = place;
    to->energy[to->count++] = energy;
}

/* As in the plain file, the visits to cells have a loop of their own, which leaves twice the energy, plus 1 if fed. */
static inline void feed_kind(ecs_iter_t *it, int which) {
    const Animal *restrict animal = ecs_field(it, Animal, 0);
    const Place *restrict place = ecs_field(it, Place, 1);
    Energy *restrict energy = ecs_field(it, Energy, 2);
    field f = meadow;
    int count = it->count;
    for (int i = 0; i < count; i++) {
        uint32_t cell = cell_of(place[i].packed, f.side);
        int32_t first = f.first[which][cell] == animal[i].id;
        int32_t met = first & (f.first[!which][cell] != NOBODY);
        int32_t fed = which == PREY ? first & (f.wait[cell] == 0) : met;
        int32_t left = energy[i].value - 1 + fed * (which == PREY ? GRASS_GAIN : PREY_GAIN);
        energy[i].value = (which == PREY ? met - 1 : -1) & (2 * left + fed);
    }
    for (int i = 0; i < count; i++) {
        int32_t left = energy[i].value >> 1;
        int32_t gift = left >> 1 & -(energy[i].value & (left >= BREEDING));
        energy[i].value = left - gift;
        energy_of_all += (uint32_t)left;
        if (gift != 0) {
            uint32_t id = (step + 1) * f.side * f.side + cell_of(place[i].packed, f.side);
            add_animal(&newborn[which], id, place[i].packed, gift);
        } else if (left == 0) {
            ecs_delete(it->world, it->entities[i]);
        }
    }
}

static void feed(ecs_iter_t *it) {
    if (ecs_field_is_set(it, 3)) {
        feed_kind(it, PREDATOR);
    } else {
        feed_kind(it, PREY);
    }
}

static void give_birth(ecs_world_t *world, const ecs_id_t components[3], const ecs_id_t tags[2]) {
    for (int k = 0; k < 2; k++) {
        if (newborn[k].count != 0) {
            ecs_bulk_init(world, &(ecs_bulk_desc_t){
                                     .count = (int32_t)newborn[k].count,
                                     .ids = {components[0], components[1], components[2], tags[k]},
                                     .data = (void *[]){newborn[k].id, newborn[k].place, newborn[k].energy, NULL},
                                 });
        }
        newborn[k].count = 0;
    }
}

int main(int argc, char **argv) {
    uint32_t count = argc > 1 ? atoi(argv[1]) : 2000;
    uint32_t steps = argc > 2 ? atoi(argv[2]) : 50;
    if (count < 1 || count > 100000000 || steps < 1) {
        return 2;
    }
    uint32_t side = 2;
    while (side * side < 2 * count) {
        side++;
    }
    size_t cells = side * side;
    meadow = (field){side, {resize(NULL, 4 * cells), resize(NULL, 4 * cells)}, resize(NULL, cells)};
    for (uint32_t c = 0; c < cells; c++) {
        meadow.wait[c] = mix(c, 0) % REGROWTH;
        meadow.first[PREY][c] = meadow.first[PREDATOR][c] = NOBODY;
    }

    ecs_world_t *world = ecs_init();
    ECS_COMPONENT(world, Animal);
    ECS_COMPONENT(world, Place);
    ECS_COMPONENT(world, Energy);
    ECS_TAG(world, Prey);
    ECS_TAG(world, Predator);
    ECS_SYSTEM(world, wander, EcsOnUpdate, [in] Animal, Place, [none] Energy, ?Predator);
    ECS_SYSTEM(world, feed, EcsOnUpdate, [in] Animal, [in] Place, Energy, ?Predator);
    const ecs_id_t components[] = {ecs_id(Animal), ecs_id(Place), ecs_id(Energy)};
    const ecs_id_t tags[] = {Prey, Predator};
    for (uint32_t i = 0; i < count; i++) {
        add_animal(&newborn[i % 4 == 0], i, mix(i, 2) % side << 16 | mix(i, 1) % side, 4 + mix(i, 3) % 16);
    }
    give_birth(world, components, tags);

    uint64_t turns = 0;
    uint32_t census = 0;
    clock_t began = clock();
    for (step = 0; step < steps; step++) {
        turns += ecs_count(world, Animal);
        energy_of_all = 0;
        ecs_progress(world, 1);
        give_birth(world, components, tags);
        uint32_t ripe = regrow(meadow.wait, meadow.first[PREY], meadow.first[PREDATOR], cells);
        census = mix(mix(census, ecs_count_id(world, Prey)), ecs_count_id(world, Predator));
        census = mix(mix(census, ripe), energy_of_all);
    }
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;

    uint64_t checksum = census;
    for (ecs_iter_t it = ecs_each(world, Animal); ecs_each_next(&it);) {
        for (int i = 0; i < it.count; i++) {
            ecs_entity_t e = it.entities[i];
            uint32_t who = mix(ecs_field(&it, Animal, 0)[i].id, ecs_has_id(world, e, Predator));
            checksum +=
                mix(mix(who, cell_of(ecs_get(world, e, Place)->packed, side)), ecs_get(world, e, Energy)->value);
        }
    }
    printf("%.2f %" PRIu64 "\n", seconds * 1e9 / (double)turns, checksum);
    return ecs_fini(world);
}
