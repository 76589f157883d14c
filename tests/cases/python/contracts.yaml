- name: python/override-no-longer-fits
  why: The override dropped a parameter that the base still promises.
  base:
    store.py: |
      class Store:
          def get(self, key: str, fresh: bool = False) -> str:
              return key
    disk.py: |
      from store import Store

      class Disk(Store):
          def get(self, key: str, fresh: bool = False) -> str:
              return key * 2
  head:
    disk.py: |
      from store import Store

      class Disk(Store):
          def get(self, key: str) -> str:
              return key * 2
  broken: {}
  suspect:
    disk.py:4: override-mismatch

- name: python/new-use-of-a-name-that-an-unrelated-class-has
  why: Another class assigns label to its own self, which cannot give Signal a label.
  base:
    signals.py: |
      class Signal:
          @classmethod
          def beep(cls):
              return cls()
    button.py: |
      class Button:
          def __init__(self):
              self.label = "OK"
    screen.py: |
      from signals import Signal

      def notify():
          return Signal.beep()
  head:
    screen.py: |
      from signals import Signal

      def notify():
          return Signal.label("done")
  broken: {}
  suspect:
    screen.py:4: missing-member

- name: python/overrides-after-the-base-changed
  why: An override must take what its base does. `**kwargs`, a constructor, a silenced line and a new fake are left alone.
  base:
    store.py: |
      class Store:
          def __init__(self, path): ...
          def get(self, key): ...
          def put(self, key, value): ...
          def load(self) -> int: ...
          def find(self, key: str) -> str: ...
          def drop(self, key): ...
          def scan(self, key): ...
          def flush(self): ...
          def stats(self) -> dict: ...
    disk.py: |
      from typing import override
      from store import Store

      class Disk(Store):
          def __init__(self, path): ...
          def get(self, key): ...
          def put(self, key, value): ...
          def load(self) -> int: ...
          def find(self, key: str) -> str: ...
          def drop(self, key, **options): ...
          def scan(self, key): ...  # type: ignore[override]
          def stats(self) -> dict: ...
          @override
          def flush(self): ...
  head:
    store.py: |
      from typing import TypedDict

      class Stats(TypedDict):
          size: int

      class Store:
          def stats(self) -> Stats: ...
          def __init__(self, path, mode=""): ...
          def get(self, key, *, fresh=False): ...
          def put(self, key, value=None): ...
          async def load(self) -> int: ...
          def find(self, key: str | None) -> str: ...
          def drop(self, key, force=False): ...
          def scan(self, key, limit=0): ...
    fake.py: |
      from store import Store

      class Fake(Store):
          def get(self, key): ...
  broken: {}
  suspect:
    disk.py:6: override-mismatch
    disk.py:7: override-mismatch
    disk.py:8: override-mismatch
    disk.py:9: override-mismatch
    disk.py:12: override-mismatch
    disk.py:14: override-mismatch

- name: python/assert-never
  why: An enum, a union of strings and one of classes each gain a variant. One that an earlier test takes needs no arm.
  base:
    kinds.py: |
      from enum import Enum
      from typing import Literal

      class Kind(Enum):
          LETTER = 1

      class Cat: ...
      class Dog: ...
      Size = Literal["s", "m"]
      Pet = Cat | Dog
    price.py: |
      from typing import assert_never
      from kinds import Cat, Dog, Kind, Pet, Size

      def by_kind(kind: Kind):
          match kind:
              case Kind.LETTER:
                  return 1
              case _:
                  assert_never(kind)

      def by_size(size: Size):
          if size in ("s", "m"):
              return 1
          else:
              assert_never(size)

      def by_pet(pet: Pet):
          if isinstance(pet, Cat):
              return 1
          elif isinstance(pet, Dog):
              return 2
          else:
              assert_never(pet)

      def rough(kind: Kind):
          match kind:
              case Kind.LETTER:
                  return 1
              case _:
                  return 2
  head:
    kinds.py: |
      from enum import Enum
      from typing import Literal

      class Kind(Enum):
          LETTER = 1
          PARCEL = 2

      class Cat: ...
      class Dog: ...
      class Owl: ...
      Size = Literal["s", "m", "l"]
      Pet = Cat | Dog | Owl
    more.py: |
      from typing import assert_never
      from kinds import Size

      def small(size: Size):
          if size == "l":
              return 0
          match size:
              case "s" | "m":
                  return 1
              case _:
                  assert_never(size)
  broken: {}
  suspect:
    price.py:5: unmatched-variant
    price.py:12: unmatched-variant
    price.py:18: unmatched-variant

