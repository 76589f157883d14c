- name: python/values-keep-their-types
  why: Coroutines, async managers, descriptors, named tuples, operators and generic classes all lead to the method.
  files:
    job.py: "class Job:\n    def run(self): ...\n    def __add__(self, other) -> 'Job': ...\n"
    use.py: |
      from contextvars import ContextVar
      from typing import Generic, NamedTuple, TypeVar, overload
      from job import Job
      T = TypeVar("T")
      current: ContextVar[Job] = ContextVar("job")
      class Lazy(Generic[T]):
          @overload
          def __get__(self, obj: None, owner) -> "Lazy[T]": ...
          @overload
          def __get__(self, obj: object, owner) -> T: ...
          def __get__(self, obj, owner): ...
      class Pool:
          first = Lazy[Job]()
          async def __aenter__(self): return Job()
          def __aiter__(self): return self
          async def __anext__(self) -> Job: ...
      class Pair(NamedTuple):
          name: str
          job: Job
      async def load(): return Job()
      async def awaited(): (await load()).run()
      async def entered():
          async with Pool() as job: job.run()
      async def iterated():
          async for job in Pool(): job.run()
      def described(pool: Pool): pool.first.run()
      def unpacked(pairs: list[Pair]):
          for name, job in pairs: job.run()
      def misplaced(pair: Pair):
          name, job = pair
          name.run()
      def added(a: Job): (a + a).run()
      def held(): current.get().run()
      def defaulted[J: Job, K = int](job: J): job.run()
  target: job.py::Job.run
  direct: [use.py::awaited, use.py::entered, use.py::iterated, use.py::described, use.py::unpacked, use.py::added,
    use.py::held, use.py::defaulted]
  never: [use.py::misplaced]

- name: python/with-calls-exit
  why: Syntax calls special methods, so they have dependents.
  files:
    a.py: |
      class Lock:
          def __enter__(self): ...
          def __exit__(self, *error): ...
      def guarded(lock: Lock):
          with lock: pass
      def passed(lock: Lock): return lock
  target: a.py::Lock.__exit__
  direct: [a.py::guarded]
  never: [a.py::passed]

- name: python/fixtures-by-every-route
  why: A fixture is found through an import in conftest.py and through usefixtures, but not for a parametrized name.
  files:
    support.py: "import pytest\n@pytest.fixture\ndef db(): ...\n"
    conftest.py: "from support import db\n"
    use.py: |
      import pytest
      def test_named(db): ...
      @pytest.mark.usefixtures("db")
      def test_marked(): ...
      @pytest.mark.parametrize("db, n", [(1, 2)])
      def test_given(db, n): ...
  target: support.py::db
  direct: [use.py::test_named, use.py::test_marked]
  never: [use.py::test_given]

- name: python/function-named-like-builtin-method
  why: A project function that shares its name with a dict method must keep its real callers and gain none from dict calls.
  files:
    profiles.py: |
      def update(user_id, fields): ...
    views.py: |
      import profiles

      def save(user_id, fields):
          profiles.update(user_id, fields)

      def merge(extra):
          options = {}
          options.update(extra)
          return options

      def merge_section(config: dict, extra):
          config.setdefault("ui", {}).update(extra)
  target: profiles.py::update
  direct: [views.py::save]
  never: [views.py::merge, views.py::merge_section]

- name: python/function-passed-as-value
  why: A function that is only handed over, as an argument, a parameter default or a table entry, still has dependents.
  files:
    session.py: |
      def current_user(): ...
    routes.py: |
      import threading

      import session
      from session import current_user

      def provide(factory):
          return factory

      def account(user=provide(current_user)):
          return user

      def warm_up():
          threading.Thread(target=session.current_user).start()

      def template_globals():
          return {"user": current_user}

      def render_guest():
          return dict(current_user=None, label="current_user")
  target: session.py::current_user
  direct: [routes.py::account, routes.py::warm_up, routes.py::template_globals]
  never: [routes.py::render_guest]

- name: python/decorator-use
  why: A decorated function or method depends on its decorator, whether the decorator is bare, called or reached through its module.
  files:
    guards.py: |
      def retry(func=None, *, times=3):
          return func if func else lambda inner: inner
    sync.py: |
      import guards
      from guards import retry

      @retry
      def pull(): ...

      class Uploader:
          @guards.retry(times=5)
          def push(self): ...
    poll.py: |
      def retry(func):
          return func

      @retry
      def tick(): ...
  target: guards.py::retry
  direct: [sync.py::pull, sync.py::Uploader.push]
  never: [poll.py::tick]

- name: python/attribute-typed-in-constructor
  why: An attribute set in the constructor gives its type to later calls, even when the calling method has the same name as the callee.
  files:
    stores.py: |
      class Disk:
          def save(self, blob): ...

      class Bucket:
          def save(self, blob): ...
    services.py: |
      from stores import Bucket, Disk

      class Drafts:
          def __init__(self):
              self.store = Disk()

          def save(self, blob):
              self.store.save(blob)

      class Backups:
          def __init__(self, store: Disk):
              self._store = store

          def run(self, blob):
              self._store.save(blob)

      class Archive:
          def __init__(self):
              self.store = Bucket()

          def run(self, blob):
              self.store.save(blob)
  target: stores.py::Disk.save
  direct: [services.py::Drafts.save, services.py::Backups.run]
  never: [services.py::Archive.run]

- name: python/annotation-only-dependency
  why: A class that appears only in annotations, quoted or nested, and is imported only for type checking still has dependents.
  files:
    domain.py: |
      class Event: ...
    feed.py: |
      from typing import TYPE_CHECKING

      if TYPE_CHECKING:
          from domain import Event

      def publish(event: "Event") -> None: ...

      def recent() -> "list[Event]":
          return []

      def heading():
          return "Event"
    worker.py: |
      from threading import Event

      def wait(stop: Event) -> None:
          stop.wait()
  target: domain.py::Event
  direct: [feed.py::publish, feed.py::recent]
  never: [feed.py::heading, worker.py::wait]
