import pytest

from gate.check import Options, check
from gate.git import Repo
from gate.model import Waiver
from tests.policy.sample import library, sources

POLICY = ".blast-gate.yaml"
ACCEPTED = "Change\n\nBlast-Radius-Accepted: every caller was checked"
WITHOUT_LONE = {"lib.py": library()["lib.py"].partition("def lone")[0]}


@pytest.fixture
def start(project):
    def start(files=None):
        project.commit(sources() | (files or {}))
        project.git("checkout", "-q", "-b", "topic")

    return start


def judge(project, head="HEAD", **options):
    repo = Repo.open(project.root)
    return check(repo, repo.span("main", head), Options(**options))


def outcome(report):
    return report.verdict, [f"{one.rule}:{one.action}{'*' * bool(one.waived_by)}" for one in report.violations]


def test_a_wide_change_fails_and_names_the_owners_of_untouched_code(project, start):
    start({"CODEOWNERS": "* @core\n/app/ @app\n/app/some.py @edited\n"})
    edited = {"app/some.py": sources()["app/some.py"] + "\n# A note.\n"}
    project.commit(library(wide=1, some=1) | edited | {"tests/test_a.py": "def test_a():\n    assert 1\n"})
    report = judge(project)
    assert outcome(report) == ("fail", ["risk:fail"])
    rated = [(change.id, change.risk) for change in report.changes]
    assert rated[:2] == [("lib.py::wide", "CRITICAL"), ("lib.py::some", "MEDIUM")]
    assert rated[-1] == ("tests/test_a.py::test_a", "NONE")
    assert [(owner.owner, owner.paths) for owner in report.owners] == [("@app", ["app/wide.py"])]
    assert outcome(judge(project, fail_on="never")) == ("warn", ["risk:warn"])


def test_a_trailer_covers_what_its_author_saw_and_no_more(project, start):
    start()
    project.commit(library(wide=1), ACCEPTED)
    assert judge(project).violations[0].waived_by == Waiver("trailer", "Test", "every caller was checked")
    project.commit(library(wide=2, some=1))
    assert outcome(judge(project)) == ("warn", ["risk:warn*"])
    project.write({"lib.py": library(wide=2)["lib.py"].replace("wide()", "wide(flag=None)")})
    assert judge(project, head=None).verdict == "fail"
    project.commit(library(wide=2, broad=1))
    report = judge(project)
    assert outcome(report) == ("fail", ["risk:fail"])
    assert "does not cover lib.py::broad" in report.notices[0]
    project.commit({}, ACCEPTED)
    assert judge(project).verdict == "warn"


def test_a_trailer_does_not_cover_a_higher_level(project, start):
    start({POLICY: "fail_on: medium"})
    project.commit(library(some=1), ACCEPTED)
    # Callers that the change itself wrote would not be counted, so these come from the base.
    project.git("checkout", "-q", "main")
    project.commit({"app/more.py": sources()["app/wide.py"].replace("wide", "some")})
    project.git("checkout", "-q", "topic")
    project.git("merge", "-q", "--no-edit", "main")
    assert outcome(judge(project)) == ("fail", ["risk:fail"])


def test_a_trailer_outlives_a_merge_from_the_base_and_gains_nothing_by_it(project, start):
    start()
    project.commit(library(wide=1), ACCEPTED)
    project.git("checkout", "-q", "main")
    project.commit(library(broad=1))
    project.git("checkout", "-q", "topic")
    project.git("merge", "-q", "--no-edit", "main")
    assert judge(project).verdict == "warn"
    project.commit(library(wide=1, broad=2))
    assert judge(project).verdict == "fail"


