"""Reports to render."""

from gate.model import (
    Broken,
    Change,
    Counts,
    Dependent,
    Gap,
    ModuleHit,
    Owner,
    PossibleCaller,
    Process,
    Reason,
    Report,
    Silenced,
    TestHit,
    Violation,
    Waiver,
    path_of,
)

BASE, HEAD = "a" * 40, "b" * 40
LOAD, FIND, CHECK, MAIN = "db.py::load", "users.py::find", "auth.py::Guard.check", "app.py::main"

AWKWARD = [
    "<img src=x onerror=alert(1)>",
    "</details></code><!--",
    "[click](https://example.org) ![x](y)",
    "x]: https://example.org",
    "`tick` ``two`` ```",
    "`a`_b_ `c`**d**",
    "@octocat #12 GH-12 :tada: www.example.org $x$",
    "a|b \\| c\\",
    '"] --> evil["x %%{init: {}}%% #35; fa:fa-car',
    "one\n::error::two\r\n# three\n\n```",
    "::set-output name=x::y ##[error]z 100%25, c:d",
    "\x1b[2J\x1b]8;;evil\x07 \u202e \x9b",
    "__init__ *x* ~~y~~ &amp; [bold red]z",
    "end",
]


def dependent(id, depth, via, line=7, **fields):
    return Dependent(id, depth, via, "CALLS", 0.9, False, path_of(id), line, **fields)


def failing(line=12, callers=0):
    extra = [dependent(f"jobs/j{n}.py::job{n}", 1, LOAD, tested=True) for n in range(callers)]
    dependents = [
        dependent(FIND, 1, LOAD, edited=True, tested=True),
        dependent(CHECK, 2, FIND, line),
        dependent(MAIN, 3, CHECK, tested=True),
        *extra,
    ]
    signatures = {"old_signature": "def load(id) -> User", "new_signature": "def load(id) -> Row"}
    change = Change(
        LOAD,
        "signature",
        "db.py",
        line - 9,
        effect="contract",
        effect_reasons=["the result has another type"],
        reach="HIGH",
        risk="HIGH",
        counts=Counts(1 + callers, 3 + callers, 1, 3),
        reason=Reason("modules", 3, 3),
        dependents=dependents,
        processes=[Process("main", MAIN, "main"), Process("sync", "x.py::sync", "inferred")],
        modules=[ModuleHit("users", 1, True), ModuleHit("auth", 1, False), ModuleHit("app", 1, False)],
        possible_callers=2,
        **signatures,
    )
    message = "`Row` has no member `role`."
    site = Broken("auth.py", line, CHECK, "missing-member", message, "role", LOAD, [LOAD, FIND, CHECK], **signatures)
    return Report(
        base=BASE,
        head=HEAD,
        range="topic against main",
        verdict="fail",
        risk="HIGH",
        files=["db.py", "users.py"],
        changes=[change, Change("old.py::gone", "removed", "old.py", 4, effect="contract", reach="LOW", risk="LOW")],
        broken=[site],
        violations=[
            Violation("broken", "fail", "1 broken reference.", symbols=[CHECK]),
            Violation("risk", "fail", "Risk is HIGH.", symbols=[LOAD], waivable=True),
        ],
        tests=[TestHit("tests/test_db.py::test_load", "tests/test_db.py", 1)],
        owners=[Owner("@org/security", ["auth.py"])],
        trailer="Blast-Radius-Accepted",
    )


def saying(text):
    """A report with `text` in every field that a repository controls."""
    a, b, c = (f"{text}::{text}{n}" for n in "abc")
    reach = [Dependent(b, 1, a, "CALLS", 0.9, False, text, 1), Dependent(c, 2, b, "CALLS", 0.9, False, text, 2)]
    change = Change(a, "moved", text, 1, c, "contract", [text], "HIGH", "HIGH", counts=Counts(1, 2), dependents=reach)
    change.processes = [Process(text, a, "route")]
    harmless = Change(f"{a}2", "body", text, 4, None, "neutral", [text], "HIGH", "LOW", "effect", Counts(15, 15))
    change.modules, change.old_signature, change.new_signature = [ModuleHit(text, 1, True)], text, text + "2"
    change.possible_callers, change.possible = 1, [PossibleCaller(b, text, 3)]
    site = Broken(text, 1, c, "missing-member", text, text, a, [a, b, c], text, text + "2")
    return Report(
        base=BASE,
        head=HEAD,
        range=text,
        verdict="fail",
        risk="HIGH",
        files=[text],
        changes=[change, harmless],
        broken=[site],
        suspects=[Broken(text, 2, b, "missing-name", text, text, a, doubt=f"{text} {text}")],
        not_analysed=[f"{text}.html"],
        silenced=[Silenced(site, text)],
        violations=[Violation(text, "warn", text, Waiver("trailer", text, text), [a], waivable=True, custom=True)],
        tests=[TestHit(a, text, 1)],
        gaps=[Gap(text, text)],
        owners=[Owner(f"@{text}!", [text])],
        notices=[text],
        trailer=text,
    )


def doubting(action="warn"):
    """A removed method with two stale callers on untyped receivers, and a third that is only possible."""
    gone = "cart.py::Cart.grand_total"
    message, doubt = "`grand_total` was removed from `Cart`.", "the receiver's type is unknown"
    users = [PossibleCaller(f"{name}.py::{name}", f"{name}.py", 2) for name in ("bill", "mail", "audit")]
    suspects = [
        Broken(one.path, one.line, one.id, "missing-member", message, "grand_total", gone, doubt=doubt)
        for one in users[:2]
    ]
    return Report(
        base=BASE,
        head=HEAD,
        verdict=action,
        risk="LOW",
        files=["cart.py", "cart.html"],
        not_analysed=["cart.html"],
        changes=[
            Change(
                gone, "removed", "cart.py", 4, None, "contract", [], "LOW", "LOW", possible_callers=3, possible=users
            )
        ],
        suspects=suspects,
        violations=[Violation("suspect", action, "2 references are probably broken.", waivable=True)],
        trailer="Blast-Radius-Accepted",
    )
