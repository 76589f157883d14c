"""The report and the explorer, clicked through in Chromium."""

import re
from itertools import combinations

from playwright.sync_api import expect

from gate.model import Broken, Change, Dependent, Gap, Report, Violation, path_of
from gate.report.evidence import Evidence
from gate.report.formats import html
from tests.report import test_levels as levels
from tests.report.samples import AWKWARD, doubting
from tests.web.shop import LOAD, NAMES


def report_of(*changes, **fields):
    return Report(base="a" * 40, head="worktree", changes=list(changes), files=["db.py"], **fields)


def dependent(id, depth, via, module="app", **fields):
    return Dependent(id, depth, via, "CALLS", 0.9, False, path_of(id), 1, module, **fields)


def large(count=5000):
    found = []
    for at in range(count):
        depth = 1 if at < count // 10 else 2 if at < count * 4 // 10 else 3
        via = LOAD if depth == 1 else found[at % (count // 10) + (depth - 2) * (count // 10)].id
        module = f"app/part{at % 23 % 14}"
        found.append(dependent(f"{module}/file{at % 31}.py::handler_{at}", depth, via, module, tested=at % 3 > 0))
    return Change(LOAD, "body", "store/db.py", 1, risk="CRITICAL", dependents=found)


def test_a_level_is_explained_and_harmless_changes_fold(tab):
    page = tab.open(html.render(levels.report_of(levels.change(counts=levels.ROUTES), levels.logged())))
    expect(page.get_by_role("cell", name="lowered to HIGH: the radius is narrow")).to_be_visible()
    expect(page.locator(".heading .level")).to_contain_text(
        "tax body changed: effect behaviour, reach CRITICAL, lowered to HIGH"
    )
    folded = page.get_by_text("lowered to LOW: no existing use is affected")
    expect(folded).to_be_hidden()
    page.get_by_text("1 harmless change, rated LOW: wrap").click()
    expect(folded).to_be_visible()


def test_selecting_and_filtering_a_report(tab, shop):
    page = tab.open(shop.gate("check", "--format", "html").out)
    expect(page.get_by_role("heading", level=1)).to_contain_text("FAIL 1 broken reference")
    expect(page.locator(".reasons")).to_contain_text("[broken]")
    assert tab.listed() == NAMES
    assert tab.drawn() == NAMES | {"load"}
    assert tab.drawn(".centre") == {"load"}
    assert tab.drawn("node.broken") == {"find_user"}
    assert tab.drawn(".untested") == NAMES - {"find_user"}
    assert set(page.locator(".sector text").all_text_contents()) == {"store", "api", "jobs"}

    tab.click_node("page")
    expect(tab.panel.locator(".marked")).to_contain_text("return profile(key)")
    expect(tab.panel.locator("dl")).to_have_text(re.compile("Confidence0.85.*Owner@api-team"))
    path = {("page", "profile"), ("profile", "find_user"), ("find_user", "load")}
    assert tab.edges(".lit") == path
    page.reload()
    assert tab.edges(".lit") == path
    tab.panel.get_by_role("button", name="profile").click()
    expect(tab.panel.locator(".marked")).to_contain_text("# </script><b>bold</b>")
    page.keyboard.press("Escape")
    assert tab.edges(".lit") == set()

    page.get_by_label("Depth").select_option("1")
    assert tab.listed() == tab.drawn() - {"load"} == {"find_user", "sweep", "LOADERS"}
    page.get_by_label("uses", exact=True).uncheck()
    assert tab.listed() == {"find_user", "sweep"}
    page.get_by_role("button", name="Clear the filters").click()
    page.get_by_label("Confidence", exact=True).select_option("0.9")
    assert tab.listed() == {"find_user", "sweep", "LOADERS", "profile"}
    page.get_by_label("tests", exact=True).check()
    assert ("test_find", "find_user") in tab.edges()
    page.get_by_label("untested only").check()
    assert tab.listed() == {"sweep", "LOADERS", "profile"}
    page.get_by_label("Filter by name").fill("PROF")
    assert tab.listed() == {"profile"}
    assert tab.drawn() == {"profile", "find_user", "load"}


def test_the_table_works_by_keyboard_and_both_themes_are_there(tab, shop):
    tab.page.emulate_media(color_scheme="dark")
    page = tab.open(shop.gate("check", "--format", "html").out)
    rows = tab.table("Dependents").locator("tbody tr")
    expect(rows.first).to_have_text(re.compile(r"1find_usercalls loadbrokenstore/users.py:5return load.*0.9store@core"))
    rows.first.get_by_role("button").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(rows.nth(1)).to_have_attribute("aria-current", "true")
    expect(rows.nth(1)).to_contain_text("untested")
    assert tab.drawn(".selected") == {"LOADERS"}
    tab.table("Dependents").get_by_role("button", name="Module").press("Enter")
    expect(rows.last).to_contain_text("find_user")

    expect(page.locator("body")).to_have_css("background-color", "rgb(14, 17, 24)")
    page.get_by_role("button", name="Light theme").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 246, 249)")


def test_five_thousand_dependents_fold_until_they_can_be_read_and_each_can_be_reached(tab):
    change = large()
    last = change.dependents[-1]
    site = Broken(last.path, 1, last.id, "missing-member", "It is gone.", cause=LOAD)
    tab.page.set_viewport_size({"width": 1600, "height": 1000})
    page = tab.open(html.render(report_of(change, broken=[site])))
    expect(page.get_by_role("heading", name="Dependents")).to_contain_text("5,000")
    boxes = tab.label_boxes()
    assert 20 < len(boxes) < 100
    assert not [1 for a, b in combinations(boxes, 2) if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]]
    assert tab.drawn("node.broken") == {"handler_4999"}

    tab.panel.get_by_role("button", name="app/part0").click()
    tab.click_node(min(label for label in tab.drawn(".fold") if label.startswith("part0/file")))
    expect(tab.panel.get_by_role("heading", level=2)).to_have_text(re.compile(r"\d+ symbols in app/part0/file"))
    tab.panel.get_by_role("button", name="Unfold this file").click()
    expect(page.locator(".scope")).to_contain_text("app/part0/file")
    assert tab.listed() <= tab.drawn()
    page.go_back()
    page.go_back()
    expect(page.locator(".scope")).to_be_hidden()

    tab.table("Dependents").get_by_role("button", name="Hop").dblclick()
    chosen = tab.table("Dependents").locator("tbody button").nth(30)
    assert chosen.inner_text() not in tab.drawn()
    chosen.click()
    assert tab.drawn(".selected") == {chosen.inner_text()}
    assert len(tab.edges(".lit")) == 3