@pytest.mark.parametrize(
    ("policy", "message", "in_ci", "verdict", "notice"),
    [
        ("", "Change\n\nBlast-Radius-Accepted:", False, "fail", "needs a reason"),
        ("", ACCEPTED, True, "fail", "does not count in CI"),
        ("waivers: {trailer_in_ci: yes}", ACCEPTED, True, "warn", ""),
        ("waivers: {trailer: off}", ACCEPTED, False, "fail", ""),
        ("rules: {name: r, when: {kind: body}}", ACCEPTED, False, "warn", ""),
        ("rules: {name: r, when: {kind: body}, waivable: no}", ACCEPTED, False, "fail", ""),
    ],
)
def test_where_a_trailer_counts(project, start, policy, message, in_ci, verdict, notice):
    start({POLICY: policy})
    project.commit(library(wide=1), message)
    report = judge(project, in_ci=in_ci)
    assert report.verdict == verdict
    assert [notice in each for each in report.notices] == ([True] if notice else [])


def test_other_waivers_are_sought_only_for_a_waivable_failure(project, start):
    start()
    asked = []

    def find_waiver(report, policy):
        asked.append(report.risk)
        return Waiver("label", "maintainer", policy.waivers.label)

    project.commit(WITHOUT_LONE, ACCEPTED)
    assert outcome(judge(project, find_waiver=find_waiver)) == ("fail", ["broken:fail"])
    project.commit(library(wide=1))
    assert outcome(judge(project, in_ci=True, find_waiver=find_waiver)) == ("warn", ["risk:warn*"])
    assert asked == ["CRITICAL"]


def test_in_ci_a_change_cannot_loosen_what_judges_it(project, start):
    start({"CODEOWNERS": "* @base"})
    project.commit(library(wide=1) | {"CODEOWNERS": "* @head", ".gitattributes": "lib.py linguist-generated"})
    local = judge(project)
    assert (local.verdict, local.changes) == ("pass", [])
    assert local.notices == ["Not judged: 1 changed source file that the policy or .gitattributes excludes."]
    project.commit({POLICY: "fail_on: never"})
    for report in (judge(project, in_ci=True), judge(project, policy_from="base")):
        assert (report.verdict, report.owners[0].owner) == ("fail", "@base")
        assert report.notices == [f"This change edits the policy ({POLICY}), and is judged by the base's policy."]
    project.commit({POLICY: "fail_on: nevr"})
    assert "The edited policy is invalid" in judge(project, in_ci=True).notices[1]
    assert project.gate("check", "--base", "main").code == 2


def test_broken_sites_stay_consistent_with_the_verdict(project, start):
    start()
    project.commit(WITHOUT_LONE)
    (site,) = judge(project).broken

    def under(text):
        project.write({"candidate.yaml": text})
        report = judge(project, policy_file=project.root / "candidate.yaml")
        return report.verdict, len(report.broken), len(report.silenced), len(report.notices)

    assert under("on_broken: warn") == ("warn", 1, 0, 0)
    assert under("on_broken: ignore") == ("pass", 0, 0, 0)
    assert under(f"silence: {{path: {site.path}, name: {site.name}, reason: Injected.}}") == ("pass", 0, 1, 0)
    assert under(f"silence: {{path: {site.path}, name: other, reason: Injected.}}") == ("fail", 1, 0, 1)


def test_explain(project, start):
    from gate.proofs.rules import all_rules

    names = sorted(all_rules())
    start({POLICY: "thresholds: {critical: {direct: 77}}\nrules: {name: Ours, when: {kind: body}, message: Ask Ops.}"})
    listed = project.gate("explain", "--format", "json").json["rules"]
    built_in = ["risk", "broken", "suspect", "consumer", "gap", "rate_by"]
    assert [rule["name"] for rule in listed] == [*built_in, "Ours", *names]
    assert all(name in project.gate("explain").out for name in ("Ours", names[0]))
    assert "direct >= 77" in project.gate("explain", "risk").out
    assert "Ask Ops." in project.gate("explain", "ours").out
    assert "silence:" in project.gate("explain", names[0]).out
    unknown = project.gate("explain", "risc")
    assert unknown.code == 2
    assert "Did you mean 'risk'?" in unknown.err
