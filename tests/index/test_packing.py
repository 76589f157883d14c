"""Facts as the cache and the workers hold them."""

import pickle
import zlib
from fractions import Fraction

import pytest

from gate.facts.file import Facts
from gate.index import errors, packing, rows
from gate.languages import Dialect
from gate.syntax.fingerprints import Fingerprinter

SOURCE = rows.Source("a.py", "0", Dialect("python", "python"))


@pytest.mark.parametrize("text", ["", "import os\n\ndef f():\n    path = os.getcwd()\n    return path.a, path.b\n"])
def test_facts_come_back_whole(text):
    facts = rows.parse(SOURCE, text.encode(), fingerprinter=Fingerprinter())
    copy = packing.unpack(packing.pack(facts))
    assert copy == facts
    if text:
        assert copy.refs[-1].expr.base is copy.refs[-2].expr.base is copy.refs[-3].expr


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (((), (), (), (), Fraction(1, 2)), "fractions.Fraction is not a fact"),
        (((), Facts([])), "not enough values"),
        (((("name",),), (), (), (), Facts([])), "Missing required argument"),
    ],
)
def test_anything_else_is_a_damaged_cache(stored, cause):
    with pytest.raises(errors.DamagedCache, match=cause):
        packing.unpack(zlib.compress(pickle.dumps(stored)))
