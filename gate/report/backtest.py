"""A backtest for the terminal: the block rate, the spread of risk, and what would have been stopped."""

from __future__ import annotations

import math
from collections.abc import Iterator

from gate.history.backtest import Backtest, Replayed
from gate.model import name_of
from gate.policy.risk import in_words
from gate.report.terminal import Line, Styled, show
from gate.text import plural

_BAR = 40
_SHOWN = 15
_COLOURS = {"NONE": "dim", "LOW": "green", "MEDIUM": "yellow", "HIGH": "red", "CRITICAL": "bold red"}


def print_backtest(result: Backtest, *, verbose: bool = False) -> None:
    show(_lines(result, verbose))


def _lines(result: Backtest, verbose: bool) -> Iterator[Line]:
    if result.total:
        rate = Styled(f"{result.blocked:,} of {plural(result.total, 'change')} ({result.block_rate:.1%})", "bold")
        yield ["blast-gate: ", rate, f" would have been stopped, and {result.warned:,} warned ({result.policy} policy)"]
    else:
        yield ["blast-gate: there is no history to replay yet."]
    for notice in result.notices:
        yield ["  ", Styled("note", "yellow"), "  ", notice]
    if not result.total:
        return
    yield []
    for level, count in result.risks.items():
        bar = "#" * math.ceil(_BAR * count / max(result.risks.values()))
        yield [f"  {level:<8} {count:>5,} {count / result.total:>5.0%}  ", Styled(bar, _COLOURS[level])]
    if result.with_suspects:
        newest = next(change for change in reversed(result.changes) if change.suspects).commit[:10]
        yield []
        yield [Styled("Suspects", "bold"), f"  in {plural(result.with_suspects, 'change')}, most recently {newest}"]
    if stopped := [change for change in reversed(result.changes) if change.verdict == "fail"]:
        yield []
        yield [Styled("Stopped by", "bold"), "  ", ", ".join(f"{name} ({n:,})" for name, n in result.causes.items())]
        yield []
        for change in stopped if verbose else stopped[:_SHOWN]:
            yield ["  ", Styled(change.commit[:10], "bold"), "  ", change.subject[:100]]
            yield ["              ", Styled("; ".join(_why(change, rule) for rule in change.failed), "dim")]
        if len(stopped) > _SHOWN and not verbose:
            yield [Styled(f"  ... and {len(stopped) - _SHOWN:,} more. To list them, add --verbose.", "dim")]
        newest = stopped[0].commit[:10]
        yield []
        yield [Styled(f"To see one in full: blast-gate check --base {newest}~1 --head {newest}", "dim")]


def _why(change: Replayed, rule: str) -> str:
    if rule == "suspect" and change.suspects:
        return plural(change.suspects, "suspect")
    if rule != "risk" or change.symbol is None:
        return {"broken": "broken references", "gap": "not fully analysed"}.get(rule, f"rule {rule}")
    reach = f" reaches {in_words(change.reason.count, change.reason.value)}" if change.reason else ""
    return f"{change.risk}: {name_of(change.symbol)}{reach}"
