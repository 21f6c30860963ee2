#include "casualties.h"

#include "references.h"

/* A link whose holder dies with its target. Those of one target's index form a list. */
typedef struct fatal_link {
    weft_entity holder;
    size_t next; /* 1 + its index, or zero */
} fatal_link;

/* What is known of the entity with some index. */
typedef struct census_entry {
    size_t first_link; /* 1 + its index, or zero */
    bool dies;
    bool counted;
} census_entry;

typedef struct census {
    weft_world *world;
    weft_bytes *facts;
    weft_bytes entries; /* by an entity's index */
    weft_bytes links;
    weft_bytes dead;    /* their handles */
    entity_sieve sieve; /* of the same */
    size_t touched;
    weft_status status;
} census;

/* `entity` is alive. The entry lasts until the next call. */
static census_entry *census_entry_of(census *c, weft_entity entity) {
    size_t size = ((size_t)entity.index + 1) * sizeof(census_entry);
    if (size > c->entries.count && !weft_bytes_extend_zeroed(&c->entries, size - c->entries.count)) {
        c->status = WEFT_NO_MEMORY;
        return NULL;
    }
    return &WEFT_BYTES_ITEMS(&c->entries, census_entry)[entity.index];
}

static bool census_dies(const census *c, weft_entity entity) {
    return entity.index < WEFT_BYTES_COUNT(&c->entries, census_entry) &&
           WEFT_BYTES_ITEMS(&c->entries, census_entry)[entity.index].dies && weft_entity_alive(c->world, entity);
}

static void census_touch(census *c, weft_entity entity) {
    census_entry *entry = census_entry_of(c, entity);
    if (entry && !entry->counted) {
        entry->counted = true;
        c->status = ++c->touched > MAX_CASUALTIES ? WEFT_BAD_VALUE : c->status;
    }
}

static void census_note(census *c, fact about) {
    c->status = c->status == WEFT_OK ? facts_add(c->facts, c->world, about) : c->status;
}

/* ---- Who dies ---- */

static void note_fatal_link(void *user, const reference *found) {
    census *c = user;
    bool fatal = found->on_death == WEFT_ON_DEATH_DESTROY && weft_entity_alive(c->world, *found->target);
    census_entry *entry = fatal && c->status == WEFT_OK ? census_entry_of(c, *found->target) : NULL;
    if (entry) {
        fatal_link link = {found->holder, entry->first_link};
        c->status = weft_bytes_append(&c->links, &link, sizeof link) ? WEFT_OK : WEFT_NO_MEMORY;
        entry->first_link = WEFT_BYTES_COUNT(&c->links, fatal_link);
    }
}

static void note_dying_tree(census *c, weft_entity root) {
    for (weft_entity entity = root; c->status == WEFT_OK && !weft_entity_is_null(entity);
         entity = weft_entity_next_descendant(c->world, root, entity)) {
        census_entry *entry = census_entry_of(c, entity);
        if (entry && !entry->dies) {
            entry->dies = true;
            sieve_add(&c->sieve, entity);
            c->status = weft_bytes_append(&c->dead, &entity, sizeof entity) ? WEFT_OK : WEFT_NO_MEMORY;
            census_touch(c, entity);
        }
    }
}

static void find_the_dying(census *c, weft_entity root) {
    references_in_world(&(reference_visitor){.visit = note_fatal_link, .user = c, .only_fatal = true}, c->world);
    note_dying_tree(c, root);
    for (size_t i = 0; c->status == WEFT_OK && i < WEFT_BYTES_COUNT(&c->dead, weft_entity); i++) {
        size_t next = census_entry_of(c, WEFT_BYTES_ITEMS(&c->dead, weft_entity)[i])->first_link;
        while (c->status == WEFT_OK && next != 0) {
            fatal_link link = WEFT_BYTES_ITEMS(&c->links, fatal_link)[next - 1];
            if (!census_dies(c, link.holder)) {
                note_dying_tree(c, link.holder);
            }
            next = link.next;
        }
    }
}

/* ---- The facts ---- */

static void note_whole_entity(census *c, weft_entity entity) {
    const weft_component **components = list_components_of(c->world, entity);
    c->status = components ? c->status : WEFT_NO_MEMORY;
    census_note(c, (fact){.kind = FACT_ALIVE, .entity = entity});
    for (size_t i = 0; components && components[i]; i++) {
        census_note(c, (fact){.kind = FACT_COMPONENT, .entity = entity, .subject = components[i]});
    }
    free(components);
    const weft_schema *schema = weft_world_schema(c->world);
    for (size_t m = 0; m < schema->module_count; m++) {
        for (size_t i = 0; i < schema->modules[m]->state_count; i++) {
            census_note(c, (fact){.kind = FACT_SCOPE, .entity = entity, .subject = schema->modules[m]->states[i]});
        }
    }
    census_note(c, (fact){.kind = FACT_PARENT, .entity = entity});
    census_note(c, (fact){.kind = FACT_NAME, .entity = entity});
    census_note(c, (fact){.kind = FACT_ACTIVE, .entity = entity});
}

