"""The map, the resources, the systems, time and why."""

from selenium.webdriver import ActionChains, Keys


def value(dev, path, entity=None):
    return dev.call("value.get", path=path, **({"entity": entity} if entity else {}))["value"]


def step(dev, frames):
    last = dev.call("status")["frame"] + frames
    dev.call("time.step", count=frames)
    dev.wait(lambda: dev.call("status")["frame"] == last)


def test_map_colours_zooms_and_selects(page, dev, ball, sample):
    dev.call("component.add", entity=sample, component="Position", value={"x": 10, "y": 10})
    dev.call("value.set", entity=sample, path="Sample.team", value="blue")
    middle = dev.call("entity.spawn", prefab="Ball", name="Middle")["entity"]
    dev.call("value.set", entity=middle, path="Position", value={"x": 5, "y": 15})
    page.press("2")
    page.sees("3 entities", ".tally")
    page.use(".chart", None, lambda chart: ActionChains(page.driver, 0).move_to_element(chart).click().perform())
    page.holds("Name", "Middle")

    page.go(f"map?entity={sample}&color=game.Sample.team")
    page.sees("red\nblue", ".legend")
    under_ring = """
        const [ring, canvas] = [document.querySelector(".ring:not(.hovered)"), document.querySelector("canvas")];
        return [...canvas.getContext("2d").getImageData(ring.offsetLeft, ring.offsetTop, 1, 1).data];
    """
    second_colour = (0xF0, 0x70, 0x3A)
    page.wait(lambda: all(abs(a - b) < 4 for a, b in zip(page.driver.execute_script(under_ring), second_colour)))

    page.use(".chart", None, lambda chart: chart.send_keys("+++"))
    page.sees("1 in view, of 3 entities", ".tally")
    page.reload(address_holds="box=")
    page.sees("1 in view, of 3 entities", ".tally")
    page.holds("Colour", "game.Sample.team")


def test_resources_states_and_events(page, dev):
    page.press("3")
    page.enter("Physics.gravity", "2.5")
    dev.wait(lambda: value(dev, "Physics.gravity") == "2.5")
    page.click("Insert Boss")
    page.holds("Boss.health", "50")
    page.click("night")
    page.sees("night", "[aria-pressed=true]")

    # The terrain is too large for one reply.
    page.click("tiles")
    page.enter("First item shown of Terrain.tiles", "399")
    page.click("399", "button.fold")
    page.enter("Terrain.tiles[399][3]", "8")
    dev.wait(lambda: value(dev, "Terrain.tiles[399][3]") == 8)

    page.click("Send Cheer")
    page.choose("Cheer.team", "blue")
    page.click("Send")
    page.lists("dialog")
    step(dev, 2)
    page.sees("{loudness: 2, team: blue}", "td")
    page.holds("Tally.cheers", "2")


def test_systems_show_reasons_and_times_and_can_be_switched_off(page, dev, ball):
    page.press("4")
    page.click("move", ".node a")
    page.sees("reads Velocity, which fall writes", "[aria-label='Waits for']")
    page.sees("move has 'after: fall'", "[aria-label='Waits for']")
    assert len(page.texts(".edge.near")) == 1

    page.click("Run move")
    page.sees("off", ".node.selected")
    step(dev, 3)
    assert value(dev, "Position.y", ball) == "20"
    assert value(dev, "Velocity.y", ball) != "0"

    page.click("listen", ".node a")
    page.sees("Adds up the cheers.")
    page.holds("listen.local.runs", "3")
    page.click("Play")
    page.wait(lambda: page.texts(".node.selected .time")[0].endswith("s"), "a time")
    page.click("Show all systems")
    page.click("Run the set audience")
    dev.wait(lambda: dev.call("systems.list")["sets"] == [{"name": "game.audience", "enabled": False}])


def test_stepping_and_dragging_through_time(page, dev, ball):
    step(dev, 40)
    earlier = dev.call("world.hash")["hash"]
    step(dev, 40)
    page.press("5")
    page.sees("80 frames", ".timeline")
    page.use(".transport input", None, lambda bar: ActionChains(page.driver, 0).move_to_element(bar).click().perform())
    page.sees("40 frames ago", ".clock")
    page.sees(earlier, ".facts")
    page.press(",")
    page.sees("41 frames ago", ".clock")
    page.press("p")
    page.lists(".frame", "80")

    page.press("s")
    page.lists("[aria-current=step]", "fall")
    page.press(".")
    page.lists("[aria-current=step]")
    page.enter("Position", "10")
    page.lists(".frame", "10")

    page.press(Keys.ESCAPE, "3")
    page.enter("Physics.gravity", "1")
    page.sees("drops the 71 later frames", "dialog")
    page.click("Cancel")
    page.sees("The edit was not made.", ".refusal")
    assert dev.call("status")["timeline"]["last"] == 81
    page.enter("Physics.gravity", "2")
    page.click("Edit")
    dev.wait(lambda: value(dev, "Physics.gravity") == "2")
    assert dev.call("status")["timeline"]["last"] == 10

    page.click("Play")
    page.sees("Running", ".condition")
    page.press(" ")
    page.sees("Paused", ".condition")


def test_bug_is_traced_to_its_system_and_mended_live(page, dev, ball):
    good = dev.shell.read("systems/move.c")
    dev.shell.edit("systems/move.c", "row.position->x +=", "row.position->x -= ctx->time.frame == 20 ? 99 : 0 *")
    page.lists(".swaps", "1 swap")
    step(dev, 30)

    page.go(f"entities?entity={ball}")
    page.click("Why Position.x?")
    page.sees("Last changed by the system move", ".verdict")
    page.sees("from 0 to -99.", ".verdict")
    dev.wait(lambda: not dev.call("status")["tracing"])
    page.reload(address_holds="path=")
    page.click(None, "tr.selected button")
    page.sees("In the past", ".condition")
    page.press(",")
    page.lists(".heading .value", "0")

    dev.shell.write("systems/move.c", good)
    page.lists(".swaps", "2 swaps")
    page.click("Pause when it changes")
    page.sees("", "[aria-label='Pause when it changes'][aria-checked=true]")
    page.click("Play from here")
    page.sees("A watch has paused the game.")
    assert float(value(dev, "Position.x", ball)) > 0


def test_theme_is_remembered_and_keys_are_listed(page):
    def background():
        return page.driver.execute_script("return getComputedStyle(document.documentElement).backgroundColor")

    light = background()
    page.press("t")
    dark = page.wait(lambda: background() != light and background())
    page.driver.refresh()
    page.sees("Paused", ".condition")
    assert background() == dark
    page.press("t", "?")
    page.sees("Step one system", "dialog")
    assert background() == light
    page.press(Keys.ESCAPE)
    page.lists("dialog")
