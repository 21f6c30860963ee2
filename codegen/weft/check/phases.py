"""Works out the phase of each schedule. One that states none takes it from the schedules that it is ordered against.

Only a schedule's own keys count, so that importing a module cannot move that module's schedules.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import get_args

from weft.check.scope import Scope, Symbol
from weft.model import BUILTIN_SCHEDULES, Phase, Schedule

PHASES: tuple[Phase, ...] = get_args(Phase)


def named_schedules(scope: Scope, symbol: Symbol, key: str) -> list[Symbol]:
    """Leaves out a name that is unknown or ambiguous, which is reported with the order."""
    found = (scope.candidates(name.value, symbol.module, (Schedule,)) for name in symbol.body.texts(key))
    return [candidates[0] for candidates in found if len(candidates) == 1]


def is_placed_by_order(symbol: Symbol) -> bool:
    body = symbol.body
    return not (symbol.name.value in BUILTIN_SCHEDULES or body.flag("manual") or "phase" in body)


def _choices(
    waiting: dict[Symbol, tuple[list[Symbol], list[Symbol]]], phases: dict[Symbol, Phase]
) -> Iterator[tuple[bool, Symbol, Phase]]:
    """Yields each waiting schedule that names one with a phase, and whether it names one that is still waiting too."""
    for symbol, (after, before) in waiting.items():
        earlier, later = ([phases[other] for other in named if other in phases] for named in (after, before))
        unsure = any(other in waiting for other in (after if earlier else after + before))
        if earlier or later:
            yield unsure, symbol, max(earlier, key=PHASES.index) if earlier else min(later, key=PHASES.index)


def find_phases(scope: Scope) -> dict[Symbol, Phase]:
    """It is the latest phase under `after`, or else the earliest under `before`. Those with none are left out."""
    phases: dict[Symbol, Phase] = {}
    waiting = {}
    for symbol in scope.symbols[Schedule]:
        if is_placed_by_order(symbol):
            waiting[symbol] = (named_schedules(scope, symbol, "after"), named_schedules(scope, symbol, "before"))
        elif phase := BUILTIN_SCHEDULES.get(symbol.name.value):
            phases[symbol] = phase
        elif "phase" in symbol.body and not symbol.body.flag("manual"):
            phases[symbol] = symbol.body.choice("phase", PHASES[0])
    # Where schedules wait for one another, the first goes by what is known. The order is checked afterwards.
    while choices := list(_choices(waiting, phases)):
        for _, symbol, phase in [choice for choice in choices if not choice[0]] or choices[:1]:
            phases[symbol] = phase
            del waiting[symbol]
    return phases
