"""Judges many small edits with one real check: each gets a folder of its own in one repository.

    judged = effects(project, "a.py", [(OLD, NEW), ...], symbol="wrap")
    judged[0]    # ("neutral", ["only a log statement"])

`disguised` makes the edits of the seeded test: one that changes behaviour, inside some that are harmless.
"""

import random


def effects(project, name, edits, symbol, shared=None):
    """(effect, reasons) of `symbol` for each (old, new) text of the file `name`; None where it did not change.

    `{n}` in a text stands for the edit's number, for a package or namespace of its own. `shared` are other files.
    """
    paths = [f"e{number}/{name}" for number in range(len(edits))]
    for side in (0, 1):
        files = {path: edits[number][side].replace("{n}", str(number)) for number, path in enumerate(paths)}
        project.commit(files | (shared or {}))
    report = project.check()
    assert report["gaps"] == []
    found = {
        change["path"]: (change["effect"], change["effect_reasons"])
        for change in report["changes"]
        if change["id"].partition("::")[2].partition("(")[0] == symbol
    }
    return [found.get(path) for path in paths]


def replaced(text, replacements):
    """`text` after each (old, new) in turn."""
    for old, new in replacements:
        assert old in text, old
        text = text.replace(old, new)
    return text


def disguised(source, harmless, harmful, count, seed=1):
    """`count` pairs of texts: `source` after some of the harmless edits, and the same with one harmful edit too.

    An edit is a list of (old, new). The harmful one is made first, so the harmless ones must apply either way.
    """
    chance = random.Random(seed)
    for number in range(count):
        picked = sorted(chance.sample(range(len(harmless)), chance.randint(1, len(harmless))))
        cover = [replacement for at in picked for replacement in harmless[at]]
        yield replaced(source, cover), replaced(replaced(source, harmful[number % len(harmful)]), cover)


def check_disguises(project, name, source, symbol, harmless, harmful, count=30, shared=None):
    """Every mix of harmless edits is proved so, and none that hides a harmful edit is."""
    pairs = list(disguised(source, harmless, harmful, count))
    texts = [text for pair in pairs for text in pair]
    judged = effects(project, name, [(source, text) for text in texts], symbol, shared)
    for at, (text, each) in enumerate(zip(texts, judged, strict=True)):
        assert each[0] in (("behaviour", "contract") if at % 2 else ("neutral", "additive")), (each, text)
