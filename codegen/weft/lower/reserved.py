"""Names that the C library and the C++ language already have."""

from __future__ import annotations

import re

# Only names with an underscore matter, since every generated one has a prefix.
_NAMES = re.compile(
    r"""(?x)
    (pthread|PTHREAD|atomic|ATOMIC|thrd|mtx|cnd|tss|posix|POSIX|FLT|DBL|LDBL)_.*
    | (u?int(_least|_fast)?(8|16|32|64|ptr|max) | char(8|16|32) | s?size | ptrdiff | wchar | wint | max_align | nullptr
       | time | timer | clock | clockid | l{0,2}div | fpos | float | double | mbstate | locale | sig_atomic | sigset
       | off | pid | uid | gid | id | key | mode | dev | ino | nlink | blkcnt | blksize | register | error | fsid | loff
       | quad | stack | siginfo | useconds | suseconds | socklen | caddr | daddr | cpu_set | fenv)_t
    | (U?INT(_LEAST|_FAST)?(8|16|32|64|PTR|MAX)? | [SU]?CHAR | WCHAR | WINT | U?SHRT | U?L?LONG | S?SIZE | PTRDIFF
       | SIG_ATOMIC | RAND | FILENAME | FOPEN | TMP | PATH | NAME | LINE | ARG | MB_LEN | MB_CUR)_(MIN|MAX|C|WIDTH|BIT)
    | M_(E|PI|PI_2|PI_4|1_PI|2_PI|LN2|LN10|LOG2E|LOG10E|SQRT2|SQRT1_2|2_SQRTPI)
    | EXIT_(SUCCESS|FAILURE) | SEEK_(SET|CUR|END) | HUGE_VAL[FL]? | CLOCKS_PER_SEC | TIME_UTC | MATH_ERR(NO|EXCEPT)
    | CLOCK_(REALTIME|MONOTONIC) | FP_(NAN|INFINITE|ZERO|NORMAL|SUBNORMAL) | (BIG|LITTLE)_ENDIAN | BYTE_ORDER
    | (const|static|dynamic|reinterpret)_cast | static_assert | thread_local | co_(await|return|yield)
    | (and|or|xor|not)_eq | va_(list|start|arg|copy|end) | jmp_buf | fd_set | u_(char|short|int|long)
    | aligned_alloc | (at_)?quick_exit | on_exit | call_once | once_flag | timespec_get | math_errhandling
    | clock_(gettime|settime|getres|nanosleep) | timer_(create|delete|settime|gettime) | sched_(yield|param)
    | explicit_bzero | (strtok|strerror|rand|random|ctime|gmtime|localtime|asctime)_r
    """
)

# `-I` on the output would put a project's header in the place of these.
_HEADERS = """
    aio alloca assert check complex cpuid ctype dirent direct dlfcn endian errno fcntl features fenv float immintrin
    intrin inttypes io iso646 libintl limits locale malloc math poll process pthread sal sched semaphore setjmp signal
    stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string strings tgmath threads time uchar
    unistd wchar wctype weft windows
"""

# A project's folder of headers would hide the system's folders of these names.
_FOLDERS = "bits sys"


def is_reserved(name: str) -> bool:
    return _NAMES.fullmatch(name) is not None


def hides_a_header(prefix: str) -> bool:
    return prefix.lower() in (*_HEADERS.split(), *_FOLDERS.split())
