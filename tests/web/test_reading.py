"""The report as a reviewer reads it: in a small window, by keyboard, and with all that a change can touch."""

import re

from playwright.sync_api import expect

from gate.model import (
    BoundaryLink,
    Broken,
    Change,
    Consumer,
    ConsumerCounts,
    Package,
    Process,
    Upgrade,
    Violation,
)
from gate.report.evidence import Evidence
from gate.report.formats import html
from tests.web.shop import LOAD
from tests.web.test_browser import dependent, report_of

FOLDER = "apps/web-client/src/app/api/v1/team-settings"
MODULE = "apps/web-client/src/{app,billing,components} + 3 more"
TORN = """cells => cells.flatMap(cell => [...cell.querySelectorAll('.place .nowrap')])
    .filter(piece => piece.getClientRects().length > 1 || !/(\\/|:\\d+)$/.test(piece.textContent)
        || piece.getBoundingClientRect().right > piece.closest('td').getBoundingClientRect().right).length"""


def application():
    """Twelve handlers called GET, among sixty dependents with long paths and two owners."""
    handlers = [dependent(f"{FOLDER}/r{n}/route.ts::GET", 1, LOAD, MODULE) for n in range(12)]
    helpers = [
        dependent(f"{FOLDER}/lib/permissions{n}.ts::canViewTeam{n}", 2 + n // 24, via, MODULE)
        for n in range(48)
        for via in [handlers[n % 12].id if n < 24 else f"{FOLDER}/lib/permissions{n - 24}.ts::canViewTeam{n - 24}"]
    ]
    processes = [Process(f"GET /r{n}", one.id, "route") for n, one in enumerate(handlers)]
    processes += [Process(one.id, one.id, "inferred") for one in helpers[:8]]
    found = handlers + helpers
    change = Change(LOAD, "body", "store/db.py", 1, risk="HIGH", dependents=found, processes=processes)
    site = Broken("cli.ts", 1, "cli.ts", "missing-name", "It is gone.", cause=LOAD)
    line = "const team = await load(request.params.teamId, { include: { members: true, websites: true } });"
    owners = ("@example/platform-team", "@example/security")
    evidence = Evidence({one.path: {1: line} for one in found}, {one.path: owners for one in found})
    return html.render(report_of(change, broken=[site]), evidence)


def test_names_counts_and_layout_hold_at_every_width(tab):
    page = tab.open(application())
    assert {f"GET /r{n}" for n in range(12)} <= tab.listed()
    assert "GET" not in tab.drawn() and any(label.startswith("GET /r") for label in tab.drawn())
    expect(page.locator(".routes")).to_have_text("12 routes reached: GET /r0, GET /r1, GET /r2 and 9 more")
    expect(page.locator(".figures")).to_contain_text(re.compile("60 dependents.*12 processes"))
    expect(page.get_by_role("heading", name="Dependents")).to_contain_text("60, and 1 other place with a broken")
    expect(tab.panel.get_by_role("heading", name="Processes")).to_have_text("Processes (routes)12")
    expect(tab.panel.get_by_role("heading", name="Inferred")).to_have_text("Inferred flows, not counted8")

    table = tab.table("Dependents")
    for width in (1024, 1280, 1366, 1440):
        page.set_viewport_size({"width": width, "height": 768})
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert tab.letter_size() >= 11, width
        assert table.get_by_role("columnheader", name="Reference").bounding_box()["width"] > 270, width
        assert max(table.locator("tr").evaluate_all("rows => rows.map(row => row.offsetHeight)")) < 90, width
        assert table.locator("td").evaluate_all(TORN) == 0, width
        assert page.evaluate("document.documentElement.scrollWidth") == width
        chosen = table.get_by_role("button", name="GET /r7")
        chosen.scroll_into_view_if_needed()
        top = chosen.bounding_box()["y"]
        chosen.click()
        assert abs(chosen.bounding_box()["y"] - top) < 2, width
        expect(tab.panel.get_by_role("heading", name="GET /r7")).to_be_in_viewport()
        page.keyboard.press("Escape")

    page.get_by_label("Filter by name").fill("billing")
    assert tab.listed() == set()
    page.get_by_role("button", name="Clear the filters").press("Enter")
    expect(page.get_by_label("Filter by name")).to_be_focused()

    table.get_by_role("button", name="Symbol").dblclick()
    page.get_by_role("button", name="Show more").click()
    chosen = table.locator("tbody tr").nth(55)
    name = chosen.get_by_role("button").inner_text()
    chosen.get_by_role("button").click()
    page.reload()
    expect(table.get_by_role("columnheader", name="Symbol")).to_have_attribute("aria-sort", "descending")
    expect(chosen).to_have_attribute("aria-current", "true")
    expect(chosen.get_by_role("button")).to_have_text(name)

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(table.locator("tbody button").first).to_be_focused()


def test_dependencies_schemas_members_packages_and_consumers_are_shown(tab):
    upgrade = Upgrade("1.4.0", "2.0.0", compatible=False)
    moved = [Change(f"a.py::{one}", "moved", "a.py", 1, f"b.py::{one}", "contract") for one in ("Cart", "Cart.add")]
    changes = [
        Change("package.json::zod", "body", "package.json", 3, symbol_kind="dependency", upgrade=upgrade),
        Change("db/2.sql::boat.berth", "removed", "db/2.sql", 1, symbol_kind="column"),
        Change("schema.prisma::Boat.name", "signature", "schema.prisma", 4, symbol_kind="field"),
    ]
    site = Broken("shop.py", 9, "shop.py::pay", "missing-name", "`load` is gone.")
    consumers = [
        Consumer(name="shop", head="c" * 40, broken=[site], counts=ConsumerCounts(broken=1)),
        Consumer(name="secret", head="", counts=ConsumerCounts(dependents=4), withheld=True),
    ]
    crossing = Violation("layers", "fail", "No.", links=[BoundaryLink("core.py::run", "ui.py::draw", "core.py", 7)])
    packages = [Package("@shop/web", "apps/web", False, LOAD, "it uses `load`")]
    page = tab.open(
        html.render(report_of(*changes, *moved, consumers=consumers, packages=packages, violations=[crossing]))
    )
    expect(tab.table("Changed dependencies")).to_contain_text("changed from 1.4.0 to 2.0.0")
    expect(tab.table("Changed schemas and columns")).to_contain_text(re.compile("boat.berth.*Boat.name"))
    expect(tab.table("Changed symbols").locator("tbody tr")).to_have_text([re.compile("moved to b.py, with 1 member")])
    expect(page.locator(".consumers")).to_contain_text(
        re.compile("shop 1 broken reference.*load is gone.*shop.py:9pay.*secret 4 dependents Its details are withheld")
    )
    expect(page.locator(".crossings")).to_contain_text("core.py:7run → draw new")
    expect(page.locator(".columns")).to_contain_text("@shop/web apps/webit uses load")
