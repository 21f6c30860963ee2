"""The folder that holds a recording of each of the latest runs, and the saves that carried a world between them."""

from __future__ import annotations

import re
from collections.abc import Collection
from datetime import datetime
from pathlib import Path

_KEPT = 5  # of each kind
# Other files in the folder are the user's, and are never deleted.
_OWN_NAME = re.compile(r"run-\d{8}-\d{6}-\d{6}")


class Recordings:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()

    def new_path(self, suffix: str, spared: Collection[Path | None] = ()) -> Path:
        """Names a new file, and makes room by deleting the oldest with that suffix."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for path in self._files(suffix)[: 1 - _KEPT]:
            if path not in spared:
                path.unlink(missing_ok=True)
        return self.folder / f"run-{datetime.now():%Y%m%d-%H%M%S-%f}{suffix}"

    def latest(self) -> Path | None:
        return next(reversed(self._files(".rec")), None)

    def _files(self, suffix: str) -> list[Path]:
        own = (path for path in self.folder.glob(f"*{suffix}") if _OWN_NAME.fullmatch(path.stem))
        return sorted(own, key=lambda path: path.stat().st_mtime_ns)
