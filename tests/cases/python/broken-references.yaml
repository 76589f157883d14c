- name: python/dynamic-code-is-not-broken
  why: Each of these works at run time, although a plain reading finds a missing member or a misfit.
  base:
    pyproject.toml: ""
    tests/sphinx/__init__.py: ""
    engines.py: "class Engine:\n    def __init__(self, params): ...\n"
  head:
    celery.py: "from celery import Celery\n"
    docs/conf.py: "from sphinx.util import logging\n"
    a.py: |
      import abc, enum
      from engines import Engine
      from outside import task
      class Engine:
          backend = Engine
      Engine()
      class Style: pass
      def make(roles):
          style = Style()
          for role in roles: setattr(style, role, str)
          return style
      make([]).WARNING
      class Base(abc.ABC):
          __secret = 1
          @abc.abstractmethod
          def run(self): ...
          @property
          def size(self) -> Engine: ...
          @size.setter
          def size(self, value): ...
      def build(kind: type[Base]): return kind(1), Base._Base__secret
      class Planet(enum.Enum):
          EARTH = (1, 2)
          def __init__(self, mass, radius): ...
      Planet((1, 2)), Planet["EARTH"].name
      @task
      def job() -> Engine: ...
      job().wait()
      async def fetch() -> Engine: ...
      fetch().close()
  changes: {a.py::make: added}
  broken: {}

- name: python/assigned-attribute-renamed
  why: An attribute that only the constructor declares is a field, and its readers break when it goes.
  base:
    a.py: "class User:\n    def __init__(self):\n        self.name = ''\n        self.age: int = 0\n"
    b.py: "from a import User\nasync def load(): return User()\nasync def show():\n    return (await load()).name\n"
  head: {a.py: "class User:\n    def __init__(self):\n        self.title = ''\n        self.age: float = 0\n"}
  changes: {a.py::User.name: removed, a.py::User.age: signature, a.py::User: cosmetic}
  broken:
    b.py:4: missing-member

- name: python/function-removed
  why: A from-import is reported once at the import, while a module attribute is reported where it is used.
  base:
    text.py: |
      def slug(title):
          return title.lower()

      def shout(title):
          return title.upper()
    blog.py: |
      from text import slug

      def url():
          return "/" + slug("A")

      def anchor():
          return "#" + slug("B")
    feed.py: |
      import text

      def entry():
          return text.slug("A")

      def banner():
          return text.shout("A")
  head:
    text.py: |
      def shout(title):
          return title.upper()
  changes: {text.py::slug: removed}
  reaches: {blog.py::url: 1, feed.py::entry: 1}
  never: [feed.py::banner]
  broken:
    blog.py:1: missing-name
    feed.py:4: missing-name

- name: python/method-removed
  why: A removed method is reported on self and on a fresh instance, and not on a file that has a method of the same name.
  base:
    store.py: |
      class Store:
          def get(self, key):
              return key

          def flush(self):
              return None
    app.py: |
      import io
      from store import Store

      class Cache(Store):
          def close(self):
              self.flush()

      def shutdown():
          store = Store()
          store.flush()

      def close_cache():
          Cache().close()

      def drain():
          store = io.StringIO()
          store.flush()
  head:
    store.py: |
      class Store:
          def get(self, key):
              return key
  changes: {store.py::Store.flush: removed}
  reaches: {app.py::Cache.close: 1, app.py::shutdown: 1}
  never: [app.py::drain]
  broken:
    app.py:6: missing-member
    app.py:10: missing-member

- name: python/served-by-getattr
  why: A module or class with __getattr__ can still serve a name that is no longer written out.
  base:
    settings.py: |
      TIMEOUT = 30

      class Logger:
          def info(self, message):
              return "info " + message
    app.py: |
      from settings import TIMEOUT, Logger

      def start():
          log = Logger()
          return log.info(str(TIMEOUT))
  head:
    settings.py: |
      _DEFAULTS = {"TIMEOUT": 30}

      def __getattr__(name):
          if name in _DEFAULTS:
              return _DEFAULTS[name]
          raise AttributeError(name)

      class Logger:
          def __getattr__(self, level):
              return lambda message: f"{level} {message}"
  changes: {settings.py::TIMEOUT: removed, settings.py::Logger.info: removed}
  broken: {}

