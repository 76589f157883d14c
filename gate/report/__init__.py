"""Results as people and other tools read them.

`render(report, "sarif")` runs `formats/sarif.py`. The modules here hold what the formats and other commands share.
"""

from __future__ import annotations

from importlib import import_module
from pathlib import Path

from gate.model import Report

_FILES = (Path(__file__).parent / "formats").glob("[a-z]*.py")
FORMATS = ("text", *sorted(file.stem for file in _FILES if file.stem != "text"))
"""The default comes first."""


def render(report: Report, format: str) -> str:
    """The whole of `report` in one of `FORMATS`, ending in a line feed."""
    text: str = import_module(f"gate.report.formats.{format}").render(report)
    return text if text.endswith("\n") else text + "\n"
