/* What the inspector costs a game: while nobody asks it anything, and for the slowest request of each view. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's own switch */
#include "weft/inspector.h"
#include "bench.h"
#include "harness.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

enum { PAIRS = 301, FRAMES_IN_A_ROW = 100, REPEATS = 3 };

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

/* ---- With no page open ---- */

/* Another process's turn on the core would dwarf what is measured, so it does not count. */
static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double time_frames(weft_world *world, weft_inspector *inspector) {
    double start = processor_seconds();
    for (int frame = 0; frame < FRAMES_IN_A_ROW; frame++) {
        weft_inspector_poll(inspector);
        weft_update(world, BENCH_DT);
    }
    return (processor_seconds() - start) / FRAMES_IN_A_ROW;
}

/* One world runs in turn alone and connected to a silent client. It gives percent, or else nanoseconds a frame. */
static double cost_of_attaching(trial t) {
    char folder[] = "/tmp/weft-bench-XXXXXX";
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    require(mkdtemp(folder));
    (void)snprintf(address.sun_path, sizeof address.sun_path, "%s/socket", folder);
    int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    require(bind(listener, (struct sockaddr *)&address, sizeof address) == 0 && listen(listener, 1) == 0);
    require(setenv("WEFT_INSPECTOR_SOCKET", address.sun_path, 1) == 0);
    weft_world *world = bench_world_create(&(weft_config){.threads = 1});
    require(weft_prefab_spawn_many(world, &bench_Bird_prefab, NULL, t.entities, NULL) == WEFT_OK);
    double costs[PAIRS];
    for (int pair = 0; pair < PAIRS; pair++) {
        double alone = time_frames(world, NULL);
        weft_inspector *inspector = weft_inspector_attach(world, NULL);
        require(inspector && !weft_inspector_poll(inspector));
        int client = accept(listener, NULL, NULL);
        double more = time_frames(world, inspector) - alone;
        costs[pair] = t.alternative ? more * 1e9 : more / alone * 100;
        weft_inspector_detach(inspector);
        close(client);
    }
    weft_world_destroy(world);
    require(close(listener) == 0 && unlink(address.sun_path) == 0 && rmdir(folder) == 0);
    return median(costs, PAIRS);
}

/* ---- Requests ---- */

static void shuffle(weft_entity *birds, uint32_t count) {
    for (uint32_t i = count - 1; i != 0; i--) {
        weft_entity last = birds[i];
        birds[i] = birds[mix(i) % (i + 1)];
        birds[mix(i) % (i + 1)] = last;
    }
}

/* Every bird has a name and a link, a third are hungry, and three quarters are children of the first entity. Neither
 * handles nor siblings are in the order of the rows, as after a long game. */
static weft_world *make_flock(uint32_t count) {
    weft_world *world = bench_world_create(&(weft_config){.threads = 1});
    weft_entity tree = weft_entity_create(world);
    weft_entity *birds = malloc(count * sizeof *birds);
    require(birds && weft_prefab_spawn_many(world, &bench_Bird_prefab, NULL, count, birds) == WEFT_OK);
    shuffle(birds, count);
    require(weft_entity_destroy_many(world, birds, count) == WEFT_OK);
    require(weft_prefab_spawn_many(world, &bench_Bird_prefab, NULL, count, birds) == WEFT_OK);
    for (uint32_t i = 0; i < count; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "Starling %u", (unsigned)mix(i));
        weft_entity_set_name(world, birds[i], name);
        bench_Position_set(world, birds[i], (bench_Position){(float)(mix(i) % 1000), (float)(mix(~i) % 1000)});
        bench_Follows_set(world, birds[i], (bench_Follows){i % 100 == 0 ? tree : birds[mix(i) % count]});
        require(i % 3 != 0 || bench_Hungry_set(world, birds[i], (bench_Hungry){(uint8_t)i}) == WEFT_OK);
    }
    shuffle(birds, count);
    for (uint32_t i = 0; i < count / 4 * 3; i++) {
        weft_entity_set_parent(world, birds[i], tree);
    }
    free(birds);
    return world;
}

