"""Every route to a build rounds each float operation on its own, and a program can tell when its build does not."""

import platform
import re
from pathlib import Path

import pytest

from support.programs import C_FLAGS, ROOT, Project, run, runtime_object

INCLUDE = ROOT / "runtime/include"
FUSED = re.compile(r"^\s*(vfn?m(add|sub)\w+|fn?m(add|sub)|fml[as]|fcmla)\s", re.MULTILINE)
on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="the flags are those of x86")
with_fma = pytest.mark.skipif(
    not Path("/proc/cpuinfo").exists() or " fma " not in Path("/proc/cpuinfo").read_text(), reason="it runs x86's FMA"
)

ARITHMETIC = """
    float scale(float a, float b, float c) { return a * b + c; }
    void turn(float *restrict out, const float *restrict a, const float *restrict b) {
        for (int i = 0; i < 256; i += 2) {
            out[i] = a[i] * b[i] - a[i + 1] * b[i + 1];
            out[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
        }
    }
"""
# Each compiler fuses by default. The pattern beside it matches its vector code, unless the flags must turn that off.
COMPILERS = {
    "gcc -O3 -march=haswell": "%ymm",
    "gcc -O3 -march=skylake-avx512": "%ymm",
    "gcc -O3 -march=bdver2": "vmulps",
    "i686-linux-gnu-gcc -O3 -march=haswell -mfpmath=sse": "%ymm",
    "aarch64-linux-gnu-gcc -O3": ".4s",
    "aarch64-linux-gnu-gcc -O3 -march=armv8.3-a": "",
    "aarch64-linux-gnu-gcc -O3 -march=armv8.2-a+sve": "",
    "clang -O3 -march=haswell": "%ymm",
    "clang -O3 --target=aarch64-linux-gnu -ffreestanding": ".4s",
    "clang -O3 --target=x86_64-pc-windows-msvc -march=haswell -ffreestanding": "%ymm",
    "clang --driver-mode=cl /O2 /arch:AVX2 /clang:-ffreestanding": "ymm",
}

SCHEMA = """
    project: game
    components:
      Heading: {fields: {x: f32, y: f32}}
      Turn: {fields: {x: f32, y: f32}}
    systems:
      steer: {each: {write: [Heading], read: [Turn]}}
"""
BODY = """
    #include "game/systems/steer.h"

    static void turned(game_Heading *h, const game_Turn *t) {
        *h = (game_Heading){h->x * t->x - h->y * t->y, h->x * t->y + h->y * t->x};
    }

    static inline void game_steer(const game_steer_ctx *ctx, game_steer_row row) {
        (void)ctx;
        turned(row.heading, row.turn);
    }
"""
MAIN = r"""
    #include "game.h"

    #include <fenv.h>
    #include <stdio.h>
    #include <xmmintrin.h>

    int main(int count, char **words) {
        weft_world *world = game_world_create(&(weft_config){.threads = 1});
        const char *mode = count > 1 ? words[1] : "";
        if (strcmp(mode, "up") == 0) fesetround(FE_UPWARD);
        if (strcmp(mode, "down") == 0) fesetround(FE_DOWNWARD);
        if (strcmp(mode, "inwards") == 0) fesetround(FE_TOWARDZERO);
        if (strcmp(mode, "flush results") == 0) _mm_setcsr(_mm_getcsr() | 0x8000);
        if (strcmp(mode, "flush inputs") == 0) _mm_setcsr(_mm_getcsr() | 0x40);
        const char *fault = weft_world_check_floats(world);
        puts(fault ? fault : "sound");
        weft_world_destroy(world);
    }
"""


def float_flags(compiler):
    only_text = ("/EP",) if "=cl" in compiler else ("-E", "-P")
    return run(*compiler.split(), *only_text, "weft/float_flags.h", cwd=INCLUDE).stdout.split()


def assembly(project, compiler, source, *flags):
    to_text = ("/clang:-S", "/clang:-o-") if "=cl" in compiler else ("-S", "-o-")
    return run(*compiler.split(), *flags, f"-I{INCLUDE}", "-Igen", *to_text, source, cwd=project.root).stdout


@pytest.fixture(scope="module")
def steering(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("floats"))
    project.write("systems/steer.c", BODY)
    project.write("main.c", MAIN)
    project.generate(SCHEMA)
    return project


