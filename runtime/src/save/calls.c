/* The public calls that save and load. */
#include "../base/file.h"
#include "../snapshot/replace.h"
#include "../world/setup.h"
#include "encode.h"
#include "restore.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#define MEMORY_SOURCE "memory"

/* Changes nothing unless it reports a mistake, so that a save only reads. */
static bool may_save_or_load(const weft_world *world, const char *function, const void *argument) {
    const char *fault = NULL;
    if (world_is_running(world)) {
        fault = "the world is running: call it between updates";
    } else if (world_holds_templates(world)) {
        fault = "this world holds only templates: use the world that they belong to";
    } else if (!argument) {
        fault = "the path or buffer is NULL";
    }
    if (fault) {
        report_mistake(world_reporter(world), "%s: %s", function, fault);
    }
    return !fault;
}

/* NULL for the main app. */
static const char *subapp_name(const weft_world *world) {
    return world->app != &world->plan->apps[0] ? world->app->app->name : NULL;
}

/* ---- Saving ---- */

void weft_save_buffer_free(weft_save_buffer *buffer) {
    memory mem;
    memory_init(&mem, buffer->allocator);
    array_release(&mem, (void *)&buffer->bytes, &buffer->capacity, 1);
    *buffer = (weft_save_buffer){0};
}

static weft_status save_into(const weft_world *world, weft_save_buffer *buffer, const weft_save_options *options,
                             const char *source) {
    memory mem;
    memory_init(&mem, buffer->bytes ? buffer->allocator : world->config.allocator);
    world_settle(world);
    save_bytes out = {buffer->bytes, 0, buffer->capacity};
    save_origin origin = {world_project(world), subapp_name(world), options ? options->game_version : 0};
    bool ok = encode_state(&mem, &out, &world->state, origin);
    *buffer = (weft_save_buffer){out.items, ok ? out.count : 0, out.capacity, mem.allocator};
    return ok ? WEFT_OK : report_error(world_reporter(world), WEFT_NO_MEMORY, "%s: no memory to save", source);
}

weft_status weft_save_memory_with(const weft_world *world, weft_save_buffer *buffer, const weft_save_options *options) {
    bool allowed = may_save_or_load(world, "weft_save_memory", buffer) && world_is_flushed(world, "weft_save_memory");
    return allowed ? save_into(world, buffer, options, MEMORY_SOURCE) : WEFT_MISTAKE;
}

weft_status weft_save_file_with(const weft_world *world, const char *path, const weft_save_options *options) {
    if (!may_save_or_load(world, "weft_save_file", path) || !world_is_flushed(world, "weft_save_file")) {
        return WEFT_MISTAKE;
    }
    weft_save_buffer buffer = {0};
    weft_status status = save_into(world, &buffer, options, path);
    if (status == WEFT_OK) {
        status = file_replace(world->state.mem, world_reporter(world), path, buffer.bytes, buffer.size);
    }
    weft_save_buffer_free(&buffer);
    return status;
}

weft_status weft_save_memory(const weft_world *world, weft_save_buffer *buffer) {
    return weft_save_memory_with(world, buffer, NULL);
}

weft_status weft_save_file(const weft_world *world, const char *path) {
    return weft_save_file_with(world, path, NULL);
}

/* ---- Loading ---- */

/* An allocator with a limit. A few saved bytes can stand for a large value, so a file's length alone bounds nothing. */
typedef struct allowance {
    weft_allocator inner;
    uint64_t left;
    bool exceeded;
} allowance;

static void *allowance_allocate(void *user, size_t size, size_t align) {
    allowance *limit = user;
    limit->exceeded = limit->exceeded || size > limit->left;
    void *block = limit->exceeded ? NULL : limit->inner.allocate(limit->inner.user, size, align);
    limit->left -= block ? size : 0;
    return block;
}

static void allowance_release(void *user, void *block, size_t size, size_t align) {
    allowance *limit = user;
    limit->left += size <= UINT64_MAX - limit->left ? size : 0;
    limit->inner.release(limit->inner.user, block, size, align);
}

typedef struct loading {
    weft_world *world;
    weft_world *draft;
    const char *source;
    weft_load_options options;
    weft_archive archive;
    restorer restorer;
    struct loading *templates; /* the load of their nested save, or NULL */
    char losses[MESSAGE_SIZE];
} loading;

static weft_status report_no_memory_to_load(weft_world *world, const char *source) {
    return report_error(&world->report, WEFT_NO_MEMORY, "%s: no memory to load", source);
}

