"""How files are grouped into modules, and what those are called."""

import random
from types import SimpleNamespace

from gate.impact.modules import ModuleMap, partition


def drawn(paths, weights, declared=None):
    settings = SimpleNamespace(
        is_test=lambda path: False, is_excluded=lambda path: False, declared_module=(declared or {}).get
    )
    return ModuleMap(partition(paths, weights, settings), settings)


def folder(path, count):
    """Files that each use the one before."""
    files = [f"{path}/f{n}.py" for n in range(count)]
    return files, [(one, other, 3) for one, other in zip(files[1:], files, strict=False)]


def application():
    """Two apps, and two dozen plug-ins that use only the first one's models."""
    paths, weights = [], []
    for path, count in [("app/core", 30), ("app/accounts", 20), *[(f"app/plugins/p{n}", 2) for n in range(24)]]:
        files, links = folder(path, count)
        paths += files
        weights += [*links, (files[-1], "app/core/f0.py", 9)]
    history = [f"app/core/migrations/{n:04}_step.py" for n in range(177)]
    weights += [(path, "app/accounts/f0.py", 5) for path in history]
    return [*paths, *history, "app/accounts/client.gen.ts", "app/accounts/migration/importer.py"], weights


def test_folders_stay_whole_and_history_and_generated_code_are_left_out():
    modules = drawn(*application())
    assert {one.name: len(one.files) for one in modules.modules} == {
        "app/accounts": 21,
        "app/core": 30,
        "app/plugins": 48,
    }
    assert modules.of("app/core/migrations/0001_step.py") == "app/core"
    assert modules.of("app/accounts/client.gen.ts") == "app/accounts"


def test_the_order_of_the_input_does_not_matter():
    paths, weights = application()
    shuffled = [random.Random(1).sample(each, len(each)) for each in (paths, weights)]
    assert drawn(*shuffled).modules == drawn(paths, weights).modules


def test_a_name_lists_the_folders_that_the_module_holds():
    icons, login, billing = folder("src/icons", 8), folder("src/login", 5), folder("src/billing", 8)
    uses = [(page, icon, 2) for page in login[0] for icon in icons[0]]
    modules = drawn(icons[0] + login[0] + billing[0], login[1] + billing[1] + uses)
    assert [one.name for one in modules.modules] == ["src/billing", "src/{icons,login}"]


def test_a_flat_folder_is_split_and_named_by_its_files():
    groups = [[f"lib/{name}{n}.py" for n in range(5)] for name in "ab"]
    weights = [(one, other, 1) for files in groups for one in files for other in files if one < other]
    modules = drawn(groups[0] + groups[1], [*weights, ("lib/b4.py", "lib/a3.py", 1)])
    assert [one.name for one in modules.modules] == [
        "lib/{a3.py,a0.py,a1.py,a2.py} + 1 more",
        "lib/{b4.py,b0.py,b1.py,b2.py} + 1 more",
    ]


def test_packages_stand_apart_where_plain_folders_would_join():
    (web, inner), (kit, others) = folder("web", 4), folder("kit", 4)
    weights = [*inner, *others, *[(one, other, 1) for one in web for other in kit]]
    assert [one.name for one in drawn(web + kit, weights).modules] == ["kit + web"]
    packaged = drawn([*web, *kit, "web/package.json", "kit/package.json"], weights)
    assert [one.name for one in packaged.modules] == ["kit", "web"]


def test_an_inferred_module_does_not_take_a_declared_name():
    files, links = folder("shop", 3)
    assert [one.name for one in drawn(files, links, {files[0]: "shop"}).modules] == ["shop", "shop (the rest)"]
