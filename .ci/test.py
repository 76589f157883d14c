#!/usr/bin/env python3
"""Set up .venv with the development tools, then run the tests. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from environment import ROOT, python_with

# The slow tests come first. Handed out in large chunks, they would all go to one process.
PARALLEL = ["-n", "auto", "--maxschedchunk", "4"]
MEMORY = Path("/dev/shm")
ROOM = 2 << 30


def has_room_in_memory() -> bool:
    """Thousands of repositories and databases take a fifth less time there. Their hooks must be able to run."""
    if not MEMORY.is_dir() or not os.access(MEMORY, os.W_OK):
        return False
    return shutil.disk_usage(MEMORY).free > ROOM and not os.statvfs(MEMORY).f_flag & os.ST_NOEXEC


environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
if has_room_in_memory():
    environment.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))
command = [python_with("dev"), "-m", "pytest", "-q", *PARALLEL, *sys.argv[1:]]
sys.exit(subprocess.call(command, cwd=ROOT, env=environment))
