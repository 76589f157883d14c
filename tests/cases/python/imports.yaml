- name: python/standard-import-dropped
  why: A name from the standard library needs its import like any other.
  base: {a.py: "from enum import Enum\nclass Color(Enum):\n    RED = 1\n"}
  head: {a.py: "class Color(Enum):\n    RED = 1\n"}
  changes: {a.py: cosmetic}
  broken:
    a.py:1: missing-name

- name: python/package-re-export-dropped
  why: The function is untouched, but importing it from the package no longer works.
  base:
    billing/__init__.py: |
      from .core import charge, refund
    billing/core.py: |
      def charge(amount):
          return amount

      def refund(amount):
          return -amount
    web.py: |
      from billing import charge
      from billing import refund

      def undo():
          return charge(1) + refund(1)
    jobs.py: |
      from billing.core import refund

      def nightly():
          return refund(1)
  head:
    billing/__init__.py: |
      from .core import charge
  changes: {billing/__init__.py: body}
  never: [jobs.py::nightly]
  broken:
    web.py:2: missing-name

- name: python/import-target-changed
  why: A function whose text is unchanged now calls different code because its import points elsewhere.
  base:
    exact.py: |
      def rate():
          return 0.1975
    rough.py: |
      def rate():
          return 0.2
    shop.py: |
      from exact import rate

      def tax():
          return 100 * rate()
  head:
    shop.py: |
      from rough import rate

      def tax():
          return 100 * rate()
  changes: {shop.py::tax: body}
  never: [exact.py::rate, rough.py::rate]
  broken: {}

- name: python/move-with-imports-resolving-differently
  why: The same text means another constant in its new module.
  base:
    x.py: |
      RATE = 1
    y.py: |
      RATE = 2
    a.py: |
      from x import RATE
      def calc(v):
          return v * RATE + v * v + 1
    c.py: |
      from a import calc
      def g(): return calc(1)
  head:
    a.py: |+
      from x import RATE

    b.py: |
      from y import RATE
      def calc(v):
          return v * RATE + v * v + 1
    c.py: |
      from b import calc
      def g(): return calc(1)
  changes: {'a.py::calc': moved, 'b.py::calc': body}
  reaches: {'c.py::g': 1}
  broken: {}

- name: python/shadowing-import-dropped
  why: '`open` is the builtin again, and `compress` was never used.'
  base:
    disk.py: |
      from gzip import compress, open

      def load(path):
          return open(path).read()

      def size(text):
          return len(text)
  head:
    disk.py: |
      def load(path):
          return open(path).read()

      def size(text):
          return len(text)
  changes: {disk.py::load: body, disk.py::size: cosmetic, disk.py: cosmetic}
  broken: {}

- name: python/outside-wildcard-added
  why: The wildcard may override any name in use, and here it does.
  base:
    disk.py: |
      def load(path):
          return open(path).read()
  head:
    disk.py: |
      from os import *

      def load(path):
          return open(path).read()
  changes: {disk.py: body}
  broken: {}

- name: python/outside-import-without-its-detour
  why: Both imports reach the same outside function.
  base:
    compat.py: |
      from json import loads
    feed.py: |
      from compat import loads

      def read(text):
          return loads(text)
  head:
    feed.py: |
      from json import loads

      def read(text):
          return loads(text)
  changes: {}
  broken: {}

- name: python/package-imports-its-submodule
  why: A package that binds its own submodule offers that module, and a closure's later local hides it.
  files:
    pkg/__init__.py: "from . import codec as codec\n"
    pkg/codec.py: "def dump(): ...\n"
    use.py: |
      from pkg import codec
      def direct(): codec.dump()
      def outer(given):
          def inner(): codec.dump()
          codec = given
  target: pkg/codec.py::dump
  direct: [use.py::direct]
  never: [use.py::outer]

- name: python/aliased-imports
  why: Renaming a module or a function on import must neither hide its callers nor attract callers of another module given the original name.
  files:
    notify/__init__.py: ""
    notify/mail.py: |
      def send(text): ...
    notify/sms.py: |
      def send(text): ...
    jobs.py: |
      import notify.mail as outbox
      from notify import mail as post
      from notify import sms as mail
      from notify.mail import send as deliver

      def welcome():
          outbox.send("welcome")

      def remind():
          post.send("reminder")

      def invoice():
          deliver("invoice")

      def page():
          mail.send("wake up")
  target: notify/mail.py::send
  direct: [jobs.py::welcome, jobs.py::remind, jobs.py::invoice]
  never: [jobs.py::page]