def test_several_changes_share_one_radius_and_each_has_its_own(tab):
    a, b = "db.py::a", "db.py::b"
    first = Change(a, "body", "db.py", 1, dependents=[dependent("x.py::x", 1, a), dependent("y.py::y", 2, "x.py::x")])
    second = Change(b, "removed", "db.py", 5, dependents=[dependent("y.py::y", 1, b)])
    added = [Change(f"db.py::new{at}", "added", "db.py", 9) for at in range(6)]
    sites = [
        Broken("z.py", 1, "z.py", "missing-name", "`b` was removed.", cause=b),
        Broken("w.py", 1, "w.py::w", "missing-name", "`c` is not defined."),
    ]
    page = tab.open(html.render(report_of(first, second, *added, broken=sites)))
    assert tab.edges() == {("x", "a"), ("y", "b"), ("z.py", "b")}
    assert tab.drawn("node.broken") == {"z.py", "w"}
    assert "6 more changes" in tab.drawn(".centre")
    page.get_by_label("Changed symbol", exact=True).select_option(a)
    assert tab.edges() == {("x", "a"), ("y", "x")}
    assert tab.listed() == {"x", "y"}

    feeds = [dependent(f"feeds.py::{kind}BookmarksFeedOfUser.items", 1, a) for kind in ("Unread", "Shared")]
    tab.open(html.render(report_of(Change(a, "body", "db.py", 1, dependents=feeds))))
    assert {label[:6] for label in tab.drawn("node.untested")} == {"Unread", "Shared"}


def test_names_and_source_stay_text(tab):
    words = [*AWKWARD, "</script><script>alert(1)</script>", "<!--<script>", "__proto__", "\udcff"]
    found = [dependent(f"{word.replace(':', '')}.py::{word}", 1, LOAD, word) for word in words]
    evidence = Evidence({one.path: {1: word} for one, word in zip(found, words, strict=True)}, {found[0].path: words})
    report = report_of(
        Change(LOAD, "signature", "store/db.py", 1, dependents=found, old_signature=words[0], new_signature=words[1]),
        violations=[Violation(word, "warn", word) for word in words],
        broken=[Broken(one.path, 1, one.id, "rule", one.id) for one in found[:3]],
        gaps=[Gap(word, word) for word in words],
        range=words[0],
    )
    page = tab.open(html.render(report, evidence))
    tab.table("Dependents").get_by_role("button", name=words[0]).click()
    expect(tab.panel.locator(".marked code")).to_have_text(words[0])
    assert len(tab.listed()) == len(words)
    assert page.locator("img, a, script").count() == 0
    assert "\u202e" not in page.locator("body").inner_text()


def test_reports_with_nothing_to_draw_say_so(tab):
    page = tab.open(html.render(Report(base="a" * 40, head="worktree")))
    expect(page.get_by_role("heading", level=1)).to_contain_text("The range is empty")
    tab.open(html.render(report_of(Change(LOAD, "added", "store/db.py", 1))))
    expect(page.locator(".canvas")).to_have_count(0)
    expect(tab.table("Changed symbols")).to_contain_text("no dependents")