/* A sub-app that the schema no longer has may have been renamed, so any sub-app takes its saves. */
static bool is_for_app(const weft_world *world, const char *saved) {
    const weft_schema *schema = world->plan->schema;
    for (size_t i = 1; saved && i < schema->app_count; i++) {
        if (strcmp(schema->apps[i].name, saved) == 0) {
            return world->app->app == &schema->apps[i];
        }
    }
    return !saved == !subapp_name(world);
}

static weft_status load_unpack(loading *l, const unsigned char *bytes, size_t size) {
    reporter *report = &l->world->report;
    weft_status status = archive_open(&l->archive, report, l->source, bytes, size);
    if (status != WEFT_OK) {
        return status;
    }
    const char *saved_app = l->archive.subapp;
    if (!is_for_app(l->world, saved_app)) {
        return saved_app
                   ? report_error(report, WEFT_BAD_FILE, "%s: the save is of the sub-app '%s', not of this world",
                                  l->source, saved_app)
                   : report_error(report, WEFT_BAD_FILE, "%s: the save is of a main world, not of the sub-app '%s'",
                                  l->source, subapp_name(l->world));
    }
    l->restorer.matcher = matcher_for(&l->archive, l->draft->state.layout, l->world->plan->schema);
    if (!restore_state(&l->restorer)) {
        return !l->restorer.fault
                   ? WEFT_NO_MEMORY
                   : report_error(report, WEFT_BAD_FILE, "%s: the save is damaged: it breaks the rule that %s",
                                  l->source, l->restorer.fault);
    }
    if (restore_is_foreign(&l->restorer)) {
        return report_error(report, WEFT_BAD_FILE, "%s: the save is of the project '%s', and shares nothing with '%s'",
                            l->source, l->archive.project, world_project(l->world));
    }
    return !l->options.migrate || archive_index(&l->archive) ? WEFT_OK : WEFT_NO_MEMORY;
}

static weft_status load_within_limit(loading *l, const unsigned char *bytes, size_t size) {
    uint64_t most =
        l->options.max_memory != 0 ? l->options.max_memory : ((uint64_t)size + SAVE_MEMORY_BASE) * SAVE_MEMORY_RATIO;
    allowance limit = {.inner = l->draft->mem.allocator, .left = most};
    l->draft->mem.allocator = (weft_allocator){allowance_allocate, allowance_release, &limit};
    weft_status status = load_unpack(l, bytes, size);
    l->draft->mem.allocator = limit.inner;
    if (limit.exceeded) {
        return report_error(&l->world->report, WEFT_NO_MEMORY,
                            "%s: the save unpacks to more than the %" PRIu64 " bytes of max_memory", l->source, most);
    }
    return status != WEFT_NO_MEMORY ? status : report_no_memory_to_load(l->world, l->source);
}

static void load_tell_loss(void *user, const weft_loss *loss) {
    loading *l = user;
    size_t length = strlen(l->losses);
    (void)snprintf(l->losses + length, sizeof l->losses - length, "%s%s (%s)", length == 0 ? "not kept: " : ", ",
                   loss->path, weft_loss_text(loss->kind));
    if (l->options.on_loss) {
        l->options.on_loss(l->options.user, loss);
    }
}

static void load_tell_template_loss(void *user, const weft_loss *loss) {
    char path[MESSAGE_SIZE];
    (void)snprintf(path, sizeof path, "templates:%s", loss->path);
    load_tell_loss(user, &(weft_loss){loss->kind, path, loss->count});
}

/* The draft's values are loaded while the migration has them, since its changes run `add` and `remove` hooks. */
static weft_status load_migrate(loading *l) {
    if (!l->options.migrate) {
        return WEFT_OK;
    }
    world_load_values(l->draft, CAUSE_LOAD);
    l->draft->in_callback = true;
    weft_status status = l->options.migrate(l->options.user, l->draft, &l->archive);
    l->draft->in_callback = false;
    if (status == WEFT_OK && !host_queue_is_empty(&l->draft->commit)) {
        status = weft_world_flush(l->draft);
    }
    world_unload_values(l->draft, CAUSE_LOAD);
    if (status != WEFT_OK) {
        const char *cause = weft_world_error(l->draft);
        return report_error(&l->world->report, status, "%s: the migration hook returned '%s'%s%s", l->source,
                            weft_status_text(status), cause[0] != 0 ? ": " : "", cause);
    }
    return WEFT_OK;
}

