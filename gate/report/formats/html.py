"""A result as one HTML file that works offline. The explorer's pages are made the same way."""

from __future__ import annotations

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path

import msgspec

from gate.model import Impact, Report, name_of
from gate.report import phrases, scene
from gate.report.bundle import bundle
from gate.report.evidence import Evidence
from gate.report.formats import text
from gate.report.json import listable
from gate.text import printable

PAGE = Path(__file__).parent.parent / "page"

# With a style element of this id in place, Cytoscape does not add one that the content policy would refuse.
_STYLE_ID = "__________cytoscape_stylesheet"


def render(report: Report, evidence: Evidence | None = None) -> str:
    title = f"{report.verdict.upper()}: {phrases.summary(report)}"
    return document(title, scene.of_report(listable(report), evidence or Evidence()), text.render(report))


def render_impact(impact: Impact, evidence: Evidence | None = None) -> str:
    rows = [f"hop {one.depth}  {one.id}  {one.path}:{one.line}" for one in impact.dependents]
    fallback = "\n".join(map(printable, [f"{impact.target} ({impact.direction})", *rows]))
    return document(name_of(impact.target), scene.of_impact(impact, evidence or Evidence()), fallback)


def document(
    title: str, data: scene.Data, fallback: str = "", entry: Path = PAGE / "report.js", styles: Sequence[Path] = ()
) -> str:
    """A page on which the script `entry` draws `data`. `fallback` stays where a viewer blocks scripts."""
    style = "".join(file.read_text("utf-8") for file in (PAGE / "style.css", *styles))
    library, script = (PAGE / "vendor" / "cytoscape.min.js").read_text("utf-8"), bundle(entry)
    policy = (
        f"default-src 'none'; script-src {_digest(library)} {_digest(script)}; style-src {_digest(style)}; "
        "img-src data:; form-action 'self'; base-uri 'none'"
    )
    # Without a `<`, no name or source line can end the element that holds the data.
    payload = json.dumps(msgspec.to_builtins(data), separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(printable(title))} · blast-gate</title>
<link rel="icon" href="data:,">
<style id="{_STYLE_ID}">{style}</style>
</head>
<body>
<pre id="fallback">This page needs JavaScript to draw. If a viewer blocks that, save the file and open it.

{escape(fallback)}</pre>
<script id="data" type="application/json">{payload}</script>
<script>{library}</script>
<script>{script}</script>
</body>
</html>
"""


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