def test_suspects_are_drawn_and_listed_apart_from_broken_sites(tab):
    page = tab.open(html.render(doubting()))
    assert (tab.drawn("node.suspect"), tab.drawn("node.broken")) == ({"bill", "mail"}, set())
    expect(page.locator(".faults")).to_contain_text("Not proved: the receiver's type is unknown.")
    expect(tab.table("Changed symbols")).to_contain_text("audit.py:2")
    expect(page.locator(".columns")).to_contain_text("cart.html")
    tab.click_node("bill")
    expect(tab.panel.locator(".fault.suspect")).to_contain_text("was removed from")


def test_the_impact_of_a_symbol_with_its_tests(tab, shop):
    tab.open(shop.gate("impact", "find_user", "--include-tests", "--format", "html").out)
    assert tab.edges() == {("profile", "find_user"), ("page", "profile"), ("test_find", "find_user")}
    assert tab.drawn(".test") == {"test_find"}


def test_exploring_from_the_change_by_search_to_the_source(tab, explorer, shop):
    page = tab.visit(explorer.url)
    expect(page.get_by_role("heading", level=1)).to_contain_text("FAIL")
    assert tab.listed() == NAMES
    page.keyboard.press("/")
    page.keyboard.type("user")
    page.keyboard.press("Enter")
    tab.table("Symbols").get_by_role("link", name="find_user").click()
    expect(page).to_have_title(re.compile("^find_user"))
    page.wait_for_load_state()
    assert tab.listed() == {"profile", "page"}
    page.get_by_role("link", name="Downstream").click()
    expect(tab.table("Dependencies")).to_be_visible()
    assert tab.edges() == {("find_user", "load")}
    tab.click_node("load")
    tab.panel.get_by_role("link", name="store/users.py:5").click()
    expect(page.locator(".listing .marked")).to_contain_text("return load(key=key)")
    page.go_back()
    expect(tab.panel.get_by_role("heading", level=2)).to_have_text("load")

    shop.write({"cart.py": "from store.db import load\n\n\nclass Cart:\n    def page(self):\n        load(1)\n"})
    page.goto(explorer.url + "symbol?id=page&direction=downstream")
    tab.errors.remove("Failed to load resource: the server responded with a status of 400 (Bad Request)")
    page.get_by_role("link", name="cart.py::Cart.page").click()
    expect(tab.table("Dependencies")).to_contain_text("load")
    page.goto(explorer.url + "symbol?id=Cart&direction=downstream")
    expect(page.locator(".members")).to_contain_text("The walk does not start at its 1 member.")
    page.get_by_role("link", name="Include the members").click()
    expect(tab.table("Dependencies")).to_contain_text("cart.py:6")

    found = tab.table("Symbols").locator("tbody tr")
    for words, count in (("page", 2), ("cart page", 1)):
        page.goto(f"{explorer.url}search?q={words}")
        expect(found).to_have_count(count)
    page.goto(explorer.url + "search?q=cart sweep")
    expect(page.locator(".heading")).to_contain_text("No symbol has all of these words.")


def test_exploring_modules_and_processes(tab, explorer):
    page = tab.visit(explorer.url)
    page.get_by_role("link", name="Modules").click()
    expect(tab.table("Modules")).to_be_visible()
    assert tab.edges() == {("api", "store"), ("jobs", "store")}
    tab.click_node("api")
    expect(page).to_have_url(explorer.url + "modules#select=api")
    assert tab.edges(".uses") == tab.edges() == {("api", "store")}
    tab.panel.get_by_role("button", name="store").click()
    expect(tab.panel.get_by_role("link", name="load")).to_be_visible()

    page.get_by_role("link", name="Processes").click()
    page.get_by_label("Filter by name").fill("nightly")
    tab.table("Processes").get_by_role("link").first.click()
    expect(tab.table("Steps")).to_be_visible()
    assert {("main", "sweep"), ("sweep", "load")} <= tab.edges()
    tab.click_node("load")
    expect(tab.panel).to_contain_text("jobs/nightly.py:7")
    tab.panel.get_by_role("link", name="What depends on it").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("load")


def test_a_wide_and_deep_flow_is_drawn_a_part_at_a_time(tab, explorer, shop):
    wide = "".join(f"def side{at}(): ...\n" for at in range(60))
    deep = "".join(f"def step{at}(): step{at + 1}()\n" for at in range(8)) + "def step8(): ...\n"
    calls = "".join(f"    side{at}()\n" for at in range(60))
    shop.write({"big.py": f'{wide}{deep}if __name__ == "__main__":\n    step0()\n{calls}'})
    page = tab.visit(explorer.url)
    page.goto(explorer.url + "process?entry=big.py")
    assert "41 more, in the panel" in tab.drawn()
    tab.table("Steps").get_by_role("button", name="step7").click()
    assert tab.drawn() == {"… step4", "step5", "step6", "step7", "step8"}
