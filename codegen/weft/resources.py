"""Finds the files that come with the generator."""

from pathlib import Path
from typing import Literal

PACKAGE = Path(__file__).resolve().parent


def data_folder(name: Literal["cmake", "examples", "modules", "runtime"]) -> Path:
    """Returns a top-level folder of the checkout, which an installed package has under data/."""
    installed = PACKAGE / "data"
    return (installed if installed.is_dir() else PACKAGE.parents[1]) / name
