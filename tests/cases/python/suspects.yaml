- name: python/members-gone-behind-old-excuses
  why: '`__getattr__`, a subclass and an assignment could each supply the name, but each use meant what is gone.'
  base:
    store.py: |
      class Lazy:
          def warm_up(self): ...
          def __getattr__(self, name): ...

      class Store:
          def compact(self): ...
          def vacuum(self): ...
          def keep(self): ...

      class Disk(Store):
          def compact(self): ...
    patch.py: |
      def stub(store):
          store.vacuum = print
    app.py: |
      from store import Lazy, Store

      def run(lazy: Lazy, store: Store):
          lazy.warm_up()
          store.compact()
          store.vacuum()
  head:
    store.py: |
      class Lazy:
          def __getattr__(self, name): ...

      class Store:
          def keep(self): ...

      class Disk(Store):
          def compact(self): ...
  suspect:
    app.py:4: missing-member
    app.py:5: missing-member
    app.py:6: missing-member
  broken: {}

- name: python/members-gone-and-supplied
  why: An override, a new base, a new `__getattr__`, a relation and a guard each show that the use still works.
  base:
    models.py: |
      from orm import Model, Audited, link

      class Room(Model):
          def before_commit(self):
              super().before_commit()
          def past_stays(self): ...

      class Guest(Model):
          def audit_trail(self): ...

      class Proxy:
          def warm_up(self): ...

      class Desk:
          def ring_bell(self): ...
    app.py: |
      from models import Room, Guest, Proxy, Desk

      def run(room: Room, guest: Guest, proxy: Proxy, desk: Desk, other):
          room.before_commit(), room.past_stays(), guest.audit_trail(), proxy.warm_up()
          other.before_commit(), other.audit_trail(), other.warm_up(), other.past_stays()
          try:
              desk.ring_bell()
          except AttributeError:
              pass
  head:
    models.py: |
      from orm import Model, Audited, link

      class Room(Model): ...

      class Guest(Audited):
          room = link(Room, back="past_stays")

      class Proxy:
          def __getattr__(self, name): ...

      class Desk: ...
  suspect: {}
  broken: {}

- name: python/name-gone-behind-a-wildcard-and-a-platform
  why: The import is reported, and not the calls that depend on it.
  base:
    util.py: |
      from outside import *

      def slug_of(text): ...

      def both(text):
          return slug_of(text)
    page.py: |
      from util import slug_of

      def url():
          return slug_of("a")
    win.py: |
      def drive_letter(): ...
      def keep(): ...
    root.py: |
      import sys
      import win

      def root():
          if sys.platform == "win32":
              return win.drive_letter()
  head:
    util.py: |
      from outside import *

      def both(text):
          return slug_of(text)
    win.py: |
      def keep(): ...
  suspect:
    util.py:4: missing-name
    page.py:1: missing-name
    root.py:6: missing-name
  broken: {}

- name: python/arguments-under-an-unknown-decorator
  why: A decorator that came with the new parameter fills it; one that was there before hardly does.
  base:
    jobs.py: |
      from outside import task, given

      @task
      def digest(user): ...

      @task
      def purge(user): ...
    app.py: |
      from jobs import digest, purge

      digest(1)
      purge(1)
  head:
    jobs.py: |
      from outside import task, given

      @task
      def digest(user, locale): ...

      @task
      @given("days")
      def purge(user, days): ...
  suspect:
    app.py:3: argument-mismatch
  broken: {}

