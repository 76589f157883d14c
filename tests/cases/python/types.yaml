- name: python/values-that-no-longer-fit
  why: Annotations give suspects. A subclass, a protocol, a silenced line and an old misfit are quiet.
  base:
    model.py: |
      from dataclasses import dataclass
      from typing import Literal, Protocol

      class Animal: ...
      class Cat(Animal): ...
      class Cart: ...
      class Named(Protocol):
          name: str

      @dataclass
      class Order:
          count: str

      def feed(pet: Cat): ...
      def greet(who: Cat): ...
      def load() -> Cat: ...
      def sort(order: Literal["asc", "desc"]): ...
      def total(prices: list[str]): ...
      def scale(by: int): ...
      def label(text: bytes): ...
      def indent() -> int: ...
      def pad(width: int): ...
    app.py: |
      from model import Cat, Order, feed, greet, indent, label, load, pad, scale, sort, total

      def run(order: Order, names: list[str]) -> Cat:
          feed(Cat())
          greet(Cat())
          scale(2)
          label(3)
          pad(indent())
          if isinstance(width := indent(), int):
              pad(width)
          sort("asc")
          sort("desc")
          total(names)
          Order(count="2")
          order.count = "3"
          order.count = "4"  # type: ignore[assignment]
          pet: Cat = load()
          return load()
  head:
    model.py: |
      from dataclasses import dataclass
      from typing import Literal, Protocol

      class Animal: ...
      class Cat(Animal): ...
      class Cart: ...
      class Named(Protocol):
          name: str

      @dataclass
      class Order:
          count: int

      def feed(pet: Animal): ...
      def greet(who: Named): ...
      def load() -> Cart: ...
      def sort(order: Literal["asc", "down"]): ...
      def total(prices: list[float]): ...
      def scale(by: float): ...
      def label(text: str): ...
      def indent() -> int | str: ...
      def pad(width: int): ...
  broken: {}
  suspect:
    app.py:8: type-mismatch
    app.py:12: type-mismatch
    app.py:13: type-mismatch
    app.py:14: type-mismatch
    app.py:15: type-mismatch
    app.py:17: type-mismatch
    app.py:18: type-mismatch

- name: python/values-that-became-optional
  why: Each way of ruling None out is quiet, and so is a test, and a field that is left for later.
  base:
    shelf.py: |
      from typing import Callable

      class Box:
          size = 1

      class Shelf:
          top: Box
          hook: Callable[[], int]

          def __init__(self):
              self.spare = Box()

          def fill(self):
              self.spare = Box()

      def pick(n: int) -> Box: ...
      def pack(box: Box): ...
      def ship(box: Box | None): ...
    desk.py: |
      from shelf import Box, Shelf, pack, pick, ship

      def unguarded(shelf: Shelf):
          box = pick(0)
          print(box.size)
          print(shelf.top.size)
          pack(pick(1))
          ship(None)
          shelf.hook()

      def edited(box: Box, ready: bool):
          pack(box)

      def guarded(shelf: Shelf, boxes: list[Box]):
          if shelf.hook:
              shelf.hook()
          if shelf.top is not None:
              pack(shelf.top)
          box = pick(0)
          if box is None:
              box = Box()
          last = None
          for each in boxes:
              last = each
          return box.size, last.size, shelf.spare.size, (pick(1) or Box()).size
    test_shelf.py: |
      from shelf import pick

      def test_pick():
          assert pick(1).size == 1
  head:
    shelf.py: |
      from typing import Callable

      class Box:
          size = 1

      class Shelf:
          top: Box | None
          hook: Callable[[], int] | None

          def __init__(self):
              self.spare = None

          def fill(self):
              self.spare = Box()

      def pick(n: int) -> Box | None: ...
      def pack(box: Box): ...
      def ship(box: Box): ...
    desk.py: |
      from shelf import Box, Shelf, pack, pick, ship

      def unguarded(shelf: Shelf):
          box = pick(0)
          print(box.size)
          print(shelf.top.size)
          pack(pick(1))
          ship(None)
          shelf.hook()

      def edited(box: Box, ready: bool):
          pack(box if ready else None)

      def guarded(shelf: Shelf, boxes: list[Box]):
          if shelf.hook:
              shelf.hook()
          if shelf.top is not None:
              pack(shelf.top)
          box = pick(0)
          if box is None:
              box = Box()
          last = None
          for each in boxes:
              last = each
          return box.size, last.size, shelf.spare.size, (pick(1) or Box()).size
  broken: {}
  suspect:
    desk.py:5: possibly-null
    desk.py:6: possibly-null
    desk.py:7: possibly-null
    desk.py:8: possibly-null
    desk.py:9: possibly-null
    desk.py:12: possibly-null