- name: python/definitions-that-hide-each-other
  why: A second plain definition hides the first. Accessors, branches and a first one that is used are meant. So is a lost setter found.
  base:
    cart.py: |
      class Cart:
          @property
          def total(self): ...
          @total.setter
          def total(self, value): ...
    till.py: |
      from cart import Cart

      def clear(cart: Cart):
          cart.total = 0
  head:
    cart.py: |
      import os

      class Cart:
          @property
          def total(self): ...
          @property
          def size(self): ...
          @size.setter
          def size(self, value): ...
          def clear(self): ...
          def clear(self): ...

      if os.sep == "/":
          def home(): ...
      else:
          def home(): ...

      def load(): ...
      plain_load = load
      def load(): ...
  broken: {}
  suspect:
    till.py:4: not-writable
    cart.py:11: declared-twice

- name: python/computed-attribute-names
  why: '`setattr` excuses only the names that it can compute, and brings no library''s `save`.'
  base:
    form.py: |
      class Form:
          def __init__(self, hooks):
              for event, hook in hooks:
                  setattr(self, f"on_{event}", hook)
              for name in ("width", "height"):
                  setattr(self, name, 0)
          def render(self): ...

      class Row:
          def __init__(self, **fields):
              for key, value in fields.items():
                  setattr(self, key, value)
          def save(self): ...
    page.py: |
      from form import Form, Row

      def show(form: Form):
          form.render()

      def keep(row: Row):
          row.save()
  head:
    form.py: |
      class Form:
          def __init__(self, hooks):
              for event, hook in hooks:
                  setattr(self, f"on_{event}", hook)
              for name in ("width", "height"):
                  setattr(self, name, 0)

      class Row:
          def __init__(self, **fields):
              for key, value in fields.items():
                  setattr(self, key, value)
    more.py: |
      from form import Form

      def send(form: Form):
          form.on_submit(form.width)
  broken:
    page.py:4: missing-member
  suspect:
    page.py:7: missing-member

- name: python/override-renamed-and-never-called
  why: Callers of `fetch` reach the outside base now. A rename whose new name is in use is taken to be meant.
  base:
    client.py: |
      from web import Session

      class Client(Session):
          def fetch(self, url):
              return super().fetch(url.strip())

          def close(self):
              return super().close(force=True)
    app.py: |
      from client import Client

      def load(client: Client):
          client.fetch('/')
          client.close()
  head:
    client.py: |
      from web import Session

      class Client(Session):
          def fetch_clean(self, url):
              return super().fetch(url.strip())

          def abort(self):
              return super().close(force=True)

      def stop(client: Client):
          client.abort()
  broken: {}
  suspect:
    app.py:4: unfinished-rename

- name: python/new-names-that-nothing-declares
  why: A forgotten import and a typo are suspects. A builtin that the repository installs, and a guarded name, are none.
  base:
    tax.py: |
      def vat(net): ...
    boot.py: |
      import builtins

      builtins.settings = {}
    menu.py: |
      def title():
          return _('Menu')
  head:
    shop.py: |
      def total(net):
          rate = vat(net)
          return rounded(rate + vat(net))

      def label():
          return _(settings)

      def shell():
          try:
              return get_ipython()
          except NameError:
              return None
  broken: {}
  suspect:
    shop.py:2: missing-name
    shop.py:3: missing-name