static weft_status load_commit(loading *l) {
    reporter *report = &l->world->report;
    restore_report(&l->restorer, load_tell_loss, l);
    if (l->templates) {
        restore_report(&l->templates->restorer, load_tell_template_loss, l);
    }
    if (l->options.migrate && !world_attach_serial(l->draft)) {
        return report_no_memory_to_load(l->world, l->source);
    }
    weft_status status = l->templates ? load_migrate(l->templates) : WEFT_OK;
    status = status == WEFT_OK ? load_migrate(l) : status;
    if (status != WEFT_OK) {
        return status;
    }
    world_settle(l->world);
    if (!world_replace_state(l->world, &l->draft->state, NULL, CAUSE_LOAD)) {
        return report_no_memory_to_load(l->world, l->source);
    }
    world_resume(l->world);
    world_load_values(l->world, CAUSE_LOAD);
    return report_error(report, WEFT_OK, "%s", l->losses);
}

/* The templates have a draft of their own, which the main draft owns. No link in them can be dead. */
static weft_status load_templates(loading *l, loading *nested) {
    static const link_layout no_links = {0};
    weft_world *draft = world_create_templates(l->draft);
    if (!draft) {
        return report_no_memory_to_load(l->world, l->source);
    }
    l->draft->state.templates = &draft->state;
    l->templates = nested;
    *nested = (loading){l->world, draft, l->source, l->options, .archive.arena = &draft->state.fixed.memory};
    nested->options.migrate = l->options.migrate_templates;
    nested->restorer = (restorer){.archive = &nested->archive, .state = &draft->state, .links = &no_links};
    return load_within_limit(nested, l->archive.templates, l->archive.templates_size);
}

static weft_status load_bytes(weft_world *world, const char *source, const unsigned char *bytes, size_t size,
                              const weft_load_options *options) {
    weft_world *draft = world_create_bare(world->plan, world->app, &world->config);
    if (!draft) {
        return report_no_memory_to_load(world, source);
    }
    loading l = {.world = world, .draft = draft, .source = source, .archive.arena = &draft->state.fixed.memory};
    l.options = options ? *options : (weft_load_options){0};
    l.restorer = (restorer){.archive = &l.archive, .state = &draft->state, .links = &world->app->links};
    weft_status status = load_within_limit(&l, bytes, size);
    loading templates;
    if (status == WEFT_OK && l.archive.templates) {
        status = load_templates(&l, &templates);
    }
    if (status == WEFT_OK) {
        status = load_commit(&l);
    }
    weft_world_destroy(draft->main ? draft->main : draft);
    return status;
}

/* Memory grows with what the file holds, never with what it claims. Reading stops once it cannot be a save. */
static bool load_read_file(memory *mem, FILE *file, save_bytes *in) {
    while (!feof(file) && !ferror(file)) {
        if (in->count >= SAVE_HEADER_SIZE && (memcmp(in->items, SAVE_MAGIC, SAVE_MAGIC_SIZE) != 0 ||
                                              in->count > little_read(in->items + SAVE_LENGTH_AT, 8))) {
            break;
        }
        if (!ARRAY_RESERVE(mem, in, (size_t)BUFSIZ)) {
            return false;
        }
        in->count += fread(in->items + in->count, 1, in->capacity - in->count, file);
    }
    return true;
}

weft_status weft_load_file_with(weft_world *world, const char *path, const weft_load_options *options) {
    if (!may_save_or_load(world, "weft_load_file", path)) {
        return WEFT_MISTAKE;
    }
    save_bytes in = {0};
    weft_status status = WEFT_OK;
    FILE *file = file_open(&world->mem, path, "rb");
    if (file && !load_read_file(&world->mem, file, &in)) {
        status = report_no_memory_to_load(world, path);
    } else if (!file || ferror(file)) {
        status = report_error(&world->report, WEFT_IO_ERROR, "%s: cannot load: %s", path, strerror(errno));
    }
    if (file) {
        (void)fclose(file);
    }
    if (status == WEFT_OK) {
        status = load_bytes(world, path, in.items, in.count, options);
    }
    ARRAY_FREE(&world->mem, &in);
    return status;
}

weft_status weft_load_memory_with(weft_world *world, const void *bytes, size_t size, const weft_load_options *options) {
    bool allowed = may_save_or_load(world, "weft_load_memory", size != 0 ? bytes : "");
    return allowed ? load_bytes(world, MEMORY_SOURCE, bytes, size, options) : WEFT_MISTAKE;
}

weft_status weft_load_file(weft_world *world, const char *path) {
    return weft_load_file_with(world, path, NULL);
}

weft_status weft_load_memory(weft_world *world, const void *bytes, size_t size) {
    return weft_load_memory_with(world, bytes, size, NULL);
}
