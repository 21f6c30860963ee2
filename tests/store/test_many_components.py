"""A schema with more components than any mask could hold."""

KINDS = ("storage: table", "storage: sparse", "layout: fields", "toggle: true")

MAIN = """
    #include "game.h"

    #include <stdio.h>

    int main(void) {
        weft_world *world = game_world_create(NULL);
        weft_entity all = weft_entity_create(world);
        int faults = 0;
        for (int32_t i = 0; i < (int32_t)game_module.component_count; i++) {
            faults += weft_component_set(world, game_module.components[i], all, &i) != WEFT_OK;
            faults += weft_component_set(world, game_module.components[i], weft_entity_create(world), &i) != WEFT_OK;
        }
        weft_entity copy = weft_entity_clone(world, all);
        faults += game_C501_remove(world, copy) != WEFT_OK;
        faults += game_C999_enable(world, weft_entity_clone(world, copy), false) != WEFT_OK;
        faults += weft_world_trim(world) != WEFT_OK || weft_world_verify(world) != NULL;
        WEFT_EACH(game_ends, row, world) {
            printf("%d %d %d %d\\n", row.c0->value, row.c997->value, *row.c998.value, row.c999->value);
        }
        printf("%d %d faults\\n", (int)weft_entity_components(world, all, NULL, 0), faults);
        weft_world_destroy(world);
        return 0;
    }
"""


def test_one_entity_carries_a_thousand_components(project):
    components = "".join(f"  C{i}: {{{KINDS[i % 4]}, fields: {{value: i32}}}}\n" for i in range(1000))
    query = "{read: [C0, C997, C998, C999], without: C501}"
    project.generate(f"project: game\ncomponents:\n{components}queries:\n  ends: {query}\n")
    project.write("main.c", MAIN)
    assert project.run() == "0 997 998 999\n1000 0 faults\n"