- name: python/reads-behind-untyped-parameters
  why: The value is followed through helpers, up to the depth of the policy.
  base:
    auth.py: |
      class User:
          role = "clerk"
          name = "ann"

      class Claims:
          name = "ann"

      def verify(token: str) -> User: ...
      def find(name: str) -> User: ...
    guard.py: |
      def first(user):
          print(user.name)
          return second(who=user)

      def second(who):
          same = who
          print(same.role)
          return third(who)

      def third(who):
          print(who.role)
          return fourth(who)

      def fourth(who):
          return who.role

      def either(who):
          return who.role if type(who).__name__ == "User" else None

      def greet(who):
          return who.name

      def careful(who):
          return who.name if who else ""
    views.py: |
      from auth import find, verify
      from guard import careful, either, first, greet

      def page(token: str):
          return first(verify(token)), either(verify(token)), greet(find(token)), careful(find(token))
  head:
    auth.py: |
      class User:
          role = "clerk"
          name = "ann"

      class Claims:
          name = "ann"

      def verify(token: str) -> Claims: ...
      def find(name: str) -> User | None: ...
  broken: {}
  suspect:
    guard.py:7: untyped-parameter
    guard.py:11: untyped-parameter
    guard.py:21: untyped-parameter

- name: python/argument-of-another-class
  why: Both classes are the repository's own, and neither inherits from the other.
  base:
    model.py: |
      class Options:
          size = 1

      class App:
          options = Options()
    pool.py: |
      from model import Options

      class Pool:
          def __init__(self, options: Options):
              self.size = options.size
    boot.py: |
      from model import App
      from pool import Pool

      def start(app: App):
          return Pool(app.options)
  head:
    pool.py: |
      from model import App

      class Pool:
          def __init__(self, app: App):
              self.size = app.options.size
  broken: {}
  suspect:
    boot.py:5: type-mismatch

- name: python/argument-may-be-none
  why: A parameter became optional, and is handed on unguarded to one that is not.
  base:
    bar.py: |
      def draw(total: int) -> str:
          return "#" * total
    task.py: |
      from bar import draw

      def show(total: int) -> str:
          return draw(total)
  head:
    task.py: |
      from bar import draw

      def show(total: int | None) -> str:
          return draw(total)
  broken: {}
  suspect:
    task.py:4: possibly-null

- name: python/parameter-type-changed
  why: The call still passes the old type.
  base:
    lease.py: |
      from datetime import timedelta

      def seconds(span: timedelta) -> float:
          return span.total_seconds()
    desk.py: |
      from datetime import timedelta
      from lease import seconds

      def week():
          return seconds(timedelta(days=7))
  head:
    lease.py: |
      def seconds(span: int) -> float:
          return float(span)
  broken: {}
  suspect:
    desk.py:5: type-mismatch

- name: python/result-became-optional
  why: The caller reads a member without a test for None.
  base:
    shelf.py: |
      class Box:
          size = 1

      def pick(n: int) -> Box:
          return Box()
    desk.py: |
      from shelf import pick

      def size():
          return pick(0).size
  head:
    shelf.py: |
      class Box:
          size = 1

      def pick(n: int) -> Box | None:
          return Box() if n else None
  broken: {}
  suspect:
    desk.py:4: possibly-null

- name: python/optional-result-that-is-tested
  why: Each caller tests the result before it reads a member.
  base:
    shelf.py: |
      class Box:
          size = 1

      def pick(n: int) -> Box:
          return Box()
    desk.py: |
      from shelf import pick

      def early():
          box = pick(0)
          if box is None:
              return 0
          return box.size

      def inline():
          box = pick(0)
          return box.size if box else 0

      def walrus():
          if box := pick(0):
              return box.size
  head:
    shelf.py: |
      class Box:
          size = 1

      def pick(n: int) -> Box | None:
          return Box() if n else None
  broken: {}

- name: python/value-handed-to-an-untyped-parameter
  why: The field is read in a helper without annotations, which only ever gets this value.
  base:
    auth.py: |
      class User:
          role = "clerk"

      class Claims:
          scope = "clerk"

      def verify(token: str) -> User:
          return User()
    guard.py: |
      def is_boss(who):
          return who.role == "boss"
    views.py: |
      from auth import verify
      from guard import is_boss

      def page(token: str):
          return is_boss(verify(token))
  head:
    auth.py: |
      class User:
          role = "clerk"

      class Claims:
          scope = "clerk"

      def verify(token: str) -> Claims:
          return Claims()
  suspect:
    guard.py:2: untyped-parameter
  broken: {}

