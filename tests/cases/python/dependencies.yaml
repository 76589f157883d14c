- name: python/dependency-changes-its-major-version
  why: Nothing is provably broken, but its users are the blast radius.
  base:
    requirements.txt: |
      tabulator==1.0.0
    sheet.py: |
      import tabulator

      def draw(rows):
          return tabulator.table(rows)
  head:
    requirements.txt: |
      tabulator==2.0.0
  changes: {requirements.txt::tabulator: body}
  reaches:
    sheet.py::draw: 1
  never: [sheet.py]
  broken: {}

- name: python/dependencies-removed
  why: >
    Only `yaml` and `dateutil` are left without a supplier. The others are guarded, swapped for a package with the
    same module, kept by the updated lock file, in the standard library, or listed by a nearer manifest.
  base:
    pyproject.toml: |
      [project]
      dependencies = ["PyYAML>=6", "python-dateutil", "ujson", "psycopg2", "starlette", "dataclasses", "fastapi"]
    uv.lock: |
      [[package]]
      name = "pyyaml"
      version = "6.0.1"

      [[package]]
      name = "starlette"
      version = "0.40.0"
    app.py: |
      import yaml
      from dateutil.parser import parse
      import psycopg2, starlette, dataclasses
      try:
          import ujson
      except ImportError:
          ujson = None
    tool/requirements.txt: "pyyaml==6.0\n"
    tool/run.py: "import yaml\n"
  head:
    pyproject.toml: |
      [project]
      dependencies = ["psycopg2-binary", "fastapi"]
    uv.lock: |
      [[package]]
      name = "starlette"
      version = "0.40.0"
  changes: {pyproject.toml::PyYAML: removed}
  never: [tool/run.py]
  broken: {}
  suspect: {app.py:1: removed-dependency, app.py:2: removed-dependency}

- name: python/dependencies-move-to-another-manifest
  why: The same packages are installed as before.
  base:
    requirements.txt: "tabulator==1.0.0\n"
    sheet.py: "import tabulator\n"
  head:
    requirements.txt: null
    Pipfile: "[packages]\ntabulator = '==1.0.0'\n"
  changes: {}
  broken: {}

- name: python/requirements-cannot-be-read
  why: A line that pip refuses is a gap, and no removal.
  base:
    requirements.txt: "tabulator==1.0.0\n"
    sheet.py: "import tabulator\n"
  head:
    requirements.txt: "tabulator=2.0.0\n"
  changes: {}
  gaps: [requirements.txt]
  broken: {}

- name: python/backport-gives-way-to-the-platform
  why: "`importlib.metadata` is the platform's module, and only `importlib_metadata` is the package's. A build has its own setuptools."
  base:
    requirements.txt: "importlib-metadata==8.0\nsetuptools==80.0\n"
    setup.py: "import setuptools\nsetuptools.setup()\n"
    new.py: "import importlib.metadata\n"
    old.py: "import importlib_metadata\n"
  head:
    requirements.txt: ""
  broken: {}
  suspect: {old.py:1: removed-dependency}
