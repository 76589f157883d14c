"""Turns a crash in native code, such as a grammar, into exit status 3 and a message that names the file.

with reading("tax.py"): ...     # a segfault here prints "the parser crashed on tax.py (SIGSEGV)"
"""

from __future__ import annotations

import faulthandler
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from gate.errors import AnalysisError
from gate.text import printable

_paths: list[str] = []
"""The file being parsed. A signal handler belongs to the process and takes no arguments of ours, so this is global."""


@contextmanager
def reading(path: str) -> Iterator[None]:
    """Blame `path` for a crash meanwhile."""
    _install()
    _paths.append(path)
    try:
        yield
    finally:
        _paths.pop()


def _report(number: int) -> None:
    cause = f"the parser crashed on {printable(_paths[-1])}" if _paths else "a native library crashed"
    os.write(2, f"blast-gate: error: {cause} ({signal.Signals(number).name}). Please report this.\n".encode())
    os._exit(AnalysisError.exit_code)


@cache
def _install() -> object:
    """Gives the handler, which must stay alive. Someone who asked Python for tracebacks of crashes keeps them."""
    if sys.platform == "win32" or faulthandler.is_enabled():
        return None
    try:
        import ctypes
    except ImportError:
        return None

    # Python's own handlers run between bytecodes, which a faulting instruction never reaches.
    handler = ctypes.CFUNCTYPE(None, ctypes.c_int)(_report)
    for number in (signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGFPE, signal.SIGABRT):
        ctypes.CDLL(None).signal(int(number), handler)
    # faulthandler passes the signal on from a stack of its own, so this also works when the usual one has overflowed.
    faulthandler.enable(os.open(os.devnull, os.O_WRONLY), all_threads=False)
    return handler
