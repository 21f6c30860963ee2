"""Each way of installing Weft gives a generator and a runtime that work away from the checkout."""

import importlib.util
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from support.builds import NEW_PROJECT_OUTPUT, Shell, copy_of_weft
from support.programs import ROOT, run
from weft import __version__

OFFLINE = ("--no-index", "--no-build-isolation", "--no-deps", "--no-cache-dir", "--disable-pip-version-check")
CONSUMER = """
    cmake_minimum_required(VERSION 3.21)
    project(game C)
    {find_weft}
    add_executable(game main.c)
    weft_generate(game SCHEMA schema STUBS systems)
    {more}
"""
LINK_SCENE = "target_link_libraries(game PRIVATE weft::scene)"
SCENE_MAIN = r"""
    #include "game.h"
    #include "weft/scene.h"

    #include <stdio.h>

    int main(void) {
        weft_world *world = game_world_create(NULL);
        const char *text = "{\"weft_scene\": 1, \"entities\": [{\"name\": \"door\"}]}";
        weft_status status = weft_scene_load(world, weft_scene_string("hall", text), NULL);
        puts(weft_entity_alive(world, weft_entity_find(world, "door")) ? "a door" : weft_status_text(status));
        weft_world_destroy(world);
    }
"""
INSPECTOR_MAIN = r"""
    #include "game.h"
    #include "weft/inspector.h"

    static void show(void *file, const char *bytes, size_t size) {
        fwrite(bytes, 1, size, file);
    }

    int main(void) {
        weft_world *world = game_world_create(NULL);
        weft_inspector *tool = weft_inspector_attach(world, &(weft_inspector_options){.send = show, .user = stdout});
        const char *line = "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"status\"}\n";
        weft_inspector_feed(tool, line, strlen(line));
        weft_inspector_poll(tool);
        weft_world_destroy(world);
    }
"""
RECORD_MAIN = r"""
    #include "game.h"
    #include "weft/record.h"

    #include <stdio.h>

    int main(void) {
        weft_world *world = game_world_create(NULL);
        weft_recorder *recorder = weft_record_start(world, "run.rec", NULL);
        weft_update(world, 1);
        printf("%d frame\n", (int)weft_replay_get_range(weft_record_replay(recorder)).last);
        weft_record_stop(recorder);
        weft_world_destroy(world);
    }
"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    source = copy_of_weft(tmp_path_factory.mktemp("repository"), "examples/colony")
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for command in (("init", "--initial-branch=main"), ("add", "."), (*identity, "commit", "-m", "Weft")):
        run("git", *command, cwd=source)
    return source


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    source = copy_of_weft(folder / "source", "examples/colony")
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, source, cwd=folder)
    shutil.rmtree(folder / "source")
    return next(folder.glob("weft-*.whl"))


def pip_install(shell, requirement):
    """Installs into a new virtual environment, which borrows its other packages from the Python that runs the tests."""
    venv = shell.programs.parent
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    specs = map(
        importlib.util.find_spec, ("yaml", "jinja2", "markupsafe", "aiohttp", "watchdog", "pip", "setuptools", "wheel")
    )
    folders = {str(Path(spec.origin).parents[1]) for spec in specs}
    (next(venv.glob("lib/*/site-packages")) / "borrowed.pth").write_text("\n".join(folders))
    shell(venv / "bin/python", "-m", "pip", "install", *OFFLINE, requirement)


def test_runtime_and_generator_have_one_version():
    assert f'#define WEFT_VERSION "{__version__}"' in (ROOT / "runtime/include/weft/base.h").read_text()


def test_wheel_carries_every_file_that_the_generator_reads(wheel, repository):
    places = {"codegen/": "", "cmake/": "weft/data/cmake/", "modules/": "weft/data/modules/"}
    places |= {folder: f"weft/data/{folder}" for folder in ("examples/colony/", "runtime/")}
    expected = {
        name.replace(folder, place, 1)
        for folder, place in places.items()
        for name in run("git", "ls-files", folder, cwd=repository).stdout.splitlines()
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected
        assert [archive.read(name) for name in archive.namelist() if name.endswith("/LICENSE")] == [
            (ROOT / "LICENSE").read_bytes()
        ]


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_pip_install_then_init_builds_with_make_and_cmake(shell, route, wheel, repository):
    pip_install(shell, wheel if route == "wheel" else f"git+{repository.as_uri()}")
    assert __version__ in shell("weft", "--version").stdout
    shell("weft", "init", ".")
    shell.write("schema/imports.yaml", "imports: [weft.transform]")
    assert shell("make", "run").stdout.endswith(NEW_PROJECT_OUTPUT)
    shutil.rmtree(shell.root / "generated")
    assert shell.cmake_and_run().endswith(NEW_PROJECT_OUTPUT)
    assert "0 tests failed out of 1" in shell("ctest", "--test-dir", "cmake-build").stdout


def test_wheel_serves_the_page_and_swaps_a_body(shell, wheel, start_dev):
    pip_install(shell, wheel)
    shell("weft", "init", ".")
    dev = start_dev(shell, command=["weft", "dev", "--timeout=60"]).running()
    assert dev.request("GET", "/")[1] == (ROOT / "codegen/weft/dev/page/index.html").read_bytes()
    shell.edit("systems/move.c", "row.position->x +=", "row.position->x = 77 + 0 *")
    ball = dev.call("entities.list")["rows"][0]["entity"]
    dev.wait(lambda: dev.value("Position.x", ball) == "77")
    assert dev.call("dev.status")["run"] == 1


def test_wheel_gives_a_copy_of_the_colony(shell, wheel):
    pip_install(shell, wheel)
    shell("weft", "init", "village", "--example", "colony")
    shell("weft", "check", "village/schema", "village/content")
    assert shell.read("village/window.c") == (ROOT / "examples/colony/window.c").read_text()


def staged(tmp_path_factory, install):
    """Installs under DESTDIR, deletes the source, and moves the result elsewhere."""
    top = tmp_path_factory.mktemp("install")
    shell = Shell(copy_of_weft(top / "source", "examples/colony"), top / "bin")
    shell.env["DESTDIR"] = str(top / "staging area")
    install(shell)
    shutil.rmtree(shell.root)
    return (top / "staging area/opt/weft").rename(top / "moved")


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    def install(shell):
        shell("make", "install-scene", "install-inspector", "PREFIX=/opt/weft")

    return staged(tmp_path_factory, install)


def test_cmake_installs_the_same_files_as_make(prefix, tmp_path_factory):
    def install(shell):
        shell.configure("-DCMAKE_INSTALL_PREFIX=/opt/weft", "-DWEFT_SCENE=ON", "-DWEFT_INSPECTOR=ON")
        shell("cmake", "--build", "cmake-build", "--target", "install")

    def files(top):
        return {path.relative_to(top) for path in top.rglob("*") if path.is_file() and path.suffix != ".pyc"}

    other = staged(tmp_path_factory, install)
    assert files(other) == files(prefix)
    assert (other / "lib/pkgconfig/weft.pc").read_text() == (prefix / "lib/pkgconfig/weft.pc").read_text()
    archives = (other / "lib/libweft.a", other / "lib/libweft_scene.a")
    run("cc", "-shared", "-Wl,--whole-archive", *archives, "-Wl,--no-whole-archive", "-o", other / "plug_in.so")
    assert __version__ in run(other / "bin/weft", "--version", env={"PYTHONPATH": ""}).stdout


def test_installed_command_and_pkg_config_build_a_game(shell, prefix):
    shell.env["PKG_CONFIG_PATH"] = str(prefix / "lib/pkgconfig")
    shell(prefix / "bin/weft", "init", ".")
    shell(prefix / "bin/weft", "generate", "schema", "--out", "gen", "--stubs", "systems")
    assert shell("pkg-config", "--modversion", "weft").stdout == f"{__version__}\n"
    shell("sh", "-c", "cc -Igen gen/*.c systems/*.c main.c $(pkg-config --cflags --libs weft)")
    assert shell("./a.out").stdout.endswith(NEW_PROJECT_OUTPUT)
    shell.write("main.c", SCENE_MAIN)
    shell("sh", "-c", "cc -Igen gen/*.c systems/*.c main.c $(pkg-config --cflags --libs weft-scene)")
    assert shell("./a.out").stdout == "a door\n"
    shell.write("main.c", RECORD_MAIN)
    shell("sh", "-c", "cc -Igen gen/*.c systems/*.c main.c $(pkg-config --cflags --libs weft-record)")
    assert shell("./a.out").stdout == "1 frame\n"
    shell.write("main.c", INSPECTOR_MAIN)
    shell("sh", "-c", "cc -Igen gen/*.c systems/*.c main.c $(pkg-config --cflags --libs weft-inspector)")
    assert '"protocol":1' in shell("./a.out").stdout


@pytest.fixture
def consumer(game):
    """A new project with no generated code and no `weft` on PATH, and a function that writes its CMakeLists.txt."""
    (game.programs / "weft").unlink()
    for folder in ("generated", "cmake"):
        shutil.rmtree(game.root / folder)
    return lambda find_weft, more="": game.write("CMakeLists.txt", CONSUMER.format(find_weft=find_weft, more=more))


def test_find_package_builds_a_game_with_the_shipped_float_flags(game, consumer, prefix):
    consumer(f"find_package(weft {__version__} REQUIRED)")
    output = game.cmake_and_run(f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    assert output.endswith(NEW_PROJECT_OUTPUT)
    assert re.search(r"-ffp-contract=off.*move\.c", game.read("cmake-build/compile_commands.json"))


@pytest.mark.parametrize(
    ("wanted", "complaint"), [("99 REQUIRED", "compatible with requested"), ("REQUIRED x", "lacks 'x'")]
)
def test_find_package_refuses_what_it_does_not_have(game, consumer, prefix, wanted, complaint):
    consumer(f"find_package(weft {wanted})")
    assert complaint in " ".join(game.configure(f"-DCMAKE_PREFIX_PATH={prefix}", ok=False).stderr.split())


def test_find_package_gives_the_scene_library_on_request(game, consumer, prefix):
    consumer("find_package(weft REQUIRED COMPONENTS scene)", LINK_SCENE)
    game.write("main.c", SCENE_MAIN)
    assert game.cmake_and_run(f"-DCMAKE_PREFIX_PATH={prefix}") == "a door\n"


def test_find_package_gives_the_recording_library(game, consumer, prefix):
    consumer("find_package(weft REQUIRED COMPONENTS record)", "target_link_libraries(game PRIVATE weft::record)")
    game.write("main.c", RECORD_MAIN)
    assert game.cmake_and_run(f"-DCMAKE_PREFIX_PATH={prefix}") == "1 frame\n"


def test_find_package_gives_the_inspector_on_request(game, consumer, prefix):
    consumer("find_package(weft REQUIRED COMPONENTS inspector)", "target_link_libraries(game PRIVATE weft::inspector)")
    game.write("main.c", INSPECTOR_MAIN)
    assert '"protocol":1' in game.cmake_and_run(f"-DCMAKE_PREFIX_PATH={prefix}")


def test_fetch_content_builds_a_game_and_on_request_the_scene_library(game, consumer, repository):
    fetch = f"""include(FetchContent)
    FetchContent_Declare(weft GIT_REPOSITORY {repository.as_uri()} GIT_TAG main)
    FetchContent_MakeAvailable(weft)"""
    consumer(fetch)
    assert game.cmake_and_run().endswith(NEW_PROJECT_OUTPUT)
    consumer(fetch, LINK_SCENE)
    game.write("main.c", SCENE_MAIN)
    assert game.cmake_and_run("-DWEFT_SCENE=ON") == "a door\n"


def test_plug_in_links_the_installed_archives(shell, prefix):
    shell.env["PKG_CONFIG_PATH"] = str(prefix / "lib/pkgconfig")
    shell.write("schema.yaml", "project: game")
    shell(prefix / "bin/weft", "generate", "schema.yaml", "--out", "gen", "--stubs", "systems")
    shell.write("play.c", SCENE_MAIN.replace("int main", "void play"))
    shell.write("host.c", "void play(void);\nint main(void) { play(); }")
    shell("sh", "-c", "cc -shared -fPIC -Igen gen/*.c play.c $(pkg-config --cflags --libs weft-scene) -o libplay.so")
    shell("cc", "host.c", "./libplay.so")
    assert shell("./a.out").stdout == "a door\n"


def test_pkg_config_gives_the_compilers_float_flags(prefix):
    flags = run("cc", "-E", "-P", prefix / "include/weft/float_flags.h").stdout.split()
    given = run("pkg-config", "--cflags", prefix / "lib/pkgconfig/weft.pc").stdout.split()
    assert "-ffp-contract=off" in flags
    assert set(flags) <= set(given)


@pytest.mark.parametrize("find_weft", ["find_package(weft REQUIRED)", f'add_subdirectory("{ROOT}" weft)'])
def test_project_in_cxx_alone_is_told_to_enable_c(game, consumer, prefix, find_weft):
    consumer(find_weft)
    game.edit("CMakeLists.txt", "project(game C)", "project(game CXX)")
    complaint = " ".join(game.configure(f"-DCMAKE_PREFIX_PATH={prefix}", ok=False).stderr.split())
    assert "Add C to its LANGUAGES, as in project(game LANGUAGES C CXX)" in complaint
