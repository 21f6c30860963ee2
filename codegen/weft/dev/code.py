"""The files of code that a game has loaded. What a build does to them decides between a swap and a restart."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Loaded:
    path: Path
    digest: bytes | None  # of the contents that the game is running

    @classmethod
    def of(cls, path: Path | str | None) -> Loaded | None:
        return cls(Path(path), digest_of(Path(path))) if path else None

    @property
    def has_changed(self) -> bool:
        return self.digest is None or digest_of(self.path) != self.digest


@dataclass(frozen=True)
class Code:
    program: Loaded | None = None  # None if the game has not said
    library: Loaded | None = None  # of the bodies; None if they are part of the program

    @classmethod
    def of(cls, program: Path | str | None, library: Path | str | None) -> Code:
        return cls(Loaded.of(program), Loaded.of(library))

    @property
    def paths(self) -> tuple[Path | None, Path | None]:
        return self.program.path if self.program else None, self.library.path if self.library else None

    @property
    def program_has_changed(self) -> bool:
        return self.program is None or self.program.has_changed

    @property
    def library_has_changed(self) -> bool:
        return self.library is not None and self.library.has_changed


def digest_of(path: Path) -> bytes | None:
    try:
        return hashlib.sha256(path.read_bytes()).digest()
    except OSError:
        return None
