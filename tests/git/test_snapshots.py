"""Snapshots, blobs and differences, in repositories as they are found."""

import os
import subprocess
import sys

import pytest

from gate.errors import AnalysisError, UsageError
from gate.git import FileChange, Repo
from tests.support import Project

LONG = "".join(f"def f{n}():\n    return {n}\n" for n in range(20))
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs symlinks and any bytes in file names")


def texts(repo, snapshot):
    return {path: repo.read(blob) for path, blob in repo.files(snapshot).items()}


def paths(changes):
    return [(change.old_path, change.new_path) for change in changes]


def git_files(project):
    return {file: file.read_bytes() for file in (project.root / ".git").rglob("*") if file.is_file()}


def assert_worktree_equals_its_commit(project):
    before = git_files(project)
    repo = Repo.open(project.root)
    worktree = repo.snapshot(None)
    seen = texts(repo, worktree)
    assert git_files(project) == before
    commit = project.commit()
    fresh = Repo.open(project.root)
    assert seen == texts(fresh, fresh.snapshot(commit))
    assert repo.diff(worktree, repo.snapshot(commit)) == []
    return seen


def clone(project, *flags):
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("clone", "-q", *flags, project.root.as_uri(), "../clone")
    return Project(project.root.parent / "clone")


@pytest.mark.parametrize("flags", [(), ("--object-format=sha256",), ("--ref-format=reftable",)], ids=str)
def test_every_repository_format(tmp_path, flags):
    if subprocess.run(["git", "init", "-q", *flags, str(tmp_path / "probe")], capture_output=True).returncode:
        pytest.skip(f"this git is too old for {flags[0]}")
    project = Project.create(tmp_path / "project", *flags)
    project.commit({"a.py": "a", "d/b.py": LONG, "gone.py": "g", ".gitignore": "*.log\n"})
    project.write({"a.py": "edited", "d/b.py": None, "e/b.py": LONG + "x", "gone.py": None, "x.log": ""})
    repo = Repo.open(project.root)
    span = repo.span(None, None)
    assert paths(repo.diff(span.base, span.head, True)) == [("a.py", "a.py"), ("d/b.py", "e/b.py"), ("gone.py", None)]
    assert repo.size(repo.blob_at(span.base, "d/b.py")) == len(LONG)
    assert repo.size(repo.blob_at(span.head, "a.py")) == 6
    assert repo.staged().tree == span.base.tree
    assert repo.files(repo.empty()) == {}
    assert set(assert_worktree_equals_its_commit(project)) == {".gitignore", "a.py", "e/b.py"}


def test_every_state_of_the_index(project):
    project.commit(dict.fromkeys(["staged", "both", "undone", "uncached", "to_folder", "to_file/x", "mode"], "0"))
    project.write({"staged": "1", "both": "1", "undone": "1", "added_then_gone": "1", "intent": "1"})
    project.git("add", "staged", "both", "undone", "added_then_gone")
    project.git("add", "-N", "intent")
    project.git("rm", "-q", "--cached", "uncached")
    project.write({"both": "2", "undone": "0", "added_then_gone": None, "to_folder": None, "to_file/x": None})
    (project.root / "to_file").rmdir()
    (project.root / "mode").chmod(0o755)
    project.write({"to_folder/x": "3", "to_file": "3", "-dash": "4", "a b/é.py": "5"})
    repo = Repo.open(project.root)
    index = (project.root / ".git/index").read_bytes()
    staged = texts(repo, repo.staged())
    assert (project.root / ".git/index").read_bytes() == index
    assert staged["both"] == b"1" and "intent" not in staged and "uncached" not in staged
    assert not {"undone", "uncached", "mode", "added_then_gone"} & set(repo.snapshot(None).overrides)
    assert assert_worktree_equals_its_commit(project)["both"] == b"2"


def test_conversions_give_the_blobs_of_a_commit(project):
    project.commit({"was_crlf.py": b"a\r\n", "was_lf.py": b"a\n"})
    project.git("config", "core.autocrlf", "true")
    project.write({".gitattributes": "wide.py working-tree-encoding=UTF-16\nid.py ident\n"})
    project.write({"was_crlf.py": b"a\r\nb\r\n", "was_lf.py": b"a\r\nc\r\n", "wide.py": "é\n".encode("utf-16")})
    project.write({"id.py": "# $Id: 123 $\n"})
    seen = assert_worktree_equals_its_commit(project)
    assert (seen["was_crlf.py"], seen["was_lf.py"]) == (b"a\r\nb\r\n", b"a\nc\n")
    assert (seen["wide.py"], seen["id.py"]) == ("é\n".encode(), b"# $Id$\n")


