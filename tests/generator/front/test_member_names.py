"""Which names may become members of C structs."""

import re
import subprocess

import pytest
from front_support import errors

from weft.model import snake_case

pytestmark = pytest.mark.usefixtures("in_tmp_path")

HEADERS = """
    assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg stdatomic
    stdbool stddef stdint stdio stdlib stdnoreturn string tgmath threads time uchar wchar wctype
    aio arpa/inet dirent dlfcn fcntl fnmatch glob grp libgen net/if netdb netinet/in netinet/tcp poll pthread pwd regex
    sched semaphore spawn strings sys/mman sys/msg sys/resource sys/select sys/socket sys/stat sys/time sys/types
    sys/uio sys/un sys/utsname sys/wait syslog termios unistd
"""


def refused_fields(words):
    fields = "".join(f"      {word}: u8\n" for word in words)
    return {text.split("'")[1] for text in errors(f"structs:\n  S:\n    fields:\n{fields}")}


def test_every_macro_of_this_systems_headers_is_refused():
    source = "".join(f"#if __has_include(<{name}.h>)\n#include <{name}.h>\n#endif\n" for name in HEADERS.split())
    command = ["cc", "-D_GNU_SOURCE", "-dM", "-E", "-"]
    output = subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout
    macros = set(re.findall(r"^#define ([A-Za-z]\w*) (?!\1$)", output, re.M))
    assert "errno" in macros
    assert macros - refused_fields(macros) == set()


def test_everyday_words_stay_usable():
    words = "min max time index count type id name value signal final module size length on y X HP RGB maxSpeed near_z"
    assert refused_fields(words.split()) == set()


@pytest.mark.parametrize(
    "text",
    [
        "systems: {s: {local: {new: u8}}}",
        "params: {p: {computed: {auto: u8}}}",
        "externs: {Color: {header: a.h}}\nstructs: {S: {fields: {Color: Color}}}",
    ],
)
def test_every_kind_of_member_is_checked(text):
    assert len(errors(text)) == 1


def test_names_that_get_a_prefix_are_free():
    text = "enums: {E: {values: [default, near]}}\nconstants: {EOF: 1}\nsystems: {delete: }\nsets: {static: }"
    assert errors(text) == []


def test_snake_case_splits_at_words():
    spellings = {"HPBar": "hp_bar", "RigidBody": "rigid_body", "Move2D": "move2d", "Vec3Pos": "vec3_pos", "a_b": "a_b"}
    assert {name: snake_case(name) for name in spellings} == spellings
