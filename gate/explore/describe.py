"""Titles and summaries for modules, from a language model that the user names. No verdict reads them."""

from __future__ import annotations

import json
import re
import sqlite3
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

import msgspec

from gate.errors import AnalysisError, UsageError
from gate.explore.modules import Description, Module
from gate.explore.shelf import with_shelf
from gate.git import Repo
from gate.http import NoReply, Reply, exchange
from gate.index import Progress
from gate.model import name_of

TIMEOUT = 120.0
_MAX_REPLY_BYTES = 1_000_000
_MAX_FILES = 25
_MAX_TITLE, _MAX_SUMMARY = 60, 200
_SCHEMA = "CREATE TABLE description (key TEXT PRIMARY KEY, title TEXT, summary TEXT)"
_INSTRUCTION = (
    "You label one module of a code base. Answer with a JSON object that has two strings: "
    '"title", of two to four words, and "summary", one sentence on what the module does.'
)
_ANSWER_FORMAT = {
    "type": "json_schema",
    "json_schema": {
        "name": "module",
        "strict": True,
        "schema": {
            "type": "object",
            "properties": {
                "title": {"type": "string", "maxLength": _MAX_TITLE},
                "summary": {"type": "string", "maxLength": _MAX_SUMMARY},
            },
            "required": ["title", "summary"],
            "additionalProperties": False,
        },
    },
}


class Endpoint(NamedTuple):
    """An OpenAI-compatible API. `url` is its base, which usually ends in /v1."""

    url: str
    model: str
    key: str = ""


class _Message(msgspec.Struct):
    content: str


class _Choice(msgspec.Struct):
    message: _Message


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class _Answer(msgspec.Struct):
    title: str
    summary: str


def describe(repo: Repo, modules: Sequence[Module], endpoint: Endpoint, progress: Progress | None = None) -> None:
    """Set each module's description. The model is sent paths and symbol names, and asked only what is not cached."""
    if not re.fullmatch(r"https?://[^\s/@?#]+(/[!-~]*)?", endpoint.url):
        raise UsageError("the endpoint must be an http:// or https:// address without a password in it.")
    if not re.fullmatch(r"[!-~]*", endpoint.key):
        raise UsageError("the API key has a space or another character that no key has.")
    for done, module in enumerate(modules):
        if progress:
            progress("describing modules", done, len(modules))
        module.description = Description(*_cached(repo, endpoint, _prompt(module)), endpoint.model)


def _prompt(module: Module) -> str:
    symbols = ", ".join(map(name_of, module.key_symbols)) or "none"
    return f"Files: {', '.join(module.files[:_MAX_FILES])}\nMost used symbols: {symbols}"


def _cached(repo: Repo, endpoint: Endpoint, prompt: str) -> tuple[str, str]:
    key = blake2b(json.dumps([endpoint.model, _INSTRUCTION, prompt]).encode()).hexdigest()

    def read(database: sqlite3.Connection) -> tuple[str, str] | None:
        found = database.execute("SELECT title, summary FROM description WHERE key = ?", [key]).fetchall()
        return next(((title, summary) for title, summary in found), None)

    if known := with_shelf(repo, "descriptions", _SCHEMA, read):
        return known
    answer = _ask(endpoint, prompt)
    insert = "INSERT OR REPLACE INTO description VALUES (?, ?, ?)"
    with_shelf(repo, "descriptions", _SCHEMA, lambda database: database.execute(insert, [key, *answer]))
    return answer


def _ask(endpoint: Endpoint, prompt: str) -> tuple[str, str]:
    messages = [{"role": "system", "content": _INSTRUCTION}, {"role": "user", "content": prompt}]
    least: dict[str, object] = {"model": endpoint.model, "messages": messages}
    reply = _post(endpoint, least | {"temperature": 0, "response_format": _ANSWER_FORMAT})
    if reply.status in (400, 422):
        reply = _post(endpoint, least)  # Servers differ in the options that they take.
    if not 200 <= reply.status < 300:
        hint = "Check BLAST_GATE_LLM_KEY." if reply.status in (401, 403) else "Check the address and the model's name."
        raise AnalysisError(f"{endpoint.url} answered {reply.status} {reply.reason}. {hint}")
    try:
        message = msgspec.json.decode(reply.body, type=_Completion).choices[0].message
        content = message.content.rpartition("</think>")[2]
        answer = msgspec.json.decode(content[content.find("{") : content.rfind("}") + 1], type=_Answer)
    except (msgspec.DecodeError, IndexError) as error:
        raise AnalysisError(f"{endpoint.model} did not answer with a title and a summary ({error}).") from error
    return " ".join(answer.title.split())[:_MAX_TITLE], " ".join(answer.summary.split())[:_MAX_SUMMARY]


def _post(endpoint: Endpoint, body: dict[str, object]) -> Reply:
    headers = {"Content-Type": "application/json"}
    if endpoint.key:
        headers["Authorization"] = f"Bearer {endpoint.key}"
    url = endpoint.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
    try:
        return exchange("POST", url, headers, json.dumps(body).encode(), timeout=TIMEOUT, max_bytes=_MAX_REPLY_BYTES)
    except NoReply as error:
        raise AnalysisError(f"no answer from {endpoint.url}: {error}") from error
