- name: python/formatter-rewrites
  why: Parentheses, escapes and numbers as a formatter writes them, and imports for type checking, change nothing.
  base:
    a.py: |
      a = b = 'x\xAB'
      n: list[int] | None = 1.J
      def f():
          with a as x, b: del (x), n
          return sum((i for i in a))
  head:
    a.py: |
      from typing import TYPE_CHECKING
      if TYPE_CHECKING:
          import os
      a = b = "x\xab"
      n: (
          list[int] | None
      ) = 1.0j
      def f():
          with (
              a as x,
              b,
          ):
              del x, n
          return sum(i for i in a)
  changes: {}
  broken: {}

- name: python/comma-in-an-index
  why: A comma makes the index a tuple.
  base: {a.py: "def f(d): return d[1]\n"}
  head: {a.py: "def f(d): return d[1,]\n"}
  changes: {a.py::f: body}
  broken: {}

- name: python/reformatted-only
  why: A formatter run with new comments, docstrings, quotes and function order changes nothing and reaches nobody.
  base:
    lib.py: |
      def label(name, suffix='!'):
          return 'Hi '+name+suffix

      def sizes():
          return ['s', 'm', 'l']
    shop.py: |
      from lib import label, sizes

      def page():
          return label("a"), sizes()
  head:
    lib.py: |
      """Helpers for the shop pages."""


      def sizes():
          # smallest first
          return [
              "s",
              "m",
              "l",
          ]


      def label(
          name,
          suffix="!",
      ):
          """Greet a customer."""
          return "Hi " + name + suffix
  changes: {}
  never: [shop.py::page]
  broken: {}

- name: python/tiny-edits-are-not-cosmetic
  why: Indentation, a space inside a string and the comma of a one-element tuple all change behaviour.
  base:
    lib.py: |
      def add_up(values):
          total = 0
          for value in values:
              total += value
          return total

      def join(parts):
          return ", ".join(parts)

      def roles():
          return ("admin")
    shop.py: |
      from lib import add_up, join, roles

      def total():
          return add_up([1, 2])

      def line():
          return join(["a", "b"])

      def allowed():
          return "ad" in roles()
  head:
    lib.py: |
      def add_up(values):
          total = 0
          for value in values:
              total += value
              return total

      def join(parts):
          return ",".join(parts)

      def roles():
          return ("admin",)
  changes: {lib.py::add_up: body, lib.py::join: body, lib.py::roles: body}
  reaches: {shop.py::total: 1, shop.py::line: 1, shop.py::allowed: 1}
  broken: {}

- name: python/return-type-reaches-middleware
  why: A middleware two hops out reads a field of a changed return type, so it is in the radius although it still runs.
  base:
    auth.py: |
      class User:
          role = "admin"

      class Claims:
          role = "ROLE_ADMIN"

      def verify(token: str) -> User:
          return User()
    session.py: |
      from auth import verify

      def current_user(headers):
          return verify(headers["token"])
    middleware.py: |
      from session import current_user

      def require_admin(headers):
          return current_user(headers).role == "admin"

      def request_id(headers):
          return headers.get("id")
  head:
    auth.py: |
      class User:
          role = "admin"

      class Claims:
          role = "ROLE_ADMIN"

      def verify(token: str) -> Claims:
          return Claims()
  changes: {auth.py::verify: signature}
  reaches: {session.py::current_user: 1, middleware.py::require_admin: 2}
  never: [middleware.py::request_id]
  broken: {}

- name: python/constant-reaches-three-deep
  why: The radius follows a changed constant for three hops, takes the shortest path, survives a cycle and stops before the fourth.
  base:
    config.py: |
      RATE = 0.2
    pricing.py: |
      from config import RATE

      def tax(net):
          return net * RATE

      def gross(net):
          return -credit(-net) if net < 0 else net + tax(net)

      def credit(net):
          return gross(net)
    orders.py: |
      from pricing import gross, tax

      def total():
          return gross(10)

      def summary():
          return total(), tax(10)
    web.py: |
      from orders import total

      def checkout():
          return total()
  head:
    config.py: |
      RATE = 0.21
  changes: {config.py::RATE: body}
  reaches: {pricing.py::tax: 1, pricing.py::gross: 2, orders.py::summary: 2, pricing.py::credit: 3, orders.py::total: 3}
  never: [web.py::checkout]
  broken: {}

- name: python/renamed-with-callers-updated
  why: A rename that updates every real use is clean, whatever comments and strings still say.
  base:
    lib.py: |
      def calc(items):
          return sum(item * 2 for item in items)
    shop.py: |
      from lib import calc

      def total():
          # calc(items) doubles each item
          return {"calc": calc([1, 2])}
  head:
    lib.py: |
      def subtotal(items):
          return sum(item * 2 for item in items)
    shop.py: |
      from lib import subtotal

      def total():
          # calc(items) doubles each item
          return {"calc": subtotal([1, 2])}
  changes: {lib.py::calc: moved, shop.py::total: body}
  broken: {}

