#!/usr/bin/env python3
"""Set up .venv with the development tools, then run the tests. Arguments go to pytest."""

import subprocess
import sys

from environment import ROOT, python_with

# The slow tests come first. Handed out in large chunks, they would all go to one process.
PARALLEL = ["-n", "auto", "--maxschedchunk", "4"]

sys.exit(subprocess.call([python_with("dev"), "-m", "pytest", "-q", *PARALLEL, *sys.argv[1:]], cwd=ROOT))
