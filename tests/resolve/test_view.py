"""The view records every key that a result depends on, also when the result comes from a memo."""

import pytest

from gate.facts.file import FILE, Decl, Scope, table_key
from gate.resolve.view import EVERY_NAME, MAX_DEPTH, TooDeep, View, key_hash
from tests.resolve.world import Entries, World


def hashes(*names):
    return sorted(key_hash("t", name) for name in names)


def test_a_miss_is_recorded_and_each_file_starts_afresh():
    view = View(Entries())
    assert view.get("t", "a") == ()
    assert view.asked() == hashes("a")
    view.start_file()
    assert view.asked() == []
    view.get("t", "a")
    assert view.asked() == hashes("a")


def test_listing_a_table_depends_on_names_that_it_does_not_have_yet():
    view = View(Entries(Decl("t", name, "function", Scope(FILE)) for name in "ba"))
    assert [decl.name for decl in view.every("t")] == ["a", "b"]
    assert view.asked() == hashes("a", "b", EVERY_NAME)


@pytest.mark.parametrize("paths", ["ab", "ba", "aba"])
def test_declarations_come_once_and_in_a_fixed_order(paths):
    view = View(Entries(Decl("t", "f", "function", Scope(FILE), path=path) for path in paths))
    assert [decl.path for decl in view.get("t", "f")] == ["a", "b"]


def test_a_memo_is_computed_once_and_replays_its_keys_and_those_of_inner_memos():
    view, runs = View(Entries()), []

    def outer():
        runs.append("outer")
        view.get("t", "a")
        view.memo("inner", None, view.get, "t", "b")
        return 7

    view.get("t", "before")
    assert view.memo("outer", None, outer) == 7
    view.start_file()
    assert view.memo("outer", None, outer) == 7
    assert (runs, view.asked()) == (["outer"], hashes("a", "b"))


def test_a_result_that_met_a_cycle_is_not_kept_for_the_next_file():
    view = View(Entries())

    def chain(name, other):
        return view.memo(name, "cycle", lambda: f"{name} {chain(other, name)}")

    assert chain("a", "b") == "a b cycle"
    view.start_file()
    assert chain("b", "a") == "b a cycle"


@pytest.mark.parametrize("known", [0, MAX_DEPTH // 2, MAX_DEPTH])
def test_what_is_too_deep_does_not_depend_on_what_is_memoised(known):
    view = View(Entries())

    def depth(n):
        return view.memo(n, None, lambda: depth(n - 1) + 1) if n else 0

    assert depth(known) == known
    view.start_file()
    with pytest.raises(TooDeep):
        depth(MAX_DEPTH + 1)


def test_a_reference_depends_on_the_name_that_it_asked_for_and_not_on_its_neighbours():
    world = World({"a.py": "def f(): ...\ndef g(): ...", "b.py": "import a\na.«f»()"})
    for _ in ("computed", "memoised"):
        world.found()
        asked = world.resolver.view.asked()
        assert [name for name in "fg" if key_hash(table_key(FILE, "a.py"), name) in asked] == ["f"]
