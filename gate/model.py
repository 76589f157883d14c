"""The results that commands give. Their field names are the public JSON."""

from __future__ import annotations

from typing import Literal, NewType, get_args

from msgspec import Struct

Risk = Literal["NONE", "LOW", "MEDIUM", "HIGH", "CRITICAL"]
Verdict = Literal["pass", "warn", "fail"]
SymbolId = NewType("SymbolId", str)
"""`shop/tax.py::Rates.of`. The id of a file is its path. Lookups take any text, and what they give is an id."""

ChangeKind = Literal["body", "signature", "added", "removed", "moved"]
Effect = Literal["neutral", "additive", "behaviour", "contract"]
Lowering = Literal["effect", "updated-callers", "not-wide", "compatible", "dependency"]
Direction = Literal["upstream", "downstream"]

RISKS: tuple[Risk, ...] = get_args(Risk)
HARMLESS_EFFECTS: tuple[Effect, ...] = ("neutral", "additive")


def path_of(symbol_id: str) -> str:
    """The file that a symbol id names."""
    return symbol_id.partition("::")[0]


def name_of(symbol_id: str) -> str:
    """The qualified name in a symbol id; for a file, its path."""
    return symbol_id.partition("::")[2] or symbol_id


class Counts(Struct, frozen=True):
    """What a risk level is read from. Tests and inferred processes are left out."""

    direct: int = 0
    total: int = 0
    processes: int = 0
    modules: int = 0


class Reason(Struct, frozen=True):
    """The count that set a risk level, and the threshold that it reached."""

    count: str
    value: int
    limit: int


class Dependent(Struct):
    """A symbol in a radius. `path` and `line` locate the reference that joins it to `via`."""

    id: str
    depth: int
    via: str
    edge: str
    confidence: float
    dispatch: bool
    path: str
    line: int
    module: str | None = None
    edited: bool = False
    """The same change also edited this symbol."""
    tested: bool = False
    """A test reaches this symbol, at any depth."""
    updated: bool = False
    """The same change wrote its every reference to the changed symbol, so it is rated as a change of its own."""
    maybe_tested: bool = False
    """No test is known to reach it, and one may: through a framework's hook, or a request whose URL is not known."""

    @property
    def is_untested(self) -> bool:
        return not self.tested and not self.maybe_tested


class Process(Struct, frozen=True):
    """An execution flow. `kind` is main, script, route, command, task, declared or inferred."""

    name: str
    entry: str
    kind: str


class ModuleHit(Struct, frozen=True):
    name: str
    hits: int
    direct: bool


class Reference(Struct, frozen=True):
    """A test's reference to `via`, at `line` of the test's file."""

    via: str
    edge: str
    confidence: float
    dispatch: bool
    line: int


class TestHit(Struct, frozen=True, omit_defaults=True):
    __test__ = False

    id: str
    path: str
    depth: int
    reference: Reference | None = None
    """In a radius, what joins the test to it."""


class Gap(Struct, frozen=True):
    """Source that could not be fully analysed."""

    path: str
    reason: str


class PossibleCaller(Struct, frozen=True):
    """A reference that spells a symbol's name, and that the graph links to it only by a guess."""

    id: str
    path: str
    line: int


class Upgrade(Struct, frozen=True):
    """A dependency's versions or ranges, as its manifest or lock file writes them. `new` is None if it was removed."""

    old: str
    new: str | None
    compatible: bool
    """By its ecosystem's versioning."""


class Change(Struct):
    """A changed symbol and its radius. `line` is at the base for a removed or moved symbol."""

    id: str
    kind: ChangeKind
    path: str
    line: int
    moved_to: str | None = None
    effect: Effect = "behaviour"
    effect_reasons: list[str] = []
    """What changed, in words: "became async", "only a log statement"."""
    reach: Risk = "NONE"
    """The level of `counts` by the plain matrix."""
    risk: Risk = "NONE"
    lowered_by: Lowering | None = None
    """The rule that made `risk` lower than `reach`."""
    counts: Counts = Counts()
    rated_counts: Counts | None = None
    """If the change updated any caller: the counts without those, and without what is reached only through them."""
    dependents: list[Dependent] = []
    processes: list[Process] = []
    modules: list[ModuleHit] = []
    reason: Reason | None = None
    """What set `risk`. Its value is one of `rated_counts` where those were rated."""
    symbol_kind: str = ""
    test: bool = False
    """The symbol is test code, so its risk is NONE."""
    old_signature: str | None = None
    new_signature: str | None = None
    possible_callers: int = 0
    """References of the same name that were left out for being below the confidence floor."""
    possible: list[PossibleCaller] = []
    """Where each of those stands."""
    upgrade: Upgrade | None = None
    """For a dependency."""

    @property
    def is_rated_on_fewer(self) -> bool:
        """Whether the count that set its risk is less than the one in `counts`, for leaving out updated callers."""
        return self.reason is not None and self.reason.value < getattr(self.counts, self.reason.count)


class Broken(Struct):
    """A site that is invalid: provably, or as a suspect probably. `symbol` encloses it, and it spells `name`."""

    path: str
    line: int
    symbol: str
    rule: str
    message: str
    name: str = ""
    cause: str | None = None
    """The changed symbol that broke it, where one did."""
    chain: list[str] = []
    """The symbols from `cause` to `symbol`, where the break is more than one hop out."""
    old_signature: str | None = None
    new_signature: str | None = None
    doubt: str | None = None
    """For a suspect: why the source cannot prove it."""