- name: python/leftovers-in-strings-templates-and-configuration
  why: Comments, docs, migrations and a read with a default are no uses.
  base:
    shop/__init__.py: ''
    shop/tax.py: |
      def vat(net):
          return net / 5

      class Parcel:
          def customs_label(self): ...
          def weigh(self): ...
    shop/bill.py: |
      from shop.tax import vat

      def total(net):
          return vat(net)
    tests/test_bill.py: |
      from unittest import mock

      @mock.patch("shop.tax.vat")
      @mock.patch("shop.bill.vat")
      @mock.patch("shop.tax.Parcel.weigh")
      def test_total(*mocks): ...
    shop/show.py: |
      def show(parcel):
          """Calls parcel.customs_label()."""
          return getattr(parcel, "customs_label")()  # parcel.customs_label
    shop/maybe.py: |
      def maybe(parcel):
          return getattr(parcel, "customs_label", None)
    templates/sheet.html: |
      <p>{{ item.customs_label }}</p>
      {# item.customs_label #}
      <p>item.customs_label</p>
    jobs.yaml: |
      # shop.tax.vat
      run: shop.tax:vat
    CHANGELOG.md: |
      shop.tax.vat
    shop/migrations/0001_first.py: |
      STEP = "shop.tax.vat"
  head:
    shop/tax.py: |
      class Parcel:
          def weigh(self): ...
    shop/bill.py: |
      def total(net):
          return net
  suspect:
    tests/test_bill.py:3: stale-string
    tests/test_bill.py:4: stale-string
    shop/show.py:3: leftover-name
    templates/sheet.html:1: leftover-name
    jobs.yaml:2: leftover-name
  broken: {}

- name: python/name-has-another-bearer
  why: A key, an assigned attribute, a column and a re-export each still have the name.
  base:
    shop/__init__.py: ''
    shop/parcel.py: |
      def vat(net):
          return net / 5

      class Parcel:
          due_date = 1
          gross_weight = 2
          sent_at = 3
    rows.py: |
      ROW = {"due_date": 1}

      def weigh(row):
          row.gross_weight = 2
    schema.sql: |
      CREATE TABLE parcel (sent_at date);
    desk.py: |
      RATE = "shop.parcel.vat"

      def show(row):
          return row.due_date, row.gross_weight, row.sent_at
  head:
    shop/parcel.py: |
      from shop.tax import vat

      class Parcel: ...
    shop/tax.py: |
      def vat(net):
          return net / 5
  suspect: {}
  broken: {}

- name: python/live-code-in-a-folder-named-template
  why: Only the folder that production code imports must be valid.
  base:
    app/__init__.py: ''
    app/template/__init__.py: ''
    app/template/text.py: |
      def trim(text): ...
    app/template/render.py: |
      from .text import trim
    app/main.py: |
      import app.template.render
    app/template/starter.py: |
      from .text import trim
  head:
    app/template/render.py: |
      from .text import escape, trim
    app/template/starter.py: |
      from .text import escape, trim
  suspect: {}
  broken:
    app/template/render.py:1: missing-name

- name: python/broken-line-is-no-suspect
  why: One line is reported once.
  base:
    lib.py: |
      class Parcel:
          def customs_label(self): ...
          def gross_weight(self): ...
    app.py: |
      from lib import Parcel

      def show(parcel: Parcel, other):
          return parcel.customs_label(), other.gross_weight()
  head:
    lib.py: |
      class Parcel: ...
  suspect: {}
  broken:
    app.py:4: missing-member

- name: python/result-of-another-type-with-an-outside-base
  why: The read meant a field of the old type.
  base:
    a.py: |
      import o
      class U:
          home_town = 1
      class C(o.R):
          z = 1
      def get() -> U: ...
    m.py: |
      from a import get
      def f():
          return get().home_town
  head:
    a.py: |
      import o
      class U:
          home_town = 1
      class C(o.R):
          z = 1
      def get() -> C: ...
  suspect:
    m.py:3: missing-member
  broken: {}

- name: python/module-deleted-and-ignored-at-once
  why: An ignore rule that the same change adds proves no generator. A fresh clone cannot import the module.
  base:
    app/__init__.py: ''
    app/local.py: |
      LIMIT = 3
    app/run.py: |
      from app.local import LIMIT

      def tries():
          return LIMIT
  head:
    app/local.py: null
    .gitignore: |
      local.py
  suspect:
    app/run.py:1: missing-module
  broken: {}

- name: python/member-gone-under-an-unknown-base
  why: The base might supply it, so it is no proof. But the call meant the method that is gone.
  base:
    ticket.py: |
      from somewhere import Record

      class Ticket(Record):
          def close_out(self):
              return 1

          def reopen(self):
              return 2
    desk.py: |
      from ticket import Ticket

      def finish(ticket: Ticket):
          return ticket.close_out()
  head:
    ticket.py: |
      from somewhere import Record

      class Ticket(Record):
          def reopen(self):
              return 2
  suspect:
    desk.py:4: missing-member
  broken: {}

- name: python/only-bearer-of-a-name-is-gone
  why: The receiver has no known type, but nothing in the repository has this name any more.
  base:
    parcel.py: |
      class Parcel:
          def customs_label(self):
              return "CN22"

          def weigh(self):
              return 1
    desk.py: |
      def print_all(parcels):
          return [parcel.customs_label() for parcel in parcels]
  head:
    parcel.py: |
      class Parcel:
          def weigh(self):
              return 1
  suspect:
    desk.py:2: leftover-name
  broken: {}

- name: python/common-name-is-gone
  why: Any dictionary has `items`, so an untyped receiver says nothing.
  base:
    cart.py: |
      class Cart:
          def items(self):
              return []

          def total(self):
              return 0
    dump.py: |
      def dump(settings):
          return sorted(settings.items())
  head:
    cart.py: |
      class Cart:
          def total(self):
              return 0
  suspect: {}
  broken: {}

- name: python/comment-is-no-directive
  why: A comment that starts with `if` switches nothing on.
  base:
    a.py: |
      def open_tty(): ...
      def keep(): ...
    b.py: |
      import sys
      import a
      def f():
          # if possible, open_tty is used
          if sys.platform == 'linux':
              a.open_tty()
  head:
    a.py: |
      def keep(): ...
  broken: {}
  suspect:
    b.py:6: missing-name

- name: python/member-in-local-subclass
  why: Only the subclass is instantiated, and it has the method.
  base:
    a.py: |
      class A:
          def keep(self): ...
          def close_out(self): ...
      def make() -> A:
          class B(A):
              def close_out(self): return 2
          return B()
      def g(): return make().close_out()
  head:
    a.py: |
      class A:
          def keep(self): ...
      def make() -> A:
          class B(A):
              def close_out(self): return 2
          return B()
      def g(): return make().close_out()
  broken: {}
  suspect: {}

- name: python/leftover-beside-a-fake
  why: A test's fake does not give the name to production code.
  base:
    parcel.py: |
      class Parcel:
          def keep(self): ...
          def customs_label(self): ...
    d.py: |
      def f(p):
          return p.customs_label()
    tests/test_d.py: |
      class Fake:
          def customs_label(self): ...
      def test_f(p):
          p.customs_label()
  head:
    parcel.py: |
      class Parcel:
          def keep(self): ...
  broken: {}
  suspect:
    d.py:2: leftover-name

- name: python/leftover-in-format-string
  why: '`str.format` reads the attributes that its fields name.'
  base:
    parcel.py: |
      class Parcel:
          def keep(self): ...
          @property
          def customs_label(self): ...
    d.py: |
      def f(p):
          return '{p.customs_label}'.format(p=p)
  head:
    parcel.py: |
      class Parcel:
          def keep(self): ...
  broken: {}
  suspect:
    d.py:2: leftover-name

- name: python/member-set-by-a-string
  why: '`setattr` gives the class the name back.'
  base:
    parcel.py: |
      class Parcel:
          def keep(self): ...
          def customs_label(self): ...
    d.py: |
      def f(p):
          return p.customs_label()
  head:
    parcel.py: |
      class Parcel:
          def keep(self): ...
      setattr(Parcel, 'customs_label', lambda self: 1)
  broken: {}
  suspect: {}

- name: python/member-now-forwarded
  why: A new `__getattr__` supplies the name, whatever the receiver is called.
  base:
    parcel.py: |
      class Parcel:
          def keep(self): ...
          def customs_label(self): ...
    d.py: |
      def f(p):
          return p.customs_label()
  head:
    parcel.py: |
      class Parcel:
          def keep(self): ...
          def __getattr__(self, name): return getattr(self.inner, name)
  broken: {}
  suspect: {}

- name: python/field-named-like-an-option
  why: An option of the command line is an attribute too.
  base:
    parcel.py: |
      class Job:
          id: int
          dry_run: bool
    d.py: |
      def f(parser):
          parser.add_argument('--dry-run')
          return parser.parse_args().dry_run
  head:
    parcel.py: |
      class Job:
          id: int
  broken: {}
  suspect: {}

- name: python/leftover-copied-to-a-local
  why: A local that holds the member is no other bearer.
  base:
    parcel.py: |
      class Parcel:
          def keep(self): ...
          def customs_label(self): ...
    d.py: |
      def f(p):
          customs_label = p.customs_label()
          return customs_label
  head:
    parcel.py: |
      class Parcel:
          def keep(self): ...
  broken: {}
  suspect:
    d.py:2: leftover-name

- name: python/override-beside-an-instance-of-the-base
  why: The base is instantiated too, so the call may reach its method.
  base:
    a.py: |
      class A:
          def run(self, n): return 1
      class B(A):
          def run(self, n): return 2
      def g(a: A): return a.run(2)
      def h(): return g(A()), g(B())
  head:
    a.py: |
      class A:
          def run(self): return 1
      class B(A):
          def run(self, n): return 2
      def g(a: A): return a.run(2)
      def h(): return g(A()), g(B())
  broken: {}
  suspect:
    a.py:5: argument-mismatch
    a.py:4: override-mismatch

- name: python/removed-method-whose-result-is-kept-under-its-name
  why: Assigning `self.spinner` gives the screen no `spinner`.
  base:
    screen.py: "class Screen:\n    def spinner(self): return 1\n    def clear(self): ...\n"
    job.py: |
      from screen import Screen
      class Job:
          def start(self, screen: Screen):
              self.spinner = screen.spinner()
  head:
    screen.py: "class Screen:\n    def clear(self): ...\n"
  broken: {}
  suspect:
    job.py:4: missing-member
