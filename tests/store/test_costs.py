"""Operations cost the same beside ten times as much that is unrelated. Cost is a count of basic blocks."""

from pathlib import Path

from support.programs import C_FLAGS, Project, run, runtime_object

SCHEMA = """\
project: game
components:
  Health: {{fields: {{points: i32}}}}
  Boss: {{fields: {{title: string}}}}
{components}
resources:
  Score: {{fields: {{leader: string}}}}
  Log: {{fields: {{lines: {{type: list, of: string}}}}}}
events:
  Hit: {{fields: {{points: i32}}}}
{events}
prefabs:
  Goblin: {{components: [Health]}}
queries:
  bosses: {{write: Health, with: Boss}}
{queries}
schedules:
  by_hand: {{manual: true}}
systems:
  idle: {{}}
  watch: {{schedule: by_hand, queries: {{hurt: {{changed: Health}}}}}}
"""


def costs(folder: Path, size: int) -> dict[str, int]:
    def repeated(line):
        return "\n".join("  " + line.replace("#", str(number)) for number in range(size))

    project = Project(folder)
    project.generate(
        SCHEMA.format(
            components=repeated("Other#: {storage: table}"),
            events=repeated("Event#: {fields: {number: i32}}"),
            queries=repeated("others#: {with: Other#}"),
        )
    )
    inputs = (Path(__file__).with_name("costs.c"), *project.sources(), runtime_object("-fsanitize-coverage=trace-pc"))
    run("cc", *C_FLAGS, f"-DSIZE={size}", "-Igen", *inputs, "-pthread", "-lm", "-o", "costs", cwd=folder)
    return {name: int(count) for name, count in map(str.split, run(folder / "costs").stdout.splitlines())}


def test_no_operation_grows_with_unrelated_things(tmp_path):
    small, large = costs(tmp_path / "small", 10), costs(tmp_path / "large", 100)
    assert len(small) == 13
    bisecting = {"by_name", "path", "unsubscribe"}
    ratios = {name: large[name] / small[name] for name in small}
    assert {name: ratio for name, ratio in ratios.items() if ratio > (1.6 if name in bisecting else 1.15)} == {}
