"""The tree of entities, and the editor of values."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

HOSTILE = "<img src=x onerror=\"document.title='broken'\">"
NAMES = ".line .name"
SELECTED = ".line[aria-selected=true] .name"


def becomes(dev, entity, path, value):
    dev.wait(lambda: dev.call("value.get", entity=entity, path=path)["value"] == value)


def test_text_stays_text_and_numbers_are_exact(page, dev, sample):
    page.click(HOSTILE, NAMES)
    page.holds("Name", HOSTILE)
    page.sees("Has <b>one</b> of each.", ".doc")
    page.sees("Past what a double holds.", ".doc")
    page.holds("Sample.huge", "9007199254740993")
    page.holds("Sample.ratio", "nan")

    for field, typed, shown in [
        ("huge", "18446744073709551614", "18446744073709551614"),
        ("debt", "-9223372036854775807", "-9223372036854775807"),
        ("ratio", "0.10", "0.1"),
        ("ratio", "NaN", "nan"),
        ("precise", "-0", "-0"),
        ("precise", "-Infinity", "-inf"),
        ("motto", HOSTILE, HOSTILE),
    ]:
        page.enter(f"Sample.{field}", typed)
        becomes(dev, sample, f"Sample.{field}", shown)
        page.holds(f"Sample.{field}", shown)
    page.use("input", "Sample.huge", lambda field: field.send_keys(Keys.UP))
    becomes(dev, sample, "Sample.huge", "18446744073709551615")

    page.click("Why Sample.motto?")
    page.sees(HOSTILE, ".history .value")
    page.go("entities")
    page.click("Ship", NAMES)
    page.sees(HOSTILE, ".entity .list")
    assert page.texts("main img") == []
    assert page.driver.title == "Entities · game · Weft"


def test_each_type_has_its_control_and_edits_are_undone(page, dev, sample):
    page.go(f"entities?entity={sample}")
    page.click("Sample.lit")
    becomes(dev, sample, "Sample.lit", True)
    page.choose("Sample.team", "blue")
    becomes(dev, sample, "Sample.team", "blue")
    page.click("ice")
    becomes(dev, sample, "Sample.elements", ["ice"])
    page.enter("Sample.scores[second]", "4")
    becomes(dev, sample, "Sample.scores", [0, 4])
    page.sees("Stream, which is opaque")

    page.click("Add to Sample.bag")
    becomes(dev, sample, "Sample.bag", [{"weight": "1.5", "count": 0}])
    page.click("0", "button.fold")
    page.enter("Sample.bag[0].count", "9")
    becomes(dev, sample, "Sample.bag[0].count", 9)
    page.click("Remove Sample.bag[0]")
    becomes(dev, sample, "Sample.bag", [])
    page.press("z", holding=Keys.CONTROL)
    page.holds("Sample.bag[0].count", "9")
    page.click("Redo")
    becomes(dev, sample, "Sample.bag", [])


def test_refused_text_is_kept_with_its_cause(page, dev, sample):
    page.go(f"entities?entity={sample}")
    page.enter("Sample.byte", "300")
    page.sees("from 0 to 255", ".refusal")
    page.holds("Sample.byte", "300")
    page.press(Keys.ESCAPE)
    page.holds("Sample.byte", "0")
    page.lists(".refusal")


def test_typing_outlasts_the_frames_that_change_the_field(page, dev, ball):
    page.go(f"entities?entity={ball}")
    page.click("Play")
    page.enter("Position.x", "-5000", then="")
    typed_in = dev.call("status")["frame"]
    page.wait(lambda: int(page.texts(".frame")[0].replace(",", "")) > typed_in + 20)
    page.holds("Position.x", "-5000")
    page.press(Keys.ENTER)
    dev.wait(lambda: float(dev.call("value.get", entity=ball, path="Position.x")["value"]) < -4000)


def test_tree_by_keys_links_and_filters(page, sample):
    page.click("Ship", NAMES)
    page.lists(SELECTED, "Ship")
    page.press(Keys.RIGHT)
    page.sees("Galley", NAMES)
    page.press(Keys.DOWN)
    page.lists(SELECTED, "Galley")
    page.press(Keys.RIGHT)
    page.click("Cook", NAMES)
    page.holds("Name", "Cook")

    page.reload(address_holds="entity=")
    page.lists(SELECTED, "Cook")
    page.click(None, "[aria-label=Ancestors] a")
    page.click(f"{HOSTILE} {sample}")
    page.lists(SELECTED, HOSTILE)
    page.click(None, "a[aria-label^='Go to']")
    page.lists(SELECTED, "Ship")
    page.driver.back()
    page.lists(SELECTED, HOSTILE)

    page.press("/")
    page.press("gall")
    page.lists(NAMES, "Galley")
    page.choose("Filter", "query game.balls")
    page.sees("Nothing matches")
    page.enter("Search", Keys.BACKSPACE)
    page.lists(NAMES, "Ball")


def test_spawn_add_remove_and_destroy(page, dev):
    page.press("n")
    page.choose("From", "prefab game.Ball")
    page.enter(None, "Comet", "input[name=name]")
    page.lists(SELECTED, "Comet")
    page.choose("Add component", "game.Sample")
    page.click("Enable Sample")
    page.click("Remove Velocity")
    page.lists(".entity h3", "Position", "Sample")
    [row] = dev.call("entities.list", search="Comet")["rows"]
    assert [held["enabled"] for held in dev.call("entity.get", entity=row["entity"])["values"]] == [True, False]

    page.click("Destroy")
    page.sees(f"There is no entity {row['entity']}")
    page.click("Undo", ".top button")
    page.sees("Comet", NAMES)


@pytest.mark.dev_options("--no-record", "--", "build/dev/game", "1000000")
def test_every_one_of_a_million_can_be_reached(page, dev):
    def top_handle():
        return page.texts(".line .handle")[1:2]

    page.sees("1,000,005 entities")
    [last] = dev.call("entities.list", parent=None, offset=1_000_002)["rows"]
    page.click(None, ".line .name")
    page.press(Keys.END)
    page.lists(".line[aria-selected=true] .handle", last["entity"])
    assert len(page.texts(".line")) < 50

    page.driver.execute_script("const tree = document.querySelector('.tree'); tree.scrollTop = tree.scrollHeight / 2")
    middle = page.wait(lambda: [n for handle in top_handle() if 490_000 < (n := int(handle.split("v")[0])) < 510_000])
    page.use(
        ".tree",
        None,
        lambda tree: ActionChains(page.driver).scroll_from_origin(ScrollOrigin(tree, 0, 0), 0, 78).perform(),
    )
    page.wait(lambda: top_handle() == [f"{middle[0] + 3}v1"], "the wheel to move three lines")

    page.press("2")
    page.sees("from 1,000,001 entities", ".tally")
