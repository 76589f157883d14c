import json

import pytest

from gate.agents import events
from gate.errors import AnalysisError


def reply(folder, **event):
    text = events.respond(json.dumps(event).encode(), folder)
    return json.loads(text) if text else None


def test_claude_code_gets_callers_and_risk(shop, tmp_path):
    event = {"hook_event_name": "PostToolUse", "cwd": str(shop.root / "web"), "tool_name": "Grep"}
    event["tool_input"] = {"pattern": r"def\s+\bencodeRow\("}
    done = shop.spawn("-C", str(tmp_path), "augment", "--hook", input=json.dumps(event))
    output = done.json["hookSpecificOutput"]
    assert output["hookEventName"] == "PostToolUse"
    assert "store/db.py::encodeRow (function, line 12): risk LOW" in output["additionalContext"]
    assert "callers: Store.save (store/db.py:4)" in output["additionalContext"]


def test_cursor_gets_its_own_form(shop, tmp_path):
    event = {"hook_event_name": "postToolUse", "workspace_roots": [str(shop.root)], "cwd": "", "tool_name": "Shell"}
    assert "place_order" in reply(tmp_path, **event, tool_input={"command": "rg -n validate"})["additional_context"]


def test_it_is_silent_with_nothing_to_add(shop, tmp_path):
    assert reply(shop.root, tool_name="Grep", tool_input={"pattern": "nothing_here"}) is None
    assert reply(shop.root, tool_name="Bash", tool_input={"command": "pytest -k validate"}) is None
    assert reply(tmp_path, tool_name="Grep", tool_input={"pattern": "validate"}) is None


def test_a_failure_is_reported_but_is_never_a_veto(shop):
    shop.write({".blast-gate.yaml": "fail_on: sometimes\n"})
    with pytest.raises(AnalysisError, match="fail_on"):
        reply(shop.root, tool_name="Grep", tool_input={"pattern": "validate"})
    with pytest.raises(AnalysisError, match="not a hook event"):
        events.respond(b"[", shop.root)


def test_a_large_repository_is_not_indexed_from_the_hook(shop, monkeypatch):
    monkeypatch.setattr(events, "MAX_COLD_FILES", 2)
    assert "blast-gate index" in str(reply(shop.root, tool_name="Grep", tool_input={"pattern": "validate"}))
    assert shop.gate("augment", "validate|save", "--format", "json").json["total"] == 3
    assert "place_order" in str(reply(shop.root, tool_name="Grep", tool_input={"pattern": "validate"}))


@pytest.mark.parametrize(
    ("command", "patterns"),
    [
        ("cd src && grep -rn -A 3 --include '*.py' 'a b' . | head", ["a b"]),
        ("git grep -e one -e two -- src", ["one", "two"]),
        ("ls\nrg -t py name src", ["name"]),
        ("pytest | grep failed", []),
        ("echo grep this", []),
        ("grep 'open", []),
    ],
)
def test_patterns_in_shell_commands(command, patterns):
    assert list(events.searched_for(command)) == patterns


@pytest.mark.parametrize("command", [r"Select-String -Path src\*.py -Pattern validate", r".\bin\rg.exe validate .\ "])
def test_searches_in_powershell(shop, command):
    assert "validate" in str(reply(shop.root, tool_name="PowerShell", tool_input={"command": command}))


def test_cursors_roots_on_windows(shop, tmp_path):
    """Here `c:` is a folder's name, found from the current one as a drive would be."""
    (tmp_path / "c:").mkdir()
    (tmp_path / "c:/shop").symlink_to(shop.root)
    found = reply(tmp_path, workspace_roots=["/c:/shop"], tool_name="Grep", tool_input={"pattern": "validate"})
    assert "validate" in str(found)