- name: python/moved-but-still-reachable
  why: A named re-export, a star re-export and an assignment alias each keep the old name working.
  base:
    util.py: |
      def cents(amount):
          return round(amount * 100)

      def slug(title):
          return title.lower().replace(" ", "-")

      def pad(code):
          return code.rjust(8, "0")
    shop.py: |
      from util import cents, pad, slug

      def row():
          return cents(1.5), slug("A b"), pad("7")
  head:
    money.py: |
      def cents(amount):
          return round(amount * 100)
    text.py: |
      def slug(title):
          return title.lower().replace(" ", "-")
    util.py: |
      from money import cents
      from text import *

      def zero_pad(code):
          return code.rjust(8, "0")

      pad = zero_pad
  changes: {util.py::cents: moved, util.py::slug: moved}
  broken: {}

- name: python/function-takes-the-body-of-its-neighbour
  why: A body that another function already has is still a change.
  base:
    lib.py: |
      def low(a, b):
          return a - b

      def high(a, b):
          return a + b
  head:
    lib.py: |
      def low(a, b):
          return a - b

      def high(a, b):
          return a - b
  changes: {lib.py::high: body}
  broken: {}

- name: python/variable-moves-past-a-statement
  why: A module runs from top to bottom.
  base:
    app.py: |
      LIMIT = 1
      print(LIMIT)
  head:
    app.py: |
      print(LIMIT)
      LIMIT = 1
  changes: {app.py: body, app.py::LIMIT: cosmetic}
  broken: {}

- name: python/variable-moves-ahead-of-one-it-reads
  why: Only the variable that would now fail has changed.
  base:
    app.py: |
      BASE = 1
      TOTAL = BASE + 1
      OTHER = 3
  head:
    app.py: |
      OTHER = 3
      TOTAL = BASE + 1
      BASE = 1
  changes: {app.py::TOTAL: body, app.py::BASE: cosmetic, app.py::OTHER: cosmetic, app.py: cosmetic}
  broken: {}

- name: python/variables-are-sorted-and-added
  why: Order among independent variables, imports and functions does not change the file.
  base:
    app.py: |
      import os
      B = 2
      def f(): ...
      A = 1
      print(A, B)
  head:
    app.py: |
      """Settings."""
      import os
      import sys
      A = 1
      AA = 0
      B = 2
      print(A, B)
      def f(): ...
  changes: {app.py::AA: added, app.py::A: cosmetic, app.py::B: cosmetic, app.py: cosmetic}
  broken: {}

- name: python/move-and-change-signature-callers-follow
  why: The callers of a moved function count when its parameters change too.
  base:
    a.py: |
      def calc(x):
          y = x * 2
          return y + x + 1 + x * y

      def keep(): return 1
    c.py: |
      from a import calc
      def g():
          return calc(1)
  head:
    a.py: |2

      def keep(): return 1
    b.py: |
      def calc(x, z=3):
          y = x * 2
          return y + x + 1 + x * y
    c.py: |
      from b import calc
      def g():
          return calc(1)
  changes: {'a.py::calc': moved, 'b.py::calc': signature}
  reaches: {'c.py::g': 1}
  broken: {}

- name: python/self-named-attribute
  why: A method that delegates to its namesake can still be renamed.
  base:
    a.py: |
      class K:
          def save(self, x):
              return self.db.save(x)
  head:
    a.py: |
      class K:
          def store(self, x):
              return self.db.save(x)
  changes: {'a.py::K.save': moved}
  broken: {}

- name: python/method-moved-under-condition
  why: Indentation decides whether the function exists.
  base:
    a.py: |
      import sys
      if sys.platform == "win32":
          def f(): return 1
      def g(): return 2
  head:
    a.py: |
      import sys
      if sys.platform == "win32":
          def f(): return 1
          def g(): return 2
  changes: {'a.py::g': signature}
  broken: {}

- name: python/f-string-format-spec
  why: The text after the colon of an f-string field decides the output.
  base:
    money.py: |
      def show(amount):
          return f"{amount:.2f}"
    bill.py: |
      from money import show

      def line():
          return show(1.5)
  head:
    money.py: |
      def show(amount):
          return f"{amount:.0f}"
  changes:
    money.py::show: body
  reaches:
    bill.py::line: 1
  broken: {}

- name: python/class-moved-above-its-base
  why: The module now raises NameError on import.
  base:
    shapes.py: |+
      class Shape:
          sides = 0

      class Square(Shape):
          sides = 4

  head:
    shapes.py: |+
      class Square(Shape):
          sides = 4

      class Shape:
          sides = 0

  changes: any
  broken: {}