- name: python/dotted-module-path-call
  why: A call spelled with the full dotted module path must resolve through every segment of that path.
  files:
    storage/__init__.py: ""
    storage/sql.py: |
      def connect(): ...
    storage/cache.py: |
      def connect(): ...
    boot.py: |
      import storage.cache
      import storage.sql

      def open_database():
          return storage.sql.connect()

      def open_cache():
          return storage.cache.connect()
  target: storage/sql.py::connect
  direct: [boot.py::open_database]
  never: [boot.py::open_cache]

- name: python/subpackage-without-init
  why: Modules in a directory that has no __init__.py are importable and must not be left out of the graph.
  files:
    etl/__init__.py: ""
    etl/readers/rows.py: |
      def split(line):
          return line.split(",")
    etl/steps/ingest.py: |
      from etl.readers import rows

      def ingest(line):
          return rows.split(line)
    etl/rows.py: |
      def split(line):
          return line.split("\t")

      def first(line):
          return split(line)[0]
  target: etl/readers/rows.py::split
  direct: [etl/steps/ingest.py::ingest]
  never: [etl/rows.py::first]

- name: python/star-import-honours-all
  why: A star import brings in only the names a module lists in __all__, so a later star import does not replace a name it keeps to itself.
  files:
    text.py: |
      __all__ = ["clean"]

      def clean(value):
          return value.strip()
    markup.py: |
      __all__ = ["render"]

      def clean(value):
          return value.replace("<", "")

      def render(value):
          return clean(value)
    form.py: |
      from text import *
      from markup import *

      def submit(value):
          return render(clean(value))
  target: text.py::clean
  direct: [form.py::submit]
  never: [markup.py::render]

- name: python/import-inside-function
  why: An import written inside a function binds the name for that function only, including its comprehensions.
  files:
    pdf.py: |
      def export(page): ...
    sheet.py: |
      def export(page): ...
    cli.py: |
      def as_pdf(pages):
          from pdf import export

          return [export(page) for page in pages]

      def as_sheet(pages):
          from sheet import export

          return [export(page) for page in pages]
  target: pdf.py::export
  direct: [cli.py::as_pdf]
  never: [cli.py::as_sheet]

- name: python/standard-library-module-with-project-twin
  why: An absolute import of a standard library module must not bind to a module of the same name inside a project package.
  files:
    api/__init__.py: ""
    api/json.py: |
      def dumps(value):
          return repr(value)
    api/replies.py: |
      from . import json

      def reply(value):
          return json.dumps(value)
    api/audit.py: |
      import json

      def record(value):
          return json.dumps(value)
  target: api/json.py::dumps
  direct: [api/replies.py::reply]
  never: [api/audit.py::record]

- name: python/imported-module-level-instance
  why: A shared instance created at module level keeps its type when another module imports it.
  files:
    metrics.py: |
      class Counter:
          def add(self, name): ...

      hits = Counter()
      seen = set()
    web.py: |
      from metrics import hits, seen

      def handle(path):
          hits.add(path)

      def remember(path):
          seen.add(path)
  target: metrics.py::Counter.add
  direct: [web.py::handle]
  never: [web.py::remember]

- name: python/import-retargeted-within-outside-package
  why: minidom.parse and ElementTree.parse are different functions.
  base:
    feed.py: |
      from xml.dom.minidom import parse

      def load(path):
          return parse(path)
  head:
    feed.py: |
      from xml.etree.ElementTree import parse

      def load(path):
          return parse(path)
  changes:
    feed.py::load: body
  broken: {}

- name: python/import-shadows-builtin
  why: '`open` now decompresses.'
  base:
    disk.py: |
      import os

      def load(path):
          return open(os.fspath(path)).read()
  head:
    disk.py: |
      import os
      from gzip import open

      def load(path):
          return open(os.fspath(path)).read()
  changes:
    disk.py::load: body
  broken: {}

- name: python/import-moved-under-type-checking
  why: '`zero` now raises NameError.'
  base:
    sums.py: |
      from typing import TYPE_CHECKING
      from decimal import Decimal

      if TYPE_CHECKING:
          import os

      def zero():
          return Decimal(0)
  head:
    sums.py: |
      from typing import TYPE_CHECKING

      if TYPE_CHECKING:
          from decimal import Decimal
          import os

      def zero():
          return Decimal(0)
  changes: any
  broken: {}

- name: python/side-effect-import-in-function-dropped
  why: The import is the function's only effect.
  base:
    shop/__init__.py: ''
    shop/signals.py: |
      print('connected')
    shop/apps.py: |
      def ready():
          import shop.signals  # noqa: F401
          return True
  head:
    shop/apps.py: |
      def ready():
          return True
  changes:
    shop/apps.py::ready: body
  broken: {}
