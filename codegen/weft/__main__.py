"""Runs the command line as `python3 -m weft`."""

import sys

from weft.cli import main

sys.exit(main())
