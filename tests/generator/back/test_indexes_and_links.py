"""What the generator makes of indexes and links: their place in the plan, their names, and their use across modules."""

import json

import pytest

DATA = """
project: game
components:
  Tile: {fields: {x: i32}}
  Heat: {fields: {degrees: i32}}
  Crate:
indexes:
  crates: {of: Tile.x, with: Crate}
conditions:
  stocked: {indexes: crates}
params:
  search: {indexes: crates}
"""


def planned(project, systems):
    project.write("schema.yaml", f"{DATA}systems: {{{systems}}}")
    return json.loads(project.weft("plan", "schema.yaml", "--format", "json").stdout)["schedules"][0]["systems"]


@pytest.mark.parametrize("reader", ["indexes: crates", "use: search", "run_if: stocked"])
def test_search_waits_for_a_writer_of_the_key_and_is_not_tiled_with_it(project, reader):
    systems = planned(project, f"push: {{each: {{write: Tile}}}}, warm: {{each: {{write: Heat}}, {reader}}}")
    assert [(one["wave"], one["step"], one["row_local"]) for one in systems] == [(0, 0, True), (1, 1, True)]


def test_writer_of_entities_that_the_index_leaves_out_is_no_conflict(project):
    systems = planned(project, "push: {queries: {q: {write: Tile, without: Crate}}}, look: {indexes: crates}")
    assert [one["wave"] for one in systems] == [0, 0]


def test_system_that_writes_the_key_of_its_own_row_is_still_split(project):
    (push,) = planned(project, "push: {each: {write: Tile}, indexes: crates}")
    assert (push["row_local"], push["indexes"]) == (True, ["crates"])
    assert "push [rows split across threads; searches crates]" in project.weft("plan", "schema.yaml").stdout


def test_index_whose_function_is_taken_is_refused(project):
    project.write("schema.yaml", f"{DATA}systems: {{crates_find: }}")
    result = project.weft("check", "schema.yaml", ok=False)
    assert result.returncode == 1
    assert "system 'crates_find' and index 'crates' both need the C name 'game_crates_find'" in result.stderr


def test_key_and_link_may_lie_in_the_struct_of_another_module(project):
    project.write(
        "board.yaml",
        """
project: board
enums: {Rank: {type: i8, values: {low: -1, none: 0}}}
structs:
  Square: {fields: {rank: Rank, marks: {type: string, max: 3, count: 2}, owner: {type: entity, on_death: destroy}}}
""",
    )
    project.generate("""
project: game
imports: board.yaml
components:
  Move: {layout: fields, fields: {cost: u8, from: Square, to: Square}}
indexes:
  moves: {of: [Move.from.rank, game.Move.to.rank, Move.to.marks]}
""")
    project.write(
        "main.c",
        """
#include "game.h"
#include <stdio.h>

int main(void) {
    weft_world *world = game_world_create(NULL);
    weft_entity player = weft_entity_create(world);
    game_Move_set(world, weft_entity_create(world), (game_Move){.to = {BOARD_RANK_LOW, {"a", "b"}, player}});
    for (int i = 0; i < 2; i++) {
        weft_entity_span found;
        game_moves_find(world, BOARD_RANK_NONE, BOARD_RANK_LOW, "b", &found);
        printf("%d ", (int)found.count);
        weft_entity_destroy(world, player);
    }
    weft_world_destroy(world);
}
""",
    )
    assert project.run() == "1 0 "
