"""Repository text, made inert for Markdown and URLs."""

from __future__ import annotations

import re
from urllib.parse import quote

from gate.regex import lazy
from gate.text import printable

_WORDS = lazy(r"""([("']*)`([^`]+)`((?:'s)?[)"'.,;:?!]*)(?=\s|$)|([("']*)(\S+?)([)"'.,;:?!]*)(?=\s|$)""")
_ORDINARY = lazy(r"(?!gh-\d)[^\W_]+(?:['-][^\W_]+)*|[\d.,]+%?|-", re.IGNORECASE)


def clip(text: str, limit: int) -> str:
    """`text`, with its middle left out if it is longer than `limit`."""
    half = (limit - 3) // 2
    return text if len(text) <= limit else f"{text[:half]}...{text[-half:]}"


def code(text: str) -> str:
    """Inline code, in which a forge links, mentions and formats nothing. Safe in a table cell and as a link's text."""
    text = clip(printable(text), 240)
    if text.strip() and not any(mark in text for mark in ("`", "|", "]:")):
        return f"`{text}`"
    return f"<code>{''.join(one if one.isalnum() else f'&#{ord(one)};' for one in text)}</code>"


def prose(text: str) -> str:
    """A sentence, for the middle of a line. Each word that could be anything but a word is set as code.

    Escaping is not enough: forges find mentions, issue numbers and links in the text that they have rendered.
    """

    def inert(match: re.Match[str]) -> str:
        if match[2]:
            return f"{match[1]}{code(match[2])}{match[3]}"
        return match[0] if _ORDINARY.fullmatch(match[5]) else f"{match[4]}{code(match[5])}{match[6]}"

    return _WORDS.sub(inert, clip(printable(" ".join(text.split())), 600))


def url_path(path: str) -> str:
    """A path as part of a URL, with the bytes of a name that is not UTF-8 kept."""
    return quote(path, errors="surrogateescape")
