/* The methods that swap the bodies of a running game.
 *
 * A build for `weft dev` has its generated code and its bodies in a shared library. A descriptor's address is its
 * identity, so the descriptors of the first library stay, and a swap points their functions into a later build of it.
 * The dynamic linker binds that build's own uses of descriptors, and of any other global data, to the first ones too.
 *
 * No library is ever unloaded, since a task, a queued call or a value may still point into it. */
#include "inspector.h"
#include "methods.h"

#include "weft/contract.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

/* Some members of a descriptor, and the values that they are to get. */
typedef struct rebinding {
    void *members;
    const void *values;
    size_t size;
} rebinding;

/* A swap finds all of its rebindings before it makes any, and so fails whole. */
typedef struct code_swap {
    request *request;
    void *library;
    weft_bytes rebindings;
} code_swap;

/* The offset and the size of the members from `first` to `last`. */
#define MEMBERS(type, first, last)                                                                                     \
    offsetof(type, first), offsetof(type, last) + sizeof((type *)0)->last - offsetof(type, first)

/* ---- Finding each descriptor's successor ---- */

static bool make_writable(void *start, size_t size) {
    size_t into_page = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
    return mprotect((char *)start - into_page, into_page + size, PROT_READ | PROT_WRITE) == 0;
}

/* Returns the descriptor of the same name in the new library. NULL for none, and after a failure. */
static const void *plan_rebinding(code_swap *swap, const void *descriptor, size_t offset, size_t size) {
    request *r = swap->request;
    Dl_info found = {0};
    if (!descriptor || r->failed) {
        return NULL;
    }
    if (!dladdr(descriptor, &found) || found.dli_saddr != descriptor) {
        return request_refuse(r, WEFT_NOT_FOUND, "the game's bodies are not in a library that exports their tables");
    }
    const char *successor = dlsym(swap->library, found.dli_sname);
    if (!successor) {
        return request_refuse(r, WEFT_NOT_FOUND, "the library lacks %.200s, so it is of another schema",
                              found.dli_sname);
    }
    rebinding planned = {(char *)descriptor + offset, successor + offset, size};
    if (!make_writable(planned.members, size) || !weft_bytes_append(&swap->rebindings, &planned, sizeof planned)) {
        return request_refuse(r, WEFT_NO_MEMORY, "no memory to change %.200s", found.dli_sname);
    }
    return successor;
}

/* This tells apart the schemas whose bodies would read past their contexts. The client must rule out the others. */
static bool has_same_context(const weft_body *a, const weft_body *b) {
    bool same = a->context_size == b->context_size && a->access_count == b->access_count;
    for (size_t i = 0; same && i < a->access_count; i++) {
        same = a->access[i].kind == b->access[i].kind && a->access[i].offset == b->access[i].offset;
    }
    return same;
}

static void plan_body(code_swap *swap, const weft_body *body) {
    const weft_body *successor = plan_rebinding(swap, body, MEMBERS(weft_body, run, hook));
    if (successor && !has_same_context(body, successor)) {
        request_refuse(swap->request, WEFT_BAD_VALUE, "the library's '%s' has other access, so it is of another schema",
                       body->label.name);
    }
    for (size_t i = 0; successor && i < body->access_count; i++) {
        if (body->access[i].kind == WEFT_ACCESS_COMPUTED) {
            plan_rebinding(swap, body->access[i].target, MEMBERS(weft_computation, compute, compute));
        }
    }
}

static void plan_module(code_swap *swap, const weft_module *module) {
    plan_rebinding(swap, module, MEMBERS(weft_module, build, destroy));
    for (size_t i = 0; i < module->command_count; i++) {
        plan_rebinding(swap, module->commands[i], MEMBERS(weft_custom_command, entry, entry));
    }
    for (size_t i = 0; i < module->component_count; i++) {
        const weft_body *const *hooks = module->components[i]->hooks;
        for (size_t kind = 0; hooks && kind < WEFT_HOOK_COUNT; kind++) {
            plan_body(swap, hooks[kind]);
        }
    }
    for (size_t i = 0; i < module->resource_count; i++) {
        const weft_resource *resource = module->resources[i];
        plan_body(swap, resource->on_insert);
        plan_body(swap, resource->on_remove);
        plan_body(swap, resource->on_load);
        plan_body(swap, resource->on_unload);
    }
}

static void plan_schedule(code_swap *swap, const weft_schedule_plan *plan) {
    for (size_t i = 0; i < plan->placement_count; i++) {
        const weft_placement *placement = &plan->placements[i];
        plan_body(swap, &placement->system->body);
        for (size_t c = 0; c < placement->condition_count; c++) {
            plan_body(swap, placement->conditions[c].body);
        }
    }
}

static void plan_swap(code_swap *swap, const weft_schema *schema) {
    for (size_t m = 0; m < schema->module_count; m++) {
        plan_module(swap, schema->modules[m]);
    }
    for (size_t a = 0; a < schema->app_count; a++) {
        for (size_t p = 0; p < schema->apps[a].plan_count; p++) {
            plan_schedule(swap, &schema->apps[a].plans[p]);
        }
    }
}

/* ---- The methods ---- */

/* A sub-app's frame may be running on a thread of its own. Asking for its world waits for that, but only between
 * frames. */
static void wait_for_subapps(request *r) {
    if (r->schema->app_count > 1 && r->inspector->run.inside) {
        request_fail(r, RPC_BUSY, "code.swap must wait until the frame has ended, since a sub-app may be running");
    } else if (r->schema->app_count > 1) {
        weft_subapp_find(r->world, r->schema->apps[1].name);
    }
}

json_t *answer_code_swap(request *r) {
    const char *path = param_text(r, "path");
    wait_for_subapps(r);
    if (r->failed) {
        return NULL;
    }
    code_swap swap = {r, dlopen(path, RTLD_NOW | RTLD_LOCAL), {0}};
    if (!swap.library) {
        return request_refuse(r, WEFT_BAD_FILE, "%s", dlerror()); /* NOLINT(concurrency-mt-unsafe): it is per thread */
    }
    plan_swap(&swap, r->schema);
    const rebinding *planned = WEFT_BYTES_ITEMS(&swap.rebindings, rebinding);
    for (size_t i = 0; !r->failed && i < WEFT_BYTES_COUNT(&swap.rebindings, rebinding); i++) {
        memmove(planned[i].members, planned[i].values, planned[i].size);
    }
    weft_bytes_free(&swap.rebindings);
    if (!r->failed) {
        timeline_note_swap(&r->inspector->timeline);
    }
    return r->failed ? NULL : json_object();
}

static char *real_path(request *r, const char *path) {
    char *real = realpath(path, NULL);
    return real ? request_keep(r, real) : NULL;
}

/* The linker may copy the schema's own descriptor into the program, but not the list that it points to. */
json_t *answer_code_files(request *r) {
    Dl_info found = {0};
    const char *program = real_path(r, "/proc/self/exe");
    const char *library = dladdr((const void *)r->schema->modules, &found) ? real_path(r, found.dli_fname) : NULL;
    bool is_apart = program && library && strcmp(program, library) != 0;
    return json_pack("{soso}", "program", text_json(program), "library", text_json(is_apart ? library : NULL));
}