@pytest.mark.parametrize("later", ["2", None])
def test_a_file_edited_during_a_run_is_not_served_under_its_old_id(project, later):
    project.write({"a.py": "1"})
    repo = Repo.open(project.root)
    snapshot = repo.snapshot(None)
    project.write({"a.py": later})
    with pytest.raises(AnalysisError, match=r"a\.py changed while"):
        repo.read_path(snapshot, "a.py")


@posix
def test_odd_paths_and_symlinks(project):
    project.commit({"was_file.py": "x", "real/a.py": "a"})
    project.write({os.fsdecode(b"caf\xe9/a.py"): "1", 'new\nline "q".py': "2", "was_file.py": None, ":(top)": "3"})
    (project.root / "was_file.py").symlink_to("../outside.py")
    (project.root / "link").symlink_to("real")
    repo = Repo.open(project.root)
    span = repo.span("HEAD", None)
    old = repo.blob_at(span.base, "was_file.py")
    assert FileChange("was_file.py", "was_file.py", old, None) in repo.diff(span.base, span.head)
    assert set(assert_worktree_equals_its_commit(project)) == {
        "caf\\xe9/a.py",
        'new\nline "q".py',
        "real/a.py",
        ":(top)",
    }
    assert repo.read_path(repo.snapshot("HEAD"), "caf\\xe9/a.py") == b"1"
    assert repo.blob_at(repo.snapshot("HEAD"), "link/a.py") is None


@posix
def test_a_root_that_is_not_utf8(tmp_path):
    project = Project.create(tmp_path / os.fsdecode(b"r\xe9po"))
    project.commit({"a.py": "1"})
    repo = Repo.open(project.root)
    assert texts(repo, repo.snapshot(None)) == {"a.py": b"1"}


def test_submodules(project):
    inner = Project.create(project.root / "lib")
    inner.commit({"x.py": "1"})
    project.commit({"a.py": "1"})
    repo = Repo.open(project.root)
    base = repo.snapshot("HEAD")
    inner.write({"x.py": "dirty"})
    Project.create(project.root / "untracked").commit({"y.py": "1"})
    assert repo.diff(base, repo.snapshot(None)) == []
    inner.commit()
    assert repo.diff(base, repo.snapshot(None)) == [FileChange("lib", "lib", None, None, submodule=True)]
    assert set(repo.files(repo.snapshot(None))) == {"a.py"}
    assert Repo.open(inner.root).root == inner.root


def test_a_filtered_file_is_its_pointer_as_with_lfs(project):
    project.git("config", "filter.pointer.clean", "git hash-object --stdin")
    project.write({".gitattributes": "big.py filter=pointer\n", "big.py": LONG})
    pointer = project.git("hash-object", "--no-filters", "big.py")
    assert assert_worktree_equals_its_commit(project)["big.py"] == f"{pointer}\n".encode()


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index", "split"])
def test_sparse_and_split_indexes(project, index):
    project.commit({"in/a.py": "1", "out/b.py": "2"})
    if index == "split":
        project.git("config", "core.splitIndex", "true")
        project.git("update-index", "--split-index")
    else:
        project.git("sparse-checkout", "set", "--cone", index, "in")
    project.write({"in/a.py": "3"})
    project.git("add", "in")
    project.write({"in/c.py": "4"})
    repo = Repo.open(project.root)
    assert texts(repo, repo.staged()) == {"in/a.py": b"3", "out/b.py": b"2"}
    assert assert_worktree_equals_its_commit(project) == {"in/a.py": b"3", "in/c.py": b"4", "out/b.py": b"2"}


@pytest.mark.parametrize("filter", ["blob:none", "tree:0"])
def test_partial_clones_fetch_what_they_lack(project, filter):
    project.commit({"d/a.py": "old a", "d/b.py": "old b", "d/c.py": "old c"})
    project.commit({"d/a.py": "a", "d/b.py": "b", "d/c.py": "c"})
    repo = Repo.open(clone(project, f"--filter={filter}").root)
    a, b, c = (change.old_blob for change in repo.diff(repo.snapshot("HEAD~1"), repo.snapshot("HEAD")))
    assert repo.read(a) == b"old a"
    repo.prefetch([a, b])
    project.root.rename(project.root.with_name("offline"))
    assert repo.read(b) == b"old b"
    with pytest.raises(AnalysisError, match="partial clone"):
        repo.prefetch([c])
    with pytest.raises(AnalysisError, match="partial clone"):
        repo.read(c)


