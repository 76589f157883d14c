"""Real git repositories, and the real command."""

import gc
import os
import tempfile
from pathlib import Path

import pytest

from tests.support import Project

SLOW = (
    "tests/web/",
    "test_no_token_is_cosmetic",
    "tests/reliability/",
    "tests/index/",
    "tests/hooks/",
    "tests/agents/",
)


def pytest_collection_modifyitems(items):
    """Slow tests start first, so that no process is left alone with one at the end."""
    items.sort(key=lambda item: next((at for at, part in enumerate(SLOW) if part in item.nodeid), len(SLOW)))


def pytest_collection_finish():
    """Collect garbage as seldom as the command does, and never scan the thousands of collected tests."""
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """Apart from the tests' own folders, all of which pytest lists to number each new one."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, homes):
    """No test sees the user's git settings, home folder or CI variables."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "GITLAB_", "CI_", "PRE_COMMIT_", "XDG_", "BLAST_GATE_")):
            monkeypatch.delenv(name)
    for name in ("CI", "NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    home = Path(tempfile.mkdtemp(dir=homes))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.org")


@pytest.fixture
def project(tmp_path):
    return Project.create(tmp_path / "project")