@on_x86
@pytest.mark.parametrize("compiler", COMPILERS)
def test_flags_or_pragma_alone_stop_every_compiler_from_fusing(project, compiler):
    project.write("plain.c", ARITHMETIC)
    project.write("guarded.c", f'#include "weft/compiler.h"\nWEFT_NO_FUSING\n{ARITHMETIC}')
    assert FUSED.search(assembly(project, compiler, "plain.c"))
    assert not FUSED.search(assembly(project, compiler, "guarded.c"))
    flagged = assembly(project, compiler, "plain.c", *float_flags(compiler))
    assert not FUSED.search(flagged)
    assert COMPILERS[compiler] in flagged


@on_x86
@pytest.mark.parametrize("compiler", ["gcc", "gcc -std=c11", "clang"])
def test_body_never_fuses_and_with_the_flags_is_inlined_and_vectorised(steering, compiler):
    forgotten = assembly(steering, compiler, "systems/steer.c", "-O3", "-march=haswell")
    flagged = assembly(steering, compiler, "systems/steer.c", "-O3", "-march=haswell", *float_flags(compiler))
    for text in (forgotten, flagged):
        assert not FUSED.search(text)
        assert "turned" not in text
    assert re.search(r"vmulps.*%ymm", flagged)


@on_x86
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_other_code_is_compiled_as_its_author_chose(steering, compiler):
    steering.write("host/render.c", f'#include "game.h"\n{ARITHMETIC}')
    assert FUSED.search(assembly(steering, compiler, "host/render.c", "-O2", "-march=haswell"))


def checked(project, main="cc", systems="cc", runtime=()):
    """Builds each of the three parts in its own way, and returns the program."""
    parts = [runtime_object(*runtime)]
    for compiler, sources in (
        (main, ["main.c"]),
        (systems, ["gen/game_plan.c"]),
        ("cc", ["gen/game.c", "systems/steer.c"]),
    ):
        name, *flags = compiler.split()
        for source in sources:
            parts.append(project.root / re.sub(r"\W", "_", f"{compiler} {source}"))
            if not parts[-1].exists():
                run(name, *C_FLAGS, *flags, "-Igen", "-c", source, "-o", parts[-1], cwd=project.root)
    run("cc", *parts, "-pthread", "-lm", "-o", "program", cwd=project.root)
    return project.root / "program"


@with_fma
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_check_passes_an_optimised_build_that_has_the_flags(steering, compiler):
    line = " ".join((compiler, "-O3 -march=native", *float_flags(compiler)))
    assert run(checked(steering, main=line, systems=line)).stdout == "sound\n"


@with_fma
@pytest.mark.parametrize(
    ("compiler", "cause"),
    [
        (
            "gcc -O2 -mfma -ffp-contract=fast",
            "fuses multiplications with additions: end its flags with -ffp-contract=off",
        ),
        (
            "clang -O0 -mfma -ffp-contract=on",
            "fuses multiplications with additions: end its flags with -ffp-contract=off",
        ),
        ("gcc -O2 -ffast-math", "uses fast math: compile it without -ffast-math"),
        ("gcc -O2 -ffinite-math-only", "uses fast math"),
        ("clang -O2 -freciprocal-math", "uses fast math"),
        ("clang -O2 -fassociative-math -fno-signed-zeros", "uses fast math"),
        ("gcc -mfpmath=387", "keeps excess precision"),
    ],
)
def test_check_names_the_code_with_a_wrong_flag(steering, compiler, cause):
    assert f"since the calling file {cause}" in run(checked(steering, main=compiler)).stdout
    assert f"since the code of the systems {cause}" in run(checked(steering, systems=compiler)).stdout


@with_fma
def test_check_agrees_with_what_the_vectoriser_does(steering):
    line = "gcc -O3 -march=haswell -ffp-contract=off"
    steering.write("host/plain.c", ARITHMETIC)
    fuses = bool(FUSED.search(assembly(steering, line, "host/plain.c")))
    assert ("fuses" in run(checked(steering, main=line)).stdout) == fuses


@on_x86
def test_check_names_the_runtime(steering):
    assert "since Weft's runtime uses fast math" in run(checked(steering, runtime=("-ffast-math",))).stdout


@on_x86
def test_check_names_the_threads_mode(steering):
    program = checked(steering)
    assert run(program).stdout == "sound\n"
    for mode in ("up", "down", "inwards"):
        assert "this thread does not round to the nearest float: call fesetround" in run(program, mode).stdout
    for mode in ("flush results", "flush inputs"):
        assert "this thread flushes subnormal floats to zero" in run(program, mode).stdout
