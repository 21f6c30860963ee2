"""One table of every generated name, member and file, which decides what happens when two things need the same one.

Names that `released.py` records clash as errors. Any other name is new, and must not make a valid schema invalid. Where
anything else needs it, it is left out with a warning, and what it stood for is generated under a private name, so that
the code around it still compiles. Which names those are is known only when all have been claimed; `lower` then runs
again with `Claims.replacements`.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from weft import model
from weft.diagnostics import Diagnostics, Note
from weft.lower import names, released, reserved
from weft.lower.names import Owner, Symbols

_LONGEST_FILE_NAME = 200

_Key = tuple[str, str]  # a namespace, and a name in it


@dataclass(frozen=True)
class NewName:
    """A C name or a file that release 1.0.0 does not generate for this owner."""

    spelling: str
    by: Owner
    what: str  # as a message calls it
    keys: tuple[_Key, ...] = field(compare=False)


class Claims:
    def __init__(self, diagnostics: Diagnostics, replacements: Mapping[NewName, str]) -> None:
        self._diagnostics = diagnostics
        self._replacements = replacements
        self._taken: dict[_Key, Owner] = {}
        self._members: list[tuple[str, Owner]] = []
        self._user_types: dict[str, Owner] = {}
        self._private_members: dict[tuple[str, str], str] = {}
        self._reported: set[frozenset[Owner]] = set()
        self.new_names: dict[NewName, None] = {}

    def symbols(self, of: released.Subject, base: str, by: Owner, suffixes: str, itself: bool = True) -> Symbols:
        """Claims `base` with each of the space-separated suffixes, and unless told not to, alone."""
        wanted = {suffix: f"{base}_{suffix}" for suffix in suffixes.split()}
        if itself:
            wanted[released.ITSELF] = base
        old = released.suffixes(of)
        found = {released.ITSELF: base}
        for suffix, name in wanted.items():
            found[suffix] = self._released_name(name, by) if suffix in old else self.new_name(name, by)
        return Symbols(**found)

    def required(self, base: str, by: Owner, suffixes: str) -> Symbols:
        """The same for a kind of declaration that no schema of release 1.0.0 has, so that a clash is an error."""
        found = {suffix: self._released_name(f"{base}_{suffix}", by) for suffix in suffixes.split()}
        return Symbols(stem=base, **found)

    def new_name(self, name: str, by: Owner) -> str:
        """Returns a new name's spelling. Code that uses another declaration's new name asks with that owner."""
        return self._new(NewName(name, by, f"the C name '{name}'", (("name", name),)))

    def file(self, path: str, by: Owner, folder: str = "", new: bool = False) -> str:
        """Returns the path to use. Paths that differ only in case clash, as they do on macOS and Windows."""
        keys = {(f"file {folder}", path.lower()): f"the file '{path}'"}
        if path.endswith(".h"):
            keys["name", names.guard(path)] = f"the C name '{names.guard(path)}'"
        if new:
            return self._new(NewName(path, by, f"the file '{path}'", tuple(keys)))
        if len(path.rpartition("/")[2]) > _LONGEST_FILE_NAME:
            text = f"{by.title} needs a file name of more than {_LONGEST_FILE_NAME} characters"
            self._refuse(by, text, "use a shorter name, or a struct in place of deeply nested lists")
        for key, what in keys.items():
            self._claim(key, by, what)
        return path

    def project(self, module: model.Module) -> None:
        if reserved.hides_a_header(module.name):
            by = names.owner(module)
            text = f"the headers of {by.title} would hide the system's headers of that name"
            self._refuse(by, text, f"choose another prefix, such as 'my_{module.name}'")

    def user_type(self, extern: model.Extern) -> None:
        """The user's own header defines this type, so no new name may be the same."""
        for word in re.findall(r"\w+", extern.c_type):
            self._user_types.setdefault(word, names.owner(extern))

    def members(self, struct: str, members: Iterable[tuple[str, Owner | None]], old: str = "") -> list[str]:
        """Claims the members of one struct, or the variables of one function, and returns how to spell each.

        Those that Weft itself adds have no owner. `old` lists the ones among them that release 1.0.0 has.
        """
        members = list(members)
        owners = {name: by for name, by in members if by}
        seen: dict[str, Owner | None] = {}
        for name, by in members:
            if not by and name in owners and name not in old.split():
                self._private_members[struct, name] = f"weft_private_{name}"
                self._warn(owners[name], f"the member '{name}' of {struct}", "Weft's own")
                continue
            other = seen.get(name)
            if name in seen and by and other:
                self._clash(by, other, f"the member '{name}' of {struct}")
            elif name in seen and (at_fault := by or other):
                self._refuse(
                    at_fault, f"{at_fault.title} needs the member '{name}' of {struct}, which Weft uses itself"
                )
            seen[name] = by
            if by:
                self._members.append((name, by))
        return [name if by else self.own_member(struct, name) for name, by in members]

    def own_member(self, struct: str, name: str) -> str:
        """Returns the spelling of a member that Weft added to a struct whose members have been claimed."""
        return self._private_members.get((struct, name), name)

    def finish(self) -> None:
        """A macro would replace a member of its name, and in C++ a member would hide a type."""
        for name, by in self._members:
            if other := self._taken.get(("name", name)):
                self._clash(by, other, f"the C name '{name}'")
        self._diagnostics.stop_on_errors()

    def replacements(self) -> dict[NewName, str]:
        """Warns of each new name that must be left out, and gives it a private spelling.

        Two new names that are equal are both left out, so that the order of declarations decides nothing.
        """
        holders = {("name", name): by for name, by in (*self._user_types.items(), *self._members)} | self._taken
        claimants: dict[_Key, list[Owner]] = {}
        for new in self.new_names:
            for key in new.keys:
                claimants.setdefault(key, []).append(new.by)
        found: dict[NewName, str] = {}
        for new in self.new_names:
            others = [holders[key] for key in new.keys if key in holders]
            others += [other for key in new.keys for other in claimants[key] if other != new.by]
            if others:
                self._warn(others[0], new.what, f"that of {new.by.title}")
            elif reserved.is_reserved(new.spelling):
                text = f"{new.what} of {new.by.title} is left out, since C or C++ already has it"
                self._diagnostics.warning(new.by.place, text)
            else:
                continue
            found[new] = self._private_spelling(new.spelling, found.values())
        return found

    def _private_spelling(self, spelling: str, used: Iterable[str]) -> str:
        """No schema has a C name that starts with `weft_`, but one may have such a file."""
        folder, slash, name = spelling.rpartition("/")
        lowered = {one.lower() for one in used}
        options = (f"{folder}{slash}weft_private{number}_{name}" for number in itertools.count(1))
        return next(one for one in options if one.lower() not in lowered and ("file ", one.lower()) not in self._taken)

    def _new(self, new: NewName) -> str:
        self.new_names[new] = None
        return self._replacements.get(new, new.spelling)

    def _released_name(self, name: str, by: Owner) -> str:
        if reserved.is_reserved(name):
            self._refuse(by, f"{by.title} needs the C name '{name}', which C or C++ already has")
        self._claim(("name", name), by, f"the C name '{name}'")
        return name

    def _claim(self, key: _Key, by: Owner, what: str) -> None:
        if key in self._taken:
            self._clash(by, self._taken[key], what)
        else:
            self._taken[key] = by

    def _warn(self, holder: Owner, what: str, left_out: str) -> None:
        remedy = Note(f"rename {holder.title} if you want to use both")
        self._diagnostics.warning(holder.place, f"{holder.title} needs {what}, so {left_out} is left out", remedy)

    def _clash(self, by: Owner, other: Owner, what: str) -> None:
        if frozenset((by, other)) not in self._reported:
            self._reported.add(frozenset((by, other)))
            note = Note(f"{other.title} is declared here; rename one of the two", other.place)
            self._diagnostics.error(by.place, f"{by.title} and {other.title} both need {what}", note)

    def _refuse(self, by: Owner, text: str, remedy: str = "give it another name") -> None:
        if frozenset((by,)) not in self._reported:
            self._reported.add(frozenset((by,)))
            self._diagnostics.error(by.place, text, Note(remedy))
