"""A file's code as a small program that is the same in every language: strings, lists, calls and assignments.

`router.get(BASE + "/boats", show)` is Invoke(Member(Word("router"), "get"), (Join((Word("BASE"), Str("/boats"))), ...

Expressions say what type a value has. Routes and requests need what they leave out: the order of statements, each item
of a list, and which parameter a value came from. Only a file that mentions a URL or a route has a sketch.
"""

from __future__ import annotations

from typing import TypeAlias

import msgspec
from msgspec import Struct


class _Term(Struct, frozen=True, array_like=True, tag_field="term", gc=False):
    pass


class Str(_Term, frozen=True, tag=0):
    """A string literal. A number or a truth value is one too, by its text, with `is_string` off."""

    text: str
    is_string: bool = True


class Join(_Term, frozen=True, tag=1):
    """Strings or lists that are joined, by `+` or in a template."""

    parts: tuple[Term, ...]


class Word(_Term, frozen=True, tag=2):
    """A name. If it is no local's, the reference at `line` and `column` says what it means."""

    name: str
    line: int
    column: int


class Member(_Term, frozen=True, tag=3):
    """`base.name`, or with `is_key` `base["name"]`."""

    base: Term
    name: str
    line: int
    column: int
    is_key: bool = False


class Invoke(_Term, frozen=True, tag=4):
    """A call or an instantiation. `keywords` name the last arguments."""

    callee: Term
    args: tuple[Term, ...] = ()
    keywords: tuple[str, ...] = ()


class Items(_Term, frozen=True, tag=5):
    """A list or a tuple."""

    items: tuple[Term, ...]


class Entries(_Term, frozen=True, tag=6):
    """A dictionary or an object, or a pattern that takes one apart. The key of a spread is ""."""

    keys: tuple[str, ...]
    values: tuple[Term, ...]


class Choice(_Term, frozen=True, tag=7):
    """One of several values: `a if b else c`, `a ?? b`."""

    options: tuple[Term, ...]


class Block(_Term, frozen=True, tag=8):
    """Code that runs in order and has no value. Without steps it is something of which nothing is known."""

    steps: tuple[Term, ...] = ()


class Branch(_Term, frozen=True, tag=9):
    """Code that may not run. `verb` is the HTTP method that its condition tests for, if any."""

    body: Term
    verb: str = ""


class Assign(_Term, frozen=True, tag=10):
    target: Term
    value: Term


class Return(_Term, frozen=True, tag=11):
    value: Term


class Routine(_Term, frozen=True, tag=12):
    """A function, a lambda or a class. `params` leave out the receiver."""

    name: str
    line: int
    params: tuple[Term, ...]
    body: Term
    decorators: tuple[Term, ...] = ()
    is_class: bool = False


class Format(_Term, frozen=True, tag=13):
    """A template whose placeholders, such as `%s` or `{}`, are filled in order."""

    template: Term
    args: tuple[Term, ...]


Term: TypeAlias = (
    Str | Join | Word | Member | Invoke | Items | Entries | Choice | Block | Branch | Assign | Return | Routine | Format
)

NOTHING = Block()
RECEIVER = "<this>"
"""The keyword under which a bare call is given its implicit receiver, and the parameter that holds one."""


def encode(sketch: Term) -> bytes:
    return msgspec.msgpack.encode(sketch)


def decode(data: bytes) -> Term:
    sketch: Term = msgspec.msgpack.decode(data, type=Term)
    return sketch
