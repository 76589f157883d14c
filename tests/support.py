"""A throwaway repository that tests edit, commit and judge."""

import contextlib
import io
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code in (0, 1), self.err
        return json.loads(self.out)


@dataclass
class Project:
    root: Path

    @classmethod
    def create(cls, root, *init_flags):
        root.mkdir(parents=True, exist_ok=True)
        project = cls(root)
        project.git("init", "-q", "-b", "main", "--template=", *init_flags)
        return project

    def git(self, *words):
        command = ["git", "-c", "maintenance.auto=false", *words]  # Each commit would start a second process.
        done = subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def write(self, files):
        """Write text or bytes by path; None deletes."""
        for path, content in files.items():
            file = self.root / path
            if content is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, files=None, message="Change"):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def gate(self, *words):
        """Run the command in this process, which saves its start-up."""
        from gate.cli import run

        out, err = io.StringIO(), io.StringIO()
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            code = run(["-C", str(self.root), *words])
        return Outcome(code, out.getvalue(), err.getvalue())

    def spawn(self, *words, **options):
        """Run the command as a process of its own."""
        command = [sys.executable, "-P", "-m", "gate", *words]
        done = subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=False, **options)
        return Outcome(done.returncode, done.stdout, done.stderr)

    def check(self, *words):
        """The JSON report on the last commit."""
        return self.gate("check", "--base", "HEAD~1", "--head", "HEAD", "--format", "json", *words).json
