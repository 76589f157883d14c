- name: python/module-renamed-in-src-layout
  why: Relative and absolute imports of a renamed module both break, with the package living under src.
  base:
    src/shop/__init__.py: ""
    src/shop/util.py: |
      def cents(amount):
          return round(amount * 100)
    src/shop/cart.py: |
      from .util import cents

      def total():
          return cents(1.5)
    src/shop/refund.py: |
      from shop.util import cents

      def credit():
          return -cents(1.5)
  head:
    src/shop/util.py: null
    src/shop/money.py: |
      def cents(amount):
          return round(amount * 100)
  changes: {src/shop/util.py::cents: moved}
  broken:
    src/shop/cart.py:1: missing-module
    src/shop/refund.py:1: missing-module

- name: python/namespace-namesake-through-a-dotted-import
  why: "`import shop.tax` binds the package, and not the module shop/shop.py inside it."
  base:
    src/shop/shop.py: "class Shop:\n    pass\n"
    src/shop/tax.py: "def vat(net):\n    return net\n"
    src/shop/bill.py: "import shop.tax\n\ndef total(net):\n    return shop.tax.vat(net)\n"
    src/shop/till.py: "from shop import tax\n\ndef ring(net):\n    return tax.vat(net)\n"
  head:
    src/shop/tax.py: "RATE = 1\n"
  broken: {"src/shop/bill.py:4": missing-name, "src/shop/till.py:4": missing-name}

- name: python/script-beside-its-folders-namesake
  why: In a folder of scripts, the module with the folder's name is what its neighbours import.
  base:
    tool/tool.py: "def run():\n    return 1\n"
    tool/main.py: "from tool import run\n\nrun()\n"
  head:
    tool/tool.py: "RATE = 1\n"
  broken: {"tool/main.py:1": missing-name}

- name: python/namespace-package-hides-nothing-outside
  why: An installed namespace package is no import root, and a dependency may fill another part of it.
  base:
    pyproject.toml: "[project]\nname = \"shop\"\ndependencies = [\"redis\", \"shop-core\"]\n"
    src/shop/shop.py: "X = 1\n"
    src/shop/redis.py: "X = 1\n"
    src/shop/json.py: "X = 1\n"
  head:
    src/shop/cache.py: "from json import dumps\nfrom redis import Redis\nfrom shop import core\nfrom shop.core.money import Euro\n"
  broken: {}

- name: python/namespace-shared-by-poetry-path-dependency
  why: Every form of import reaches the part of a namespace that a path dependency holds.
  base:
    clock/pyproject.toml: "[tool.poetry]\nname = \"clock\"\npackages = [{include = \"acme\"}]\n"
    clock/acme/zone.py: "def offset():\n    return 1\n"
    cron/pyproject.toml: "[tool.poetry]\nname = \"cron\"\n[tool.poetry.dependencies]\nclock = {path = \"../clock\"}\n"
    cron/acme/a.py: "from acme import zone\n\nzone.offset()\n"
    cron/acme/b.py: "import acme.zone\n\nacme.zone.offset()\n"
    cron/acme/c.py: "from .zone import offset\n"
    cron/acme/d.py: "from . import zone\n\nzone.offset()\n"
    old/pyproject.toml: "[tool.poetry]\nname = \"old\"\n[tool.poetry.dependencies]\nclock = \"^1.0\"\n"
    old/acme/e.py: "from acme.zone import offset\n"
  head:
    clock/acme/zone.py: "RATE = 1\n"
  broken:
    "cron/acme/a.py:3": missing-name
    "cron/acme/b.py:3": missing-name
    "cron/acme/c.py:1": missing-name
    "cron/acme/d.py:3": missing-name

- name: python/namespace-shared-in-the-pkgutil-style
  why: An __init__.py that extends its path shares the package, with projects outside the repository too.
  base:
    clock/setup.py: ""
    clock/acme/__init__.py: "__path__ = __import__('pkgutil').extend_path(__path__, __name__)\n"
    clock/acme/zone.py: "def offset():\n    return 1\n"
    cron/setup.py: ""
    cron/acme/__init__.py: "__import__('pkg_resources').declare_namespace(__name__)\n"
    cron/acme/run.py: "from acme.zone import offset\n"
  head:
    clock/acme/zone.py: "RATE = 1\n"
    cron/acme/mail.py: "from acme import post\nfrom acme.smtp import send\n"
  broken: {"cron/acme/run.py:1": missing-name}

