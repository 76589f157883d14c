import json

import pytest
import yaml

THEIRS = {
    ".mcp.json": '{\n\t"mcpServers": {\n\t\t"other": {\n\t\t\t"command": "é"\n\t\t}\n\t}\n}\n',
    ".claude/settings.json": json.dumps(
        {"model": "x", "hooks": {"PostToolUse": [{"matcher": "Edit", "hooks": [{"command": "fmt"}]}]}}, indent=4
    ),
    "CLAUDE.md": b"# Caf\xe9\r\nNo final line end",
    "AGENTS.md": "\ufeff# Ours\n",
}


def tree(root):
    found = (each for each in root.rglob("*") if ".git" not in each.parts)
    return {each.relative_to(root).as_posix(): each.is_file() and each.read_bytes() for each in found}


def test_it_writes_the_documented_formats(project):
    assert project.gate("setup").code == 0
    files = tree(project.root)
    server = {"type": "stdio", "command": "blast-gate", "args": ["mcp"]}
    hook = {"command": "blast-gate augment --hook", "timeout": 30}
    assert json.loads(files[".mcp.json"]) == {"mcpServers": {"blast-gate": server}}
    assert json.loads(files[".cursor/mcp.json"])["mcpServers"]["blast-gate"]["args"] == [
        "-C",
        "${workspaceFolder}",
        "mcp",
    ]
    assert json.loads(files[".claude/settings.json"]) == {
        "hooks": {"PostToolUse": [{"matcher": "Grep|Bash|PowerShell", "hooks": [{"type": "command", **hook}]}]}
    }
    assert json.loads(files[".cursor/hooks.json"]) == {
        "version": 1,
        "hooks": {"postToolUse": [{**hook, "matcher": "Grep|Shell"}]},
    }
    for name in ("exploring", "debugging", "impact", "refactoring"):
        front = yaml.safe_load(files[f".claude/skills/blast-gate-{name}/SKILL.md"].split(b"---")[1])
        assert (front["name"], list(front)) == (f"blast-gate-{name}", ["name", "description"])
    assert b"detect_changes" in files["CLAUDE.md"] == files["AGENTS.md"]


@pytest.mark.parametrize("before", [{}, THEIRS], ids=["empty", "theirs"])
def test_it_repeats_and_removal_restores_every_byte(project, before):
    project.write(before)
    original = tree(project.root)
    assert "+++ b/.mcp.json" in project.gate("setup", "--dry-run").out
    assert tree(project.root) == original
    project.gate("setup", "--command", "uv run blast-gate")
    project.gate("setup")
    assert tree(project.root)[".claude/settings.json"].count(b"augment") == 1
    assert project.gate("setup", "--format", "json").json["changes"] == []
    project.gate("setup", "--remove")
    assert tree(project.root) == original


@pytest.mark.parametrize(
    "files",
    [
        {".cursor/mcp.json": "{ // mine\n}"},
        {".mcp.json": '{"mcpServers": []}'},
        {".claude/settings.json": "[]"},
        {".cursor/hooks.json": '{"version": 2}'},
        {"AGENTS.md": "<!-- blast-gate:start -->\nmine\n"},
    ],
)
def test_a_file_that_it_does_not_understand_stops_everything(project, files):
    project.write(files)
    before = tree(project.root)
    done = project.gate("setup")
    assert (done.code, tree(project.root)) == (2, before)
    assert next(iter(files)) in done.err


def test_a_skill_that_the_user_took_over_is_left(project):
    project.write({".cursor/skills/blast-gate-impact/SKILL.md": "mine"})
    project.gate("setup", "--agent", "cursor")
    assert ".mcp.json" not in tree(project.root)
    assert tree(project.root)[".cursor/skills/blast-gate-exploring/SKILL.md"]
    assert "is your own" in project.gate("setup", "--remove").out
    assert [path for path, data in tree(project.root).items() if data] == [".cursor/skills/blast-gate-impact/SKILL.md"]


def test_linked_instructions_get_one_section_and_stay_linked(project, tmp_path):
    project.write({"AGENTS.md": "# Ours\n"})
    (project.root / "CLAUDE.md").symlink_to("AGENTS.md")
    project.gate("setup")
    assert (project.root / "CLAUDE.md").is_symlink()
    assert tree(project.root)["AGENTS.md"].count(b"blast-gate:start") == 1
    (project.root / "CLAUDE.md").unlink()
    (project.root / "CLAUDE.md").symlink_to(tmp_path / "notes.md")
    assert "outside the project" in project.gate("setup").err


def test_user_scope_writes_only_in_the_home_folder(project, tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    (home / ".claude.json").write_text('{\n  "token": "private",\n  "count": 1\n}\n')
    (home / ".claude.json").chmod(0o600)
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    before = tree(home)
    assert "private" not in project.gate("setup", "--user").out
    assert tree(project.root) == {}
    assert {".claude/settings.json", ".claude/CLAUDE.md", ".cursor/mcp.json"} <= tree(home).keys()
    assert list(json.loads(tree(home)[".claude.json"])) == ["token", "count", "mcpServers"]
    assert (home / ".claude.json").stat().st_mode & 0o777 == 0o600
    project.gate("setup", "--user", "--remove")
    assert tree(home) == before


def test_a_new_claude_md_does_not_hide_the_teams_agents_md(project):
    project.gate("setup", "--agent", "claude")
    project.write({"AGENTS.md": "# Ours\n"})
    for _ in range(2):
        assert project.gate("setup", "--agent", "claude").code == 0
        files = tree(project.root)
        assert files["CLAUDE.md"].startswith(b"@AGENTS.md\n") and b"detect_changes" not in files["CLAUDE.md"]
        assert files["AGENTS.md"].startswith(b"# Ours\n") and files["AGENTS.md"].count(b"blast-gate:start") == 1
    project.gate("setup", "--remove")
    assert tree(project.root) == {"AGENTS.md": b"# Ours\n"}


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (r".venv\Scripts\blast-gate.exe", [r".venv\Scripts\blast-gate.exe"]),
        (r'"C:\Program Files\uv.exe" run blast-gate', [r"C:\Program Files\uv.exe", "run", "blast-gate"]),
        (r"my\ tools/blast-gate", ["my tools/blast-gate"]),
    ],
)
def test_a_command_keeps_the_backslashes_of_a_windows_path(project, command, words):
    project.gate("setup", "--agent", "claude", "--command", command)
    server = json.loads(tree(project.root)[".mcp.json"])["mcpServers"]["blast-gate"]
    assert [server["command"], *server["args"]] == [*words, "mcp"]
