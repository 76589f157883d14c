import json
import random
import time

import jsonschema
import pytest
import yaml
from msgspec import structs

from gate.errors import UsageError
from gate.git import Repo
from gate.policy import load_policy
from gate.policy.keys import PRESETS
from gate.policy.load import parse_policy, preset
from gate.policy.model import Rule, Silencer, Waivers, When
from gate.policy.schema import schema_text
from gate.resources import resource
from tests.support import ROOT

FULL = """\
version: 1
extends: strict
warn_on: low
fail_on: high
on_broken: warn
on_suspect: ignore
on_gap: ignore
on_rule: fail
max_depth: 2
min_confidence: 0.5
thresholds:
  critical: {direct: 40, modules: off}
exclude: ["gen/**", "!vendor/ours/**"]
tests: ["qa/**"]
modules: {billing: ["src/billing/**"]}
entry_points: ["jobs/*.py::run"]
rules:
  - name: auth
    when: {changes: a, reaches: b, kind: [signature], effect: contract, risk: high, untested: true, counts: {direct: 2}}
    then: warn
    message: Ask the café.
    waivable: false
silence:
  - {path: a.py, symbol: "a.py::f", name: g, rule: missing-symbol, reason: Injected.}
waivers: {trailer: Accepted, trailer_in_ci: true, label: ok, review: write}
rate_by: reach
gateways: {/api: /, "https://api.example.org": /v1}
on_consumer: fail
"""
SCHEMA = json.loads(resource("rules", "policy.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


def read(text):
    policy = parse_policy(text if isinstance(text, bytes) else text.encode(), "p.yaml")
    return structs.replace(policy, source=None, glob_lines=())


def test_every_key_is_read():
    policy = read(FULL)
    assert (policy.warn_on, policy.fail_on, policy.on_broken, policy.on_gap) == ("low", "high", "warn", "ignore")
    assert (policy.max_depth, policy.min_confidence, policy.rate_by) == (2, 0.5, "reach")
    assert policy.thresholds == preset("default").thresholds | {
        "critical": {"direct": 40, "processes": 5, "total": 200}
    }
    assert (policy.exclude, policy.tests) == (("gen/**", "!vendor/ours/**"), ("qa/**",))
    assert policy.gateways == {"/api": "/", "https://api.example.org": "/v1"}
    assert (policy.modules, policy.entry_points) == ({"billing": ("src/billing/**",)}, ("jobs/*.py::run",))
    when = When(
        changes=("a",),
        reaches=("b",),
        kind=("signature",),
        effect=("contract",),
        risk="high",
        untested=1,
        counts={"direct": 2},
    )
    assert policy.rules == (Rule(name="auth", when=when, then="warn", message="Ask the café.", waivable=False),)
    assert policy.silence == (
        Silencer(path="a.py", symbol="a.py::f", name="g", rule="missing-symbol", reason="Injected.", line=24),
    )
    assert policy.waivers == Waivers(trailer="Accepted", trailer_in_ci=True, label="ok", review="write")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_as_saved(encoding, newline):
    assert read(FULL.replace("\n", newline).encode(encoding)) == read(FULL)


@pytest.mark.parametrize("text", ["", "\n", "# nothing\n", "---\n", "{}", "null", "exclude:\nrules:\nfail_on:\n"])
def test_an_empty_file_is_the_default(text):
    assert read(text) == preset("default")


SPELLINGS = [
    ("fail_on: HIGH", "fail_on: high"),
    ("fail_on: no", "fail_on: never"),
    ("warn_on: Off", "warn_on: never"),
    ("on_gap: off", "on_gap: ignore"),
    ("thresholds: {CRITICAL: {direct: 40}}", "thresholds: {critical: {direct: 40}}"),
    ("thresholds: {medium: off}", "thresholds: {medium: {direct: no, total: null}}"),
    ("exclude: gen/**", "exclude: [gen/**]"),
    ("waivers: off", "waivers: {trailer: no, label: false, review: off}"),
    ("waivers: {trailer: 'Ok:'}", "waivers: {trailer: Ok}"),
    ("rules: {name: a, when: {kind: Removed}}", "rules: [{name: a, when: {kind: [removed]}, then: fail}]"),
    ("rules: [{name: a, when: {risk: [critical, high]}}]", "rules: [{name: a, when: {risk: high}}]"),
    ("tests: &t [qa]\nexclude: *t", "tests: [qa]\nexclude: [qa]"),
    (
        "thresholds: {high: &h {direct: 9, total: 50}, critical: {<<: *h, total: 90}}",
        "thresholds: {high: {direct: 9, total: 50}, critical: {direct: 9, total: 90}}",
    ),
]


@pytest.mark.parametrize(("typed", "clean"), SPELLINGS)
def test_as_typed(typed, clean):
    assert read(typed) == read(clean) != preset("default")
    VALIDATOR.validate(yaml.safe_load(typed))


def test_as_pasted_from_a_web_page():
    assert read(FULL.replace(" ", "\xa0").replace("fail_on", "\u200bfail_on")) == read(FULL)


def test_words_that_yaml_would_convert_stay_text():
    assert read("modules: {no: [on], 1.10: x}").modules == {"no": ("on",), "1.10": ("x",)}
    assert read("max_depth: '4'").max_depth == 4


FAULTS_OF_SHAPE = [
    ("version: 1\nfail-on: high", "2: unknown key 'fail-on'. Did you mean 'fail_on'?"),
    ("fail_on: hgih", "1: fail_on cannot be 'hgih'. Did you mean 'high'?"),
    ("fail_on: yes", "1: fail_on cannot be 'yes'. Use one of: low, medium, high, critical, never."),
    ("extends: ../other.yaml", "1: extends cannot be"),
    ("version: 2", "1: this blast-gate reads version 1"),
    ("- a", "1: the policy must be a mapping"),
    ("fail_on:high", "1: the policy must be a mapping"),
    ("\nmax_depth: three", "2: max_depth must be a whole number from 1 to 20, not 'three'"),
    ("max_depth: 0", "1: max_depth must be"),
    ("max_depth: true", "1: max_depth must be"),
    ("min_confidence: 70", "1: min_confidence must be a number from 0 to 1"),
    ("min_confidence: 0,7", "1: min_confidence must be a number from 0 to 1"),
    ("thresholds:\n  high:\n    driect: 3", "3: unknown key 'driect' in thresholds.high. Did you mean 'direct'?"),
    ("thresholds: {high: {direct: -1}}", "1: thresholds.high.direct must be a whole number"),
    ("exclude: {a: b}", "1: exclude must be a glob or a list of globs, not a mapping"),
    ("rules:\n  - when: {kind: body}", "2: a rule needs 'name'"),
    ("rules:\n  - {name: a, when: {}}", "2: rules.when needs a condition"),
    ("rules:\n  - {name: risk, when: {kind: body}}", "2: 'risk' is a built-in check"),
    ("rules:\n  - {name: a, when: {kind: remove}}", "2: rules.when.kind cannot be 'remove'. Did you mean 'removed'?"),
    ("silence: [{symbol: a}]", "1: a silencer needs 'reason'"),
    ("silence: [{path: a.py, reason: x}]", "1: a silencer needs 'symbol', or 'path' with"),
    ("waivers: {trailer: two words}", "1: waivers.trailer must be off or a trailer's name"),
]
OTHER_FAULTS = [
    ("fail_on: high\n\nfail_on: low", "3: duplicate key 'fail_on', first on line 1"),
    ("thresholds:\n  high: {direct: 9}\n  HIGH: {total: 40}", "3: duplicate key 'HIGH'"),
    ("thresholds:\n  medium: {direct: 9}\n  high: {direct: 8}", "2: thresholds are out of order: medium.direct (9)"),
    ("thresholds:\n  high: {direct: 50}", "2: thresholds are out of order: high.direct (50) is above critical.direct"),
    ("rules: [{name: a, when: {kind: body}},\n  {name: a, when: {kind: body}}]", "2: two rules are named 'a'"),
    ("rules:\n  - name: a\n    when:\n      kind: body\n      reaches:", "5: rules.when.reaches is empty"),
    ("rules: [{name: a, when: {risk: [low, high]}}]", "1: rules.when.risk must be one level"),
    ("exclude: [a.py::f]", "1: exclude takes paths, not symbols"),
    ("exclude:\n  - *.py", "Put quotes around a glob"),
    ("exclude:\n  - !vendor/ours", "Put quotes around a glob"),
    ("```yaml\nfail_on: high\n```", "Remove the Markdown fence"),
    ("thresholds:\n\thigh: {}", "Indent with spaces"),
    ("exclude: [a\nfail_on: high\n", "1: not valid YAML"),
    ("fail_on: high\n---\nfail_on: low", "3: a second YAML document"),
    ("version: 1\nfail_on: h\x07igh", "2: this line holds a control character"),
    ('"\\e[2J": 1', "unknown key '\\x1b[2J'"),
    ("tests: !!python/object/apply:os.getcwd []", "YAML tags"),
    ("tests: &a [*a]", "names no anchor"),
]
LIMITS = [
    ("#" * 300_000, "larger than 256 KiB"),
    ("tests: " + "[" * 20 + "]" * 20, "nested more than 16"),
    ("tests: " + "[" * 100_000, " nest"),
    ("a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)), "more than 20,000"),
    ("tests: '" + "{a,b}" * 100 + "'", "more than 64 alternatives"),
    ("tests: " + "a" * 2000, "longer than 1,000"),
    ("tests: [&a " + "a" * 900 + ", *a" * 5000 + "]", "more than 100,000 characters"),
    ("max_depth: " + "9" * 9000, "max_depth must be"),
]


@pytest.mark.parametrize(("text", "message"), FAULTS_OF_SHAPE + OTHER_FAULTS + LIMITS, ids=lambda text: text[:30])
def test_a_fault_is_named_with_its_line(text, message):
    started = time.process_time()
    with pytest.raises(UsageError) as caught:
        read(text)
    assert message in str(caught.value)
    assert str(caught.value).startswith("p.yaml")
    assert time.process_time() - started < 2


def test_lowering_critical_alone_is_in_order():
    assert read("thresholds: {critical: {direct: 2}}").thresholds["critical"]["direct"] == 2


def test_the_shipped_schema_is_current():
    shipped = resource("rules", "policy.schema.json").read_text("utf-8")
    assert shipped == schema_text(), "Run: python -m gate.policy.schema > rules/policy.schema.json"


def test_a_policy_that_release_0_1_wrote_keeps_its_meaning():
    text = (ROOT / "tests/policy/written_by_0.1.0.yaml").read_text("utf-8")
    VALIDATOR.validate(yaml.safe_load(text))
    policy = read(text)
    assert (policy.warn_on, policy.fail_on, policy.on_broken, policy.on_suspect) == (
        "medium",
        "critical",
        "fail",
        "warn",
    )
    assert policy.thresholds == yaml.safe_load(text)["thresholds"] != preset("default").thresholds
    examples = read(text.replace("# exclude", "exclude").replace("# rules", "rules").replace("#   ", "  "))
    assert (examples.exclude, examples.rules[0].when.kind) == (("examples/**",), ("signature", "removed"))


def test_the_schema_agrees_with_the_loader():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    assert SCHEMA["properties"].keys() == yaml.safe_load(FULL).keys()
    for text in (FULL, "", *(resource("rules", f"{name}.yaml").read_text() for name in PRESETS)):
        VALIDATOR.validate(yaml.safe_load(text))
    assert [text for text, _ in FAULTS_OF_SHAPE if VALIDATOR.is_valid(yaml.safe_load(text))] == []


def test_fuzz_gives_a_policy_or_one_line():
    chance = random.Random(5)
    pieces = [*"[]{}:,-*&!|>'\"\\#\n\t ?%@\0é\x85", "<<: ", "&a ", "*a", "off", "- ", "\\ud800", "\\U99999999", "---\n"]
    outcomes = set()
    for _ in range(1500):
        text = FULL
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice((0, 1, 5, 30)) :]
        try:
            read(text)
            outcomes.add("read")
        except UsageError as error:
            assert str(error).startswith("p.yaml:") and "\n" not in str(error), text
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_where_the_file_is_found(project):
    first = project.commit({".blast-gate.yml": "fail_on: low"})
    project.write({".blast-gate.yml": "fail_on: high"})
    repo = Repo.open(project.root)
    assert load_policy(repo, repo.snapshot(first)).fail_on == "low"
    assert load_policy(repo, repo.snapshot(None)).fail_on == "high"
    assert load_policy(repo, repo.empty()) == preset("default")
    with pytest.raises(UsageError, match="cannot read the policy"):
        load_policy(repo, repo.empty(), project.root / "absent.yaml")
    both = project.commit({".blast-gate.yaml": ""})
    with pytest.raises(UsageError, match="Keep one"):
        load_policy(repo, repo.snapshot(both))


def test_a_linked_policy_is_refused_not_ignored(project):
    project.write({"real.yaml": "fail_on: low"})
    (project.root / ".blast-gate.yaml").symlink_to("real.yaml")
    commit = project.commit()
    repo = Repo.open(project.root)
    for rev in (commit, None):
        with pytest.raises(UsageError, match="symbolic link"):
            load_policy(repo, repo.snapshot(rev))