- name: python/same-name-elsewhere
  why: A namesake in another module, a parameter and a local import all hide the changed function.
  base:
    csv_io.py: |
      def parse(text):
          return text.split(",")
    tsv_io.py: |
      def parse(text):
          return text.split("\t")
    app.py: |
      from csv_io import parse

      def load_csv():
          return parse("a,b")

      def load_with(parse=str.split):
          return parse("a b")

      def load_tsv():
          from tsv_io import parse
          return parse("a\tb")
  head:
    csv_io.py: |
      def parse(text, separator):
          return text.split(separator)
    app.py: |
      from csv_io import parse

      def load_csv():
          return parse("a,b", ",")

      def load_with(parse=str.split):
          return parse("a b")

      def load_tsv():
          from tsv_io import parse
          return parse("a\tb")
  changes: {csv_io.py::parse: signature, app.py::load_csv: body}
  never: [app.py::load_with, app.py::load_tsv, tsv_io.py::parse]
  broken: {}

- name: python/field-read-two-hops-out-is-gone
  why: The direct caller only passes the value on, and the middleware behind it reads a field that the new return type lacks.
  base:
    auth.py: |
      class User:
          role = "admin"

      class Claims:
          scopes = ("admin",)

      def verify(token: str) -> User:
          return User()
    login.py: |
      from auth import verify

      def current_user(headers):
          return verify(headers["token"])
    middleware.py: |
      from login import current_user

      def require_admin(headers):
          user = current_user(headers)
          return user.role == "admin"
  head:
    auth.py: |
      class User:
          role = "admin"

      class Claims:
          scopes = ("admin",)

      def verify(token: str) -> Claims:
          return Claims()
  changes: {auth.py::verify: signature}
  reaches: {login.py::current_user: 1, middleware.py::require_admin: 2}
  broken:
    middleware.py:5: missing-member

- name: python/raises-test
  why: A test may expect a call to fail.
  base:
    a.py: |
      def f(x): return 1
      class K: pass
  head:
    tests/test_a.py: |
      import pytest, unittest
      from a import f, K
      def test_f():
          with pytest.raises(TypeError):
              f()
          with pytest.raises(AttributeError):
              K().nope
          pytest.raises(TypeError, lambda: f(1, 2))
      class T(unittest.TestCase):
          def test_x(self):
              with self.assertRaises(TypeError):
                  f(1, 2)
              self.assertRaises(TypeError, lambda: f())
  changes: {tests/test_a.py: added}
  broken: {}

- name: python/type-ignore
  why: The author has excused the line.
  base:
    a.py: |
      def f(x): return 1
      class K: pass
  head:
    c.py: |
      from a import f, K
      def g(k: K):
          k.zzz  # type: ignore[attr-defined]
  changes: {c.py: added}
  broken: {}

- name: python/mock-patched
  why: A mock takes any arguments and has members of its own.
  base:
    a.py: |
      class A:
          def go(self): pass
  head:
    tests/test_c.py: |
      from unittest import mock
      import a
      from a import A
      def test_g():
          x = A()
          x.go = mock.Mock()
          x.go.assert_called_once_with(1)
          x.go(1, 2)
      @mock.patch("a.A")
      def test_h(m):
          a.A.assert_called()
      def test_k():
          with mock.patch.object(A, "go"):
              A().go.assert_called()
  changes: {tests/test_c.py: added}
  broken: {}

- name: python/made-async
  why: A coroutine has none of the attributes of its result.
  base:
    a.py: |
      class U:
          name = ""
      def f() -> U: return U()
      def g(): return f().name
  head:
    a.py: |
      class U:
          name = ""
      async def f() -> U: return U()
      def g(): return f().name
  changes: {'a.py::f': signature}
  broken:
    a.py:4: missing-await

- name: python/now-a-dict
  why: A key of a dictionary is not an attribute.
  base:
    a.py: |
      class U:
          name = ""
      def f(): return U()
      def g(): return f().name
  head:
    a.py: |
      class U:
          name = ""
      def f(): return {"name": ""}
      def g(): return f().name
  changes: {'a.py::f': body}
  broken:
    a.py:4: missing-member

- name: python/str-enum
  why: The members of str and int are known, so these enums are too.
  base:
    a.py: |
      from enum import Enum, IntEnum
      class C(str, Enum):
          A = "a"
          B = "b"
      class D(IntEnum):
          A = 1
          B = 2
      def g(): return C.B
      def h(): return D.B
      def k(): return C.A.upper(), C("a"), D(1), D.A.value
  head:
    a.py: |
      from enum import Enum, IntEnum
      class C(str, Enum):
          A = "a"

      class D(IntEnum):
          A = 1

      def g(): return C.B
      def h(): return D.B
      def k(): return C.A.upper(), C("a"), D(1), D.A.value
  changes: {'a.py::C.B': removed}
  broken:
    a.py:8: missing-member
    a.py:9: missing-member