static bool was_just_noted(const census *c, const fact *about) {
    const fact *last = &WEFT_BYTES_ITEMS(c->facts, fact)[WEFT_BYTES_COUNT(c->facts, fact) - 1];
    return last->kind == about->kind && weft_entity_equal(last->entity, about->entity) &&
           last->subject == about->subject && (!about->text || strcmp(last->text, about->text) == 0);
}

/* A list loses the items that name the dead, so the whole field is noted. */
static void note_survivor(void *user, const reference *found) {
    census *c = user;
    if (c->status != WEFT_OK || !census_dies(c, *found->target) || census_dies(c, found->holder)) {
        return;
    }
    fact about = {.kind = FACT_COMPONENT, .entity = found->holder, .subject = found->component};
    if (found->on_death != WEFT_ON_DEATH_REMOVE) {
        const path_step *field = found->path;
        while (!field->label) {
            field = field->before;
        }
        about = (fact){.kind = FACT_VALUE, .entity = found->holder, .text = path_spell(field)};
        c->status = about.text ? WEFT_OK : WEFT_NO_MEMORY;
    }
    if (c->status == WEFT_OK && !was_just_noted(c, &about)) {
        census_note(c, about);
    }
    if (found->component) {
        census_touch(c, found->holder);
    }
    free(about.text);
}

weft_status casualties_list(weft_bytes *facts, weft_world *world, weft_entity root) {
    census c = {.world = world, .facts = facts};
    find_the_dying(&c, root);
    for (size_t i = 0; c.status == WEFT_OK && i < WEFT_BYTES_COUNT(&c.dead, weft_entity); i++) {
        note_whole_entity(&c, WEFT_BYTES_ITEMS(&c.dead, weft_entity)[i]);
    }
    if (c.status == WEFT_OK) {
        references_in_world(&(reference_visitor){.visit = note_survivor, .user = &c, .targets = &c.sieve}, world);
    }
    weft_bytes_free(&c.entries);
    weft_bytes_free(&c.links);
    weft_bytes_free(&c.dead);
    return c.status;
}

/* ---- Bringing them back ---- */

/* `first` is a FACT_ALIVE, which `count` facts of components follow. They arrive at once, as in a spawn, so that hooks
 * see them all. */
static weft_status restore_components(const fact *first, size_t count, weft_world *world) {
    weft_component_value *values = calloc(count + 1, sizeof *values);
    for (size_t i = 0; values && i < count; i++) {
        values[i] = (weft_component_value){first[1 + i].subject, first[1 + i].value};
    }
    weft_status status = values ? WEFT_OK : WEFT_NO_MEMORY;
    if (status == WEFT_OK && first->subject) {
        status = weft_prefab_adopt(world, first->subject, first->entity);
    }
    status = status == WEFT_OK ? weft_entity_set_components_exact(world, first->entity, values, count) : status;
    for (size_t i = 0; status == WEFT_OK && i < count; i++) {
        status =
            first[1 + i].enabled ? WEFT_OK : weft_component_enable(world, values[i].component, first->entity, false);
    }
    free(values);
    if (status == WEFT_OK && first->pool && weft_pool_available(world, first->pool) != 0) {
        status = weft_pool_adopt(world, first->pool, first->entity);
    }
    return status;
}

weft_status casualties_restore(const weft_bytes *facts, weft_world *world) {
    const fact *all = WEFT_BYTES_ITEMS(facts, fact);
    size_t count = WEFT_BYTES_COUNT(facts, fact);
    for (size_t i = 0; i < count; i++) {
        weft_status status = WEFT_OK;
        if (all[i].kind == FACT_ALIVE) {
            size_t components = 0;
            while (all[i + 1 + components].kind == FACT_COMPONENT) {
                components++;
            }
            status = restore_components(&all[i], components, world);
            i += components;
        } else {
            status = fact_restore(&all[i], world);
        }
        if (status != WEFT_OK && status != WEFT_STALE_ENTITY && status != WEFT_NOT_FOUND) {
            return status;
        }
    }
    return WEFT_OK;
}
