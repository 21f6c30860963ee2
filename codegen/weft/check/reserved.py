"""Names that cannot be members of a C struct that also compiles as C++, whatever headers came first.

Only macros without parameters matter: `min`, `max` and `assert` expand before a parenthesis, which no member has.
"""

from __future__ import annotations

import re

from weft import model
from weft.check.scope import Scope
from weft.diagnostics import Note
from weft.load.nodes import Text

_C_KEYWORDS = """
    alignas alignof asm auto bool break case char const constexpr continue default do double else enum extern false
    float for goto if inline int long nullptr register restrict return short signed sizeof static static_assert struct
    switch thread_local true typedef typeof typeof_unqual union unsigned void volatile while
"""
_CPP_KEYWORDS = """
    and and_eq bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield compl concept const_cast
    consteval constinit contract_assert decltype delete dynamic_cast explicit export friend mutable namespace new
    noexcept not not_eq operator or or_eq private protected public reinterpret_cast requires static_cast template this
    throw try typeid typename using virtual wchar_t xor xor_eq
"""
_STANDARD_MACROS = "complex errno imaginary math_errhandling noreturn stderr stdin stdout I EOF NAN"
_POSIX_MACROS = """
    basename d_fileno h_addr h_errno i386 linux mips msg_cbytes s6_addr s6_addr16 s6_addr32 sa_handler sa_sigaction
    sched_priority sigev_notify_attributes sigev_notify_function sparc st_atime st_birthtime st_ctime st_mtime unix
    B0 B50 B75 BS0 BS1 CR0 CR1 CR2 CR3 CS5 CS6 CS7 CS8 EIO FF0 FF1 NL0 NL1 VT0 VT1
"""
_WINDOWS_MACROS = """
    cdecl environ exception_code exception_info far h_addr hyper interface near pascal s_addr s_host s_imp s_impno s_lh
    s_net small FAR IN OUT
    CreateEvent CreateFile CreateFont CreateProcess DeleteFile DrawState DrawText GetClassName GetCommandLine GetMessage
    GetObject GetUserName LoadImage LoadString MessageBox PlaySound PostMessage SendMessage
"""

_KEYWORDS = {
    **dict.fromkeys(_C_KEYWORDS.split(), "a keyword of C"),
    **dict.fromkeys(_CPP_KEYWORDS.split(), "a keyword of C++"),
}
_MACROS = {
    **dict.fromkeys(_WINDOWS_MACROS.split(), "a macro in the Windows headers"),
    **dict.fromkeys(_POSIX_MACROS.split(), "a macro on POSIX systems"),
    **dict.fromkeys(_STANDARD_MACROS.split(), "a macro of the C library"),
}
_PATTERNS = (
    (re.compile(r"[A-Z][A-Z0-9]{3,}|[A-Z][A-Z0-9]*_\w*"), "in capitals, like the macros of system headers"),
    (re.compile(r"(PRI|SCN)[a-zX][A-Z0-9]+"), "named like the macros of the C library"),
    (
        re.compile(
            r"si_(addr(_lsb)?|arch|band|call_addr|fd|int|lower|overrun|[pu]id|pkey|ptr|status|[su]time"
            r"|syscall|timerid|upper|value)|if[ac]_(broadaddr|buf|dstaddr|req)|ifr_\w+"
        ),
        "a macro on POSIX systems",
    ),
    (re.compile(r"u?int(8|16|32|64|ptr)_t|size_t|weft_\w*"), "kept for the types that generated code uses"),
)


def why_reserved(member: str) -> str | None:
    known = _KEYWORDS.get(member) or _MACROS.get(member)
    return known or next((reason for pattern, reason in _PATTERNS if pattern.fullmatch(member)), None)


class MemberNames:
    def __init__(self, scope: Scope) -> None:
        self._diagnostics = scope.diagnostics
        # In C++ a member hides a type of the same name from the rest of its struct.
        self._types = {
            f"{symbol.module.name}_{symbol.name.value}"
            for kind, symbols in scope.symbols.items()
            if issubclass(kind, (model.Record, model.Enum))
            for symbol in symbols
        }
        self._types |= {(symbol.body.text("type") or symbol.name).value for symbol in scope.symbols[model.Extern]}

    def check_field(self, name: Text, foreign: bool) -> None:
        """A `foreign` field is an extern's. The user's header has it already, so only a keyword is refused."""
        reason = _KEYWORDS.get(name.value) if foreign else self._reason(name.value)
        if reason:
            stem = model.snake_case(name.value)
            better = next(word for word in (stem, f"{stem}_value", f"my_{stem}") if not self._reason(word))
            fix = Note(f"rename it, say to '{better}'")
            self._diagnostics.error(name.place, f"a field cannot be called {name}, which is {reason}", fix)

    def _reason(self, member: str) -> str | None:
        return why_reserved(member) or ("the C name of a type in this schema" if member in self._types else None)
