- name: python/typed-dict-lacks-required-key
  why: A literal that is returned as a TypedDict lacks its new key.
  base:
    facts.py: |
      from typing import TypedDict

      class Facts(TypedDict):
          system: str
    probe.py: |
      from facts import Facts

      def probe() -> Facts:
          return {"system": "linux"}
  head:
    facts.py: |
      from typing import TypedDict

      class Facts(TypedDict):
          system: str
          cores: int
  broken: {}
  suspect:
    probe.py:4: missing-key

- name: python/result-is-no-longer-a-mapping
  why: A result went from dict to a class of the repository, and is still spread with two stars.
  base:
    vault.py: |
      def login() -> dict[str, str]:
          return {"user": "ann"}
    client.py: |
      from vault import login

      def banner() -> str:
          return "{user}".format(**login())
  head:
    vault.py: |
      class Login:
          user = "ann"

      def login() -> Login:
          return Login()
  broken:
    client.py:4: unsupported-operation

- name: python/tuple-result-became-one-value
  why: Unpacking a bool raises TypeError.
  base:
    scale.py: |
      def weigh(n: int) -> tuple[bool, int]:
          return n > 0, n
    desk.py: |
      from scale import weigh

      def accept(n):
          ok, grams = weigh(n)
          return grams if ok else 0
  head:
    scale.py: |
      def weigh(n: int) -> bool:
          return n > 0
  broken:
    desk.py:4: unsupported-operation

- name: python/dict-key-read-two-hops-away
  why: The key is renamed where the dictionary is made, and read two calls away.
  base:
    a.py: |
      def load():
          return {"role": "clerk"}
    b.py: |
      from a import load

      def current():
          return load()
    c.py: |
      from b import current

      def allowed():
          return current()["role"] == "boss"
  head:
    a.py: |
      def load():
          return {"rank": "clerk"}
  broken: {}
  suspect:
    c.py:4: lost-key

- name: python/results-of-another-shape
  why: Each result changed its length or its kind. A starred target and a class with the special method still fit.
  base:
    make.py: |
      from typing import NamedTuple

      class Point(NamedTuple):
          x: int
          y: int

      class Page:
          def __iter__(self): ...

      class Box:
          def size(self) -> int: ...

      def pair():
          return 1, 2

      def either(n):
          if n:
              return 0, 0
          return 1, 2

      def pairs() -> list[tuple[int, int]]: ...
      def point() -> Point: ...
      def rows() -> list[str]: ...
    use.py: |
      from make import Box, either, pair, pairs, point, rows

      def longer():
          a, b = pair()

      def starred():
          a, *rest = pair()

      def one_path():
          a, b = either(1)

      def looped():
          for a, b in pairs():
              print(a, b)

      def named():
          x, y = point()

      def indexed():
          return rows()[0]

      def iterated():
          return [row for row in rows()]

      def called(box: Box):
          return box.size()
  head:
    make.py: |
      from typing import NamedTuple

      class Point(NamedTuple):
          x: int
          y: int
          z: int = 0

      class Page:
          def __iter__(self): ...

      class Box:
          @property
          def size(self) -> int: ...

      def pair():
          return 1, 2, 3

      def either(n):
          if n:
              return 0, 0
          return 1, 2, 3

      def pairs() -> list[tuple[int, int, int]]: ...
      def point() -> Point: ...
      def rows() -> Page: ...
  broken:
    use.py:4: value-count
    use.py:13: value-count
    use.py:17: value-count
    use.py:20: unsupported-operation
    use.py:26: unsupported-operation
  suspect:
    use.py:10: value-count

- name: python/keys-of-dictionaries
  why: A key that is optional, or is now assigned after the literal, is no fault.
  base:
    facts.py: |
      from typing import NotRequired, TypedDict

      class Facts(TypedDict):
          system: str

      class Options(TypedDict, total=False):
          depth: int

      class More(Options):
          name: str

      def send(facts: Facts, options: Options | None = None): ...
      def more() -> More: ...

      SETTINGS = {"mail": {"host": "a", "port": 1}}

      def load():
          row = {"id": 1, "role": "clerk"}
          return row
    use.py: |
      from facts import SETTINGS, Facts, More, load, more, send

      def passed():
          send({"system": "linux"})

      def removed(facts: Facts):
          send(facts, options={"depth": 1})

      def inherited() -> More:
          return {"name": "a"}

      def read():
          return more()["depth"]

      def nested():
          return SETTINGS["mail"].get("host")

      def still_there():
          return SETTINGS["mail"]["port"], load()["role"]
  head:
    facts.py: |
      from typing import NotRequired, TypedDict

      class Facts(TypedDict):
          system: str
          cores: int

      class Options(TypedDict, total=False):
          level: int

      class More(Options):
          name: str
          note: NotRequired[str]

      def send(facts: Facts, options: Options | None = None): ...
      def more() -> More: ...

      SETTINGS = {"mail": {"server": "a", "port": 1}}

      def load():
          row = {"id": 1}
          row["role"] = "clerk"
          return row
  broken: {}
  suspect:
    use.py:4: missing-key
    use.py:7: unknown-key
    use.py:13: lost-key
    use.py:16: lost-key

- name: python/new-use-that-a-subclass-allows
  why: The result is declared as the base, and the only subclass has a length.
  base:
    dock.py: |
      class Fleet: ...
      class Convoy(Fleet):
          def __len__(self): return 1
      def fleet() -> Fleet: ...
    use.py: |
      from dock import fleet
  head:
    use.py: |
      from dock import fleet
      def size():
          return len(fleet())
  broken: {}
