"""Each limit of a schema lies exactly where the manual says, and a schema that reaches them all runs and saves."""

import pytest

from weft.cli import main


def nested(depth):
    """Structs that hold one another, `depth` deep, the outermost being `S0`."""
    return ", ".join(f"S{n}: {{fields: {{inner: {f'S{n + 1}' if n + 1 < depth else 'u8'}}}}}" for n in range(depth))


def component(field):
    return f"components: {{C: {{fields: {{f: {field}}}}}}}"


# What a schema holds for a number, the largest number that passes, and the words for the next.
LIMITS = {
    "name": (lambda n: f"components: {{{'N' * (n - 1)}n: }}", 100, "100"),
    "string_default": (lambda n: component(f"{{type: string, default: {'x' * n}}}"), 4095, "4095"),
    "type_size": (lambda n: component(f"{{type: u16, count: {n}}}"), 2**19, "1 MiB"),
    "type_depth": (lambda n: f"structs: {{{nested(n)}}}", 32, "32"),
    "alignment": (lambda n: f"structs: {{S: {{align: {2**n}, fields: {{f: u8}}}}}}", 12, "4096"),
    "backlog": (lambda n: f"events: {{E: {{max_backlog: {n}}}}}", 2**31 - 1, "2147483647"),
    "pool": (
        lambda n: f"{component('u8')}\nprefabs: {{P: {{components: C}}}}\npools: {{p: {{prefab: P, size: {n}}}}}",
        2**31 - 1,
        "2147483647",
    ),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_largest_value_passes_and_the_next_is_refused_with_the_limit(project, capsys, limit):
    declare, largest, words = LIMITS[limit]
    assert main(["check", str(project.write("largest.yaml", f"project: game\n{declare(largest)}"))]) == 0
    capsys.readouterr()
    assert main(["check", str(project.write("next.yaml", f"project: game\n{declare(largest + 1)}"))]) == 1
    assert words in capsys.readouterr().err.partition(": error: ")[2].splitlines()[0]


AT_THE_LIMITS = f"""
project: game
structs: {{{nested(31)}}}
components:
  Deep: {{fields: {{inner: S0}}}}
  Huge: {{fields: {{bytes: {{type: u8, count: {2**20}}}}}}}
  Page: {{align: 4096, fields: {{value: u8}}}}
"""

ROUND_TRIP = f"""
    #include "game.h"

    #include <stdio.h>

    #define CORE(deep) (deep){"->inner" + ".inner" * 31}

    int main(void) {{
        weft_world *saved = game_world_create(NULL);
        weft_entity e = weft_entity_create(saved);
        weft_component_value all[] = {{game_Deep_value(NULL), game_Huge_value(NULL), game_Page_value(NULL)}};
        int faults = weft_entity_set_components(saved, e, all, 3) != WEFT_OK;
        CORE(game_Deep_pointer(saved, e)) = 7;
        game_Huge_pointer(saved, e)->bytes[{2**20 - 1}] = 8;

        weft_world *loaded = game_world_create(NULL);
        faults += weft_save_file(saved, "limits.save") != WEFT_OK || weft_load_file(loaded, "limits.save") != WEFT_OK;
        faults += weft_world_hash(loaded) != weft_world_hash(saved);
        faults += (uintptr_t)game_Page_pointer(loaded, e) % 4096 != 0;
        printf("%d %d, %d faults\\n", CORE(game_Deep_pointer(loaded, e)),
               game_Huge_pointer(loaded, e)->bytes[{2**20 - 1}], faults);
        weft_world_destroy(saved);
        weft_world_destroy(loaded);
        return 0;
    }}
"""


def test_deepest_largest_and_most_aligned_types_are_stored_and_saved(project):
    project.generate(AT_THE_LIMITS)
    project.write("main.c", ROUND_TRIP)
    assert project.run() == "7 8, 0 faults\n"
