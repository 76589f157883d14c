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

- name: python/break-beside-generated-modules
  why: What the build names is excused in every form of import, and nothing else is.
  base:
    .gitignore: "*.so\n"
    setup.py: "setup(ext_modules=[Extension('lens._fast', ['fast.c'])])\n"
    proto/shop.proto: "syntax = \"proto3\";\nmessage Item {}\n"
    lens/__init__.py: ""
  head:
    lens/use.py: |
      from . import _fast
      from ._fast import run
      from lens.gen import shop_pb2
      from lens.gen.shop_pb2 import Item
      from lens._slow import walk
      from lens.cart_pb2 import Cart
  broken: {"lens/use.py:5": missing-module, "lens/use.py:6": missing-module}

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