class Silenced(Struct, frozen=True):
    """A broken site or a suspect that the policy sets aside."""

    site: Broken
    reason: str


class Waiver(Struct, frozen=True):
    kind: Literal["trailer", "label", "review"]
    by: str
    reason: str


class BoundaryLink(Struct, frozen=True):
    """A reference, at `path` and `line`, by which one part of the repository depends on another."""

    source: str
    target: str
    path: str
    line: int
    source_part: str = ""
    """In a cycle, the package or module that holds `source`."""
    target_part: str = ""
    added: bool = True
    """False for a link of a cycle that the base already had."""


class Violation(Struct):
    """A rule that a change crossed. A waived one has the action `warn`."""

    rule: str
    action: Literal["warn", "fail"]
    message: str
    waived_by: Waiver | None = None
    symbols: list[str] = []
    measured: str | None = None
    limit: str | None = None
    waivable: bool = False
    custom: bool = False
    """`rule` is one of the policy's own, which may share its name with a built-in check."""
    links: list[BoundaryLink] = []
    """For `adds_dependency` the new references, and for `adds_cycle` each cycle link by link."""


class Owner(Struct, frozen=True):
    """A CODEOWNERS owner, with their files that the change reaches and does not touch."""

    owner: str
    paths: list[str]


class Package(Struct, frozen=True):
    """A package that a change reaches. `path` is its folder, "." for the root."""

    name: str
    path: str
    changed: bool
    """It holds a changed file."""
    via: str
    """The changed file or symbol that put it here."""
    reason: str
    """Why it is here, in words."""
    ecosystems: tuple[str, ...] = ()
    """Of its manifests: npm, pypi, go, cargo, maven, nuget."""
    chain: tuple[str, ...] = ()
    """From `via` to this package: symbol ids, and the folders of packages where manifests were followed."""


class Affected(Struct, kw_only=True):
    """The result of `affected`."""

    schema: int = 1
    base: str
    head: str
    packages: list[Package] = []
    gaps: list[Gap] = []
    total: int = 0
    """How many packages the repository has."""
    by_manifests: list[str] = []
    """The paths that manifests alone would give: the changed packages and all that depend on them."""


class ConsumerCounts(Struct, frozen=True):
    dependents: int = 0
    broken: int = 0
    suspects: int = 0
    gaps: int = 0
    possible: int = 0


class Consumer(Struct, kw_only=True):
    """Another checkout, judged at its commit `head` as if it took the change.

    Paths and ids are its own, but for a site's `cause`, and a `via` that is not among its dependents.
    """

    name: str
    head: str
    dependents: list[Dependent] = []
    broken: list[Broken] = []
    suspects: list[Broken] = []
    gaps: list[Gap] = []
    uses: list[str] = []
    """The names of our packages that it takes, and "HTTP routes" if it requests any."""
    unrelated: bool = False
    """Its graph was read, and nothing in it leads to this repository."""
    possible: list[PossibleCaller] = []
    counts: ConsumerCounts = ConsumerCounts()
    withheld: bool = False
    """All but `name` and `counts` was left out, because the report may be public and the consumer private."""


class Report(Struct, kw_only=True):
    """The result of `check`. Changes come riskiest first."""

    schema: int = 1
    base: str
    head: str
    verdict: Verdict = "pass"
    risk: Risk = "NONE"
    changes: list[Change] = []
    broken: list[Broken] = []
    suspects: list[Broken] = []
    consumers: list[Consumer] = []
    violations: list[Violation] = []
    tests: list[TestHit] = []
    gaps: list[Gap] = []
    size: int = 0
    """How many symbols the repository has outside tests, which says how wide a radius is. 0 if none was needed."""
    range: str = ""
    """The range in words, such as `origin/main...working tree`."""
    files: list[str] = []
    """Every path that differs between base and head. None: the range is empty."""
    not_analysed: list[str] = []
    """Those of `files` that are in no language that is read, such as templates, data and docs."""
    owners: list[Owner] = []
    silenced: list[Silenced] = []
    notices: list[str] = []
    trailer: str | None = None
    """The commit trailer that would waive a risk failure here, if the policy honours one."""
    packages: list[Package] = []
    """In `ci`, for a repository of several packages: those that the change reaches."""


class Impact(Struct, kw_only=True):
    """The result of `impact`."""

    schema: int = 1
    target: str
    direction: Direction
    risk: Risk | None = None
    counts: Counts = Counts()
    dependents: list[Dependent] = []
    processes: list[Process] = []
    modules: list[ModuleHit] = []
    tests: list[TestHit] = []
    gaps: list[Gap] = []
    path: str = ""
    line: int = 1
    signature: str | None = None
    reason: Reason | None = None
    possible_callers: int = 0
    possible: list[PossibleCaller] = []
    owners: list[Owner] = []
    consumers: list[Consumer] = []
    members: list[str] = []
    """The symbols inside a type or a file. Each has references of its own."""
    with_members: bool = False
    """The walk started at those too."""
