"""Finds the `http.yaml` files of a language's framework packs, and tells by their cues which files may speak HTTP.

cues("python").search(b'client.get("/boats")')     # a match, so that file is sketched
"""

from __future__ import annotations

import re
from functools import cache
from typing import Any

import yaml

from gate.facts.file import Facts
from gate.regex import Regex
from gate.resources import resource


@cache
def _texts() -> dict[str, str]:
    files = sorted(resource("rules", "frameworks").glob("*/http.yaml"))
    return {file.parent.name: file.read_text("utf-8") for file in files}


def names(family: str) -> list[str]:
    """The packs of one language."""
    return [name for name, text in _texts().items() if re.search(rf"^languages: .*\b{family}\b", text, re.M)]


def document(name: str) -> dict[str, Any]:
    data: dict[str, Any] = yaml.load(_texts()[name], getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return data


@cache
def _route_files(family: str) -> Regex[str]:
    listed = (each for name in names(family) for each in re.findall(r"^ +- files: (.+)$", _texts()[name], re.M))
    return re.compile("|".join(re.sub(r"\(\?P<\w+>", "(?:", each) for each in listed) or "(?!)")


def may_speak_http(path: str, family: str, facts: Facts) -> bool:
    """Whether a file has a sketch, or stands where a framework looks for routes."""
    return bool(facts.sketch or _route_files(family).fullmatch(path))


@cache
def cues(family: str) -> Regex[bytes]:
    """Every changed file is searched for these, so they are picked from the text without parsing all of it."""
    found = (re.search(r"^cues: >-\n +(.+)$", _texts()[name], re.M) for name in names(family))
    return re.compile("|".join(dict.fromkeys(each[1] for each in found if each)).encode() or b"(?!)")
