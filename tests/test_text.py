"""Decoding: each way to save a text gives that text."""

import random
import subprocess
import sys

import pytest

from gate.text import decode, encoding_of
from tests.support import ROOT

BODY = "def total(items):\n    return sum(item.price for item in items)\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WESTERN = ["© Société Générale", "ÄÖÜ äöü ß", "coding: latin-1 é", "coding: utf-8 é", "=" * 70, "§ ±°µ"]
OTHERS = ["计算订单的总价", "Считает сумму заказа", "주문 합계", "يحسب المجموع", "🚀 fast ✨", "─" * 30, "→ ∀x∈S"]


@pytest.mark.parametrize("comment", WESTERN + OTHERS)
def test_each_encoding_gives_the_same_text(comment):
    # An even number of bytes could also be UTF-16, so both lengths are tried.
    for text in (f"# {comment}\n{BODY}", f"# {comment}\n{BODY}\n"):
        for encoding in UNICODE + ["latin-1"] * (comment in WESTERN):
            for newline in ("\n", "\r\n", "\r"):
                assert decode(text.replace("\n", newline).encode(encoding)) == text, encoding


@pytest.mark.parametrize("text", ["", "\n", "x\n", "a=1\n", 'x = "é"\n', 'NAME = "Zoë"\n', "{}"])
def test_a_very_short_file(text):
    assert [decode(text.encode(encoding)) for encoding in ("utf-8", "utf-8-sig", "utf-16", "latin-1")] == [text] * 4


def test_one_latin_1_byte_far_into_a_file():
    text = BODY * 500 + "# é\n"
    assert (decode(text.encode("latin-1")), encoding_of(text.encode("latin-1"))) == (text, "latin-1")
    assert encoding_of(BODY.encode()) == "utf-8"


def test_any_bytes_are_text_in_the_encoding_that_is_named():
    chance = random.Random(3)
    for _ in range(300):
        data = chance.choice([b"", b"\xef\xbb\xbf", b"\xff\xfe"]) + chance.randbytes(chance.randrange(40))
        text = data.decode(encoding_of(data)).replace("\r\n", "\n").replace("\r", "\n")
        assert decode(data).lstrip("\ufeff") == text.lstrip("\ufeff")


def test_start_up_loads_none_of_the_plumbing():
    script = (
        "import sys, gate.cli.commands.check, gate.check, gate.index.lock, gate.forge.api, gate.policy.load as policy;"
        "policy.preset('default'); print(sorted({'charset_normalizer', 'filelock', 'httpx2'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "[]"