static void take_reply(void *results, const char *bytes, size_t size) {
    static const char start[] = "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\"";
    *(size_t *)results += size > sizeof start && memcmp(bytes, start, sizeof start - 1) == 0;
}

#define REQUEST(method, ...) "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"" method "\",\"params\":" #__VA_ARGS__ "}\n"

/* Milliseconds from the line to its reply, for the slowest of some requests, which are made in turn a few times. */
static double slowest_request(trial t, const char *const *requests, size_t count) {
    weft_world *world = make_flock(t.entities);
    size_t results = 0;
    weft_inspector *inspector =
        weft_inspector_attach(world, &(weft_inspector_options){.send = take_reply, .user = &results});
    double(*times)[REPEATS] = malloc(count * sizeof *times);
    require(inspector && times);
    for (size_t n = 0; n < count * REPEATS; n++) {
        weft_update(world, BENCH_DT);
        double start = seconds_now();
        weft_inspector_feed(inspector, requests[n % count], strlen(requests[n % count]));
        weft_inspector_poll(inspector);
        times[n % count][n / count] = (seconds_now() - start) * 1e3;
        require(results == n + 1);
    }
    double slowest = 0;
    for (size_t i = 0; i < count; i++) {
        slowest = fmax(slowest, median(times[i], REPEATS));
    }
    free(times);
    weft_world_destroy(world);
    return slowest;
}

/* clang-format off */
static double slowest_list(trial t) {
    static const char *const requests[] = {
        REQUEST("entities.list", {"offset": 999000, "limit": 1000}),
        REQUEST("entities.list", {"parent": null, "offset": 240000}),
        REQUEST("entities.list", {"parent": "1v1", "offset": 740000}),
        REQUEST("entities.list", {"with": ["Bird"], "without": ["Hungry"], "offset": 600000}),
        REQUEST("entities.list", {"query": "hungry", "offset": 300000}),
        REQUEST("entities.list", {"search": "ling 12"}),
        REQUEST("entities.list", {"search": "1234"}),
        REQUEST("entities.list", {"search": "no such bird"}),
        REQUEST("entities.list", {"parent": "1v1", "search": "12"}),
    };
    return slowest_request(t, requests, sizeof requests / sizeof *requests);
}

static double slowest_map(trial t) {
    static const char *const requests[] = {
        REQUEST("map.get", {"x": "Position.x", "y": "Position.y"}),
        REQUEST("map.get", {"x": "Position.x", "y": "Position.y", "color": "Hungry.level", "limit": 50000}),
        REQUEST("map.get", {"x": "Position.x", "y": "Position.y", "color": "Velocity.x", "box": [0, 0, 500, 500]}),
        REQUEST("map.get", {"x": "Position.x", "y": "Position.y", "search": "ling 1"}),
    };
    return slowest_request(t, requests, sizeof requests / sizeof *requests);
}

static double slowest_other(trial t) {
    static const char *const requests[] = {
        REQUEST("entity.links", {"entity": "1v1", "limit": 1000}),
        REQUEST("entity.get", {"entity": "500v2"}),
        REQUEST("value.set", {"entity": "500v2", "path": "Position.x", "value": 1}),
        REQUEST("entity.spawn", {"prefab": "Bird"}),
        REQUEST("edit.undo", {}),
        REQUEST("edit.redo", {}),
        REQUEST("why.watch", {"entity": "500v2", "path": "Position.x"}),
        REQUEST("why.get", {"id": 1}),
        REQUEST("status", {}),
        REQUEST("schema.get", {}),
        REQUEST("resources.list", {}),
        REQUEST("events.recent", {}),
        REQUEST("systems.list", {}),
    };
    return slowest_request(t, requests, sizeof requests / sizeof *requests);
}
/* clang-format on */

const workload workloads[] = {
    {.name = "attached", .measure = cost_of_attaching},
    {.name = "list", .measure = slowest_list},
    {.name = "map", .measure = slowest_map},
    {.name = "other", .measure = slowest_other},
    {0},
};