- name: python/roots-of-hatch-pdm-and-setuptools
  why: Each build tool says in its own way where a project's part of a namespace is.
  base:
    a/pyproject.toml: "[project]\nname = \"acme-a\"\n[tool.hatch.build.targets.wheel]\npackages = [\"code/acme\"]\n"
    a/code/acme/a/__init__.py: "def f():\n    return 1\n"
    b/pyproject.toml: "[project]\nname = \"acme-b\"\n[tool.pdm.build]\npackage-dir = \"code\"\n"
    b/code/acme/b.py: "def g():\n    return 1\n"
    c/pyproject.toml: "[project]\nname = \"acme-c\"\n[tool.setuptools.package-dir]\n\"acme.c\" = \"code\"\n"
    c/code/__init__.py: ""
    c/code/x.py: "def h():\n    return 1\n"
    d/pyproject.toml: "[project]\nname = \"single\"\n"
    d/single.py: "def i():\n    return 1\n"
    app/main.py: "from acme.a import f\nfrom acme.b import g\nfrom acme.c.x import h\nfrom single import i\n"
  head:
    a/code/acme/a/__init__.py: ""
    b/code/acme/b.py: null
    c/code/x.py: ""
    d/single.py: ""
  broken:
    "app/main.py:1": missing-name
    "app/main.py:2": missing-module
    "app/main.py:3": missing-name
    "app/main.py:4": missing-name

- name: python/two-services-do-not-share-their-app-folders
  why: Nothing installs them together, so one's module cannot stand in for the other's.
  base:
    mail/pyproject.toml: "[project]\nname = \"mail\"\n"
    mail/app/util.py: "def f():\n    return 1\n"
    mail/app/main.py: "from app.util import f\n"
    shop/pyproject.toml: "[project]\nname = \"shop\"\n"
    shop/app/util.py: "def f():\n    return 2\n"
  head:
    mail/app/util.py: null
  broken: {"mail/app/main.py:1": missing-module}

- name: python/import-kept-for-its-effect-is-dropped
  why: A linter's comment shows that the unused import was there on purpose.
  base:
    shop/__init__.py: ""
    shop/mail.py: "def on_save():\n    return 1\n"
    shop/main.py: "from shop.mail import on_save  # noqa: F401\n\nLIMIT = 1\n"
  head:
    shop/main.py: "LIMIT = 1\n"
  changes: {shop/main.py: body}
  broken: {}

- name: python/src-layout
  why: A package kept under a src directory is imported without that prefix, and a script outside it must still be found as a caller.
  files:
    pyproject.toml: |
      [project]
      name = "ledger"
      version = "1.0"

      [tool.setuptools.packages.find]
      where = ["src"]
    src/ledger/__init__.py: ""
    src/ledger/money.py: |
      def round_cents(value):
          return round(value, 2)
    scripts/report.py: |
      from ledger.money import round_cents

      def summarize(values):
          return round_cents(sum(values))
    scripts/money.py: |
      def round_cents(value):
          return int(value)

      def estimate(value):
          return round_cents(value)
  target: src/ledger/money.py::round_cents
  direct: [scripts/report.py::summarize]
  never: [scripts/money.py::estimate]

- name: python/folder-name-ends-in-node-modules
  why: Only a folder that is called node_modules holds installed packages.
  base:
    tools/prune_node_modules/lib.py: |
      def prune(root):
          return root
  head:
    tools/prune_node_modules/lib.py: |
      def prune(root):
          return None
  changes:
    tools/prune_node_modules/lib.py::prune: body
  broken: {}

- name: python/namespace-shared-by-workspace-members
  why: Workspace members that fill one namespace see each other, so importing a name that one lost is broken.
  base:
    pyproject.toml: |
      [tool.uv.workspace]
      members = ["libs/*", "apps/*"]
    libs/clock/pyproject.toml: |
      [project]
      name = "acme-clock"
    libs/clock/src/acme/clock/__init__.py: ''
    libs/clock/src/acme/clock/zone.py: |
      def offset():
          return 1

      def name():
          return "z"
    apps/cron/pyproject.toml: |
      [project]
      name = "acme-cron"
      dependencies = ["acme-clock"]
      [tool.uv.sources]
      acme-clock = { workspace = true }
    apps/cron/src/acme/cron/__init__.py: ''
    apps/cron/src/acme/cron/run.py: |
      from acme.clock.zone import offset

      def tick():
          return offset()
  head:
    libs/clock/src/acme/clock/zone.py: |
      def name():
          return "z"
  changes:
    libs/clock/src/acme/clock/zone.py::offset: removed
  reaches:
    apps/cron/src/acme/cron/run.py::tick: 1
  broken:
    apps/cron/src/acme/cron/run.py:1: missing-name

- name: python/namespace-package-holds-its-namesake
  why: A folder without __init__.py is no import root for its own name; shop/shop.py must not hide the package shop.
  base:
    src/shop/shop.py: |
      class Shop:
          pass
    src/shop/money/__init__.py: ''
    src/shop/money/tax.py: |
      def vat(net):
          return net * 0.2
    src/shop/money/bill.py: |
      from shop.money.tax import vat

      def total(net):
          return net + vat(net)
  head:
    src/shop/money/tax.py: |
      RATE = 0.2
  changes:
    src/shop/money/tax.py::vat: removed
  broken:
    src/shop/money/bill.py:1: missing-name