- name: python/operands-conditions-and-standard-receivers
  why: A class with `__bool__` or an operator of its own may stand where a boolean or a number did.
  base:
    shop.py: |
      class Money:
          def __add__(self, other): ...
      class Outcome:
          def __bool__(self): ...
      class Status: ...
      def price() -> int: ...
      def fee() -> int: ...
      def rate() -> int: ...
      def status() -> str: ...
      def count() -> int: ...
      def tags() -> list[str]: ...
      def rows() -> list[str]: ...
      def check() -> bool: ...
      def verify() -> bool: ...
      def is_open(door) -> bool: ...
    use.py: |
      from shop import check, count, fee, is_open, price, rate, rows, status, tags, verify
      def run(doors):
          print(price() + 1)
          print(fee() + 1, rate() + 1, count() == 1)
          print(status() == "open")
          print(count() > 1)
          print((count() or 0) > 1, len(tags()), len(rows() or []))
          print(len(rows()))
          tags().append("a")
          tags().pop()
          assert check()
          assert verify()
          return any(is_open(door) for door in doors)
  head:
    shop.py: |
      class Money:
          def __add__(self, other): ...
      class Outcome:
          def __bool__(self): ...
      class Status: ...
      def price() -> str: ...
      def fee() -> Money: ...
      def rate() -> float: ...
      def status() -> Status: ...
      def count() -> int | None: ...
      def tags() -> set[str]: ...
      def rows() -> list[str] | None: ...
      def check() -> tuple[bool, str]: ...
      def verify() -> Outcome: ...
      async def is_open(door) -> bool: ...
  broken:
    use.py:13: missing-await
  suspect:
    use.py:3: operand-mismatch
    use.py:5: operand-mismatch
    use.py:6: possibly-null
    use.py:8: possibly-null
    use.py:9: receiver-mismatch
    use.py:11: condition-mismatch

- name: python/callbacks-and-type-arguments
  why: A callback must take as many arguments as its `Callable` gives, unless it has defaults for them.
  base:
    shop.py: |
      from typing import Callable, Generic, TypeVar
      T, U = TypeVar("T"), TypeVar("U")
      class Page(Generic[T]): ...
      def watch(run: Callable[[int], None]): ...
      def is_open(door): ...
    use.py: |
      from shop import Page, is_open, watch
      def short(count: int): ...
      def long(count: int, label: str = ""): ...
      def run(page: Page[int]):
          watch(short)
          watch(long)
          return filter(is_open, [])
  head:
    shop.py: |
      from typing import Callable, Generic, TypeVar
      T, U = TypeVar("T"), TypeVar("U")
      class Page(Generic[T, U]): ...
      def watch(run: Callable[[int, str], None]): ...
      async def is_open(door): ...
  broken: {}
  suspect:
    use.py:4: type-argument-count
    use.py:5: type-mismatch
    use.py:7: missing-await

- name: python/renamed-key-read-in-an-untyped-helper
  why: The dictionary is handed to a helper without annotations, which reads the old key and one that stays.
  base:
    report.py: |
      def summary():
          return {"total": 1, "count": 2}
    view.py: |
      from report import summary
      def show(row):
          print(row["count"])
          return row["total"]
      def page():
          return show(summary())
  head:
    report.py: |
      def summary():
          return {"sum": 1, "count": 2}
  broken: {}
  suspect:
    view.py:4: untyped-parameter

- name: python/optional-that-only-states-what-was-so
  why: The function returned None before its annotation said so.
  base:
    dock.py: |
      class Boat:
          size = 1
      def find(at) -> Boat:
          if at:
              return Boat()
          return None
    use.py: |
      from dock import find
      def run():
          return find(1).size
  head:
    dock.py: |
      class Boat:
          size = 1
      def find(at) -> Boat | None:
          if at:
              return Boat()
          return None
  broken: {}

- name: python/overload-for-a-default-that-is-not-none
  why: With a default of any kind, the overloads say that the result is a path. Without one it may be None.
  base:
    env.py: |
      from typing import overload
      class Place:
          def make(self): ...
      @overload
      def place(key: str) -> Place | None: ...
      @overload
      def place(key: str, default: None) -> Place | None: ...
      @overload
      def place(key: str, default: Place | str) -> Place: ...
      def place(key: str, default: Place | str | None = None) -> Place | None: ...
    settings.py: |
      from env import Place
      SCRATCH = Place()
      LOGS = Place()
    use.py: |
      import settings
      def logs():
          settings.LOGS.make()
      def scratch():
          settings.SCRATCH.make()
  head:
    settings.py: |
      import tempfile
      from env import Place, place
      SCRATCH = place("SCRATCH", tempfile.gettempdir() / "dock")
      LOGS = place("LOGS", None)
  broken: {}
  suspect: {use.py:3: possibly-null}
