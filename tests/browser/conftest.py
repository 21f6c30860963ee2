"""One browser and one build serve every test. Each test gets a game of its own, paused before its first frame."""

from pathlib import Path

import pytest

from support.dev import build_for_dev, copy_of_project

pytest.importorskip("selenium", reason="`make check-page` installs what these tests need")

from support.browser import Page, start_chromium


@pytest.fixture(scope="session")
def chromium():
    with start_chromium() as driver:
        yield driver


@pytest.fixture(scope="session")
def built_page_project(tmp_path_factory):
    return build_for_dev(tmp_path_factory.mktemp("page"), Path(__file__).parent / "game")


@pytest.fixture
def dev_project(built_page_project, tmp_path):
    return copy_of_project(built_page_project, tmp_path)


@pytest.fixture
def dev(dev_project, start_dev, request):
    """A test that is marked `dev_options(*arguments, **options)` passes those to `start_dev`."""
    mark = request.node.get_closest_marker("dev_options") or pytest.mark.dev_options
    return start_dev(dev_project, "--paused", *mark.args, **mark.kwargs).running()


@pytest.fixture
def page(chromium, dev):
    """The test fails if the page throws, or breaks its Content-Security-Policy."""
    page = Page(chromium)
    chromium.get(dev.address)
    page.sees("Paused", ".condition")
    yield page
    chromium.get("about:blank")
    assert page.complaints() == []


@pytest.fixture
def sample(dev):
    """The entity that has a field of every kind."""
    return dev.call("entities.list", **{"with": ["Sample"]})["rows"][0]["entity"]


@pytest.fixture
def ball(dev):
    return dev.call("entities.list", search="Ball")["rows"][0]["entity"]


def pytest_configure(config):
    config.addinivalue_line("markers", "dev_options: arguments for `weft dev`")