def test_a_lost_object_is_an_error(project):
    project.commit({"a.py": "1"})
    blob = project.git("rev-parse", "HEAD:a.py")
    file = project.root / ".git/objects" / blob[:2] / blob[2:]
    file.chmod(0o600)
    file.unlink()
    with pytest.raises(AnalysisError, match="missing or damaged"):
        Repo.open(project.root).read(blob)


def test_bare(project):
    head = project.commit({"a.py": "1", ".gitignore": "gen/\n"})
    repo = Repo.open(clone(project, "--bare").root)
    assert (repo.root, repo.snapshot(None).label, repo.span(None, None).head.label) == (None, head, head)
    assert repo.ignored(["gen/a.py", "a.py"]) == {"gen/a.py"}
    with pytest.raises(UsageError, match="bare"):
        repo.staged()


def test_a_subfolder_of_a_linked_worktree(project):
    project.commit({"a/b/c.py": "1"})
    project.git("worktree", "add", "-q", "../linked")
    linked = Project(project.root.parent / "linked")
    linked.write({"a/b/c.py": "2"})
    repo = Repo.open(linked.root / "a/b")
    assert (repo.root, repo.common_dir, repo.prefix) == (linked.root, project.root / ".git", "a/b/")
    assert texts(repo, repo.snapshot(None)) == {"a/b/c.py": b"2"}


def test_a_hooks_variables_apply_only_to_its_repository(project, tmp_path, monkeypatch):
    other = Project.create(tmp_path / "other")
    other.commit({"o.py": "o"})
    project.commit({"d/a.py": "1"})
    project.write({"d/a.py": "2"})
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/next-index")
    project.git("add", "-A")
    for git_dir in (None, project.root / ".git"):
        if git_dir:
            monkeypatch.setenv("GIT_DIR", str(git_dir))
            monkeypatch.setenv("GIT_INDEX_FILE", str(git_dir / "next-index"))
        monkeypatch.chdir(project.root / "d")
        own, foreign = Repo.open(project.root / "d"), Repo.open(other.root)
        assert (own.root, texts(own, own.staged())) == (project.root, {"d/a.py": b"2"})
        assert texts(foreign, foreign.staged()) == {"o.py": b"o"}


def test_a_work_tree_named_by_variables(project, tmp_path, monkeypatch):
    project.commit({"a.py": "1"})
    monkeypatch.setenv("GIT_DIR", str((project.root / ".git").rename(tmp_path / "store")))
    monkeypatch.setenv("GIT_WORK_TREE", str(project.root))
    project.write({"a.py": "2"})
    for folder in (project.root, tmp_path):
        monkeypatch.chdir(folder)
        repo = Repo.open(folder)
        assert texts(repo, repo.snapshot(None)) == {"a.py": b"2"}


def test_not_a_repository(tmp_path):
    with pytest.raises(UsageError, match="not in a git repository"):
        Repo.open(tmp_path)
    with pytest.raises(UsageError, match="not a directory"):
        Repo.open(tmp_path / "nowhere")


def test_renames_prefer_the_same_name_and_need_half_the_content(project):
    project.commit({"a/x.py": "same", "a/y.py": "same", "long.py": LONG, "other.py": "one\ntwo\n"})
    project.write(dict.fromkeys(["a/x.py", "a/y.py", "long.py", "other.py"]))
    project.commit({"b/y.py": "same", "c/x.py": "same", "m.py": LONG[:300], "n.py": LONG[:450], "o.py": "one\nthree\n"})
    repo = Repo.open(project.root)
    found = paths(repo.diff(repo.snapshot("HEAD~1"), repo.snapshot("HEAD"), renames=True))
    assert [pair for pair in found if all(pair)] == [("a/y.py", "b/y.py"), ("a/x.py", "c/x.py"), ("long.py", "n.py")]
    assert len(found) == 6


def test_ignored_agrees_with_git(project):
    top = "*.log\n!keep.log\n/build/\n!build/back.py\nout/*\n!out/in/\n**/gen\n[\n!\ndocs/**/*.c\nlib/\n"
    project.write({".gitignore": top, "pkg/.gitignore": "_version.py\n!*.log\n!lib/\n"})
    names = "a.log keep.log build/a.py build/back.py pkg/build/a.py out/a out/in/a a/gen/b pkg/a.log pkg/x/_version.py"
    names = [*names.split(), "_version.py", "docs/a/b.c", "docs/b.h", "lib/a.py", "pkg/lib/a.py", "x/lib"]
    expected = set(project.git("check-ignore", *names).split())
    assert len(expected) == 8
    assert Repo.open(project.root).ignored([*names, "../a.log", ""]) == expected
