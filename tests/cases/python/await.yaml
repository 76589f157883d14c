- name: python/became-async-and-the-call-is-discarded
  why: A coroutine that nobody awaits never runs.
  base:
    post.py: |
      def deliver(to):
          print(to)
    signup.py: |
      from post import deliver

      def welcome(to):
          deliver(to)
  head:
    post.py: |
      async def deliver(to):
          print(to)
  broken:
    signup.py:4: dropped-promise

- name: python/each-use-of-a-new-coroutine
  why: A use of the result is broken. Under an unknown decorator it is a suspect, and a coroutine that is handed on is neither.
  base:
    auth.py: |
      from retries import retry

      class Vault:
          def check(self, given):
              return given == "a"

      def count():
          return 1

      def names():
          return ["a"]

      @retry
      def ping():
          return True
    use.py: |
      import asyncio
      from auth import Vault, count, names, ping

      def tested(vault: Vault):
          ok = vault.check("a")
          if not ok:
              raise PermissionError

      def compared():
          return count() == 1

      def looped():
          return [name for name in names()]

      def member():
          return names().index("a")

      def decorated():
          assert ping()

      def on_one_path(n):
          if n:
              return count()

      def tested_two_hops_away():
          return 1 if on_one_path(1) else 0

      def passed_on():
          return count()

      def dropped_two_hops_away():
          passed_on()

      async def gathered():
          asyncio.create_task(count())
          return await asyncio.gather(count(), names())
  head:
    auth.py: |
      from retries import retry

      class Vault:
          async def check(self, given):
              return given == "a"

      async def count():
          return 1

      async def names():
          return ["a"]

      @retry
      async def ping():
          return True
  broken:
    use.py:5: missing-await
    use.py:10: missing-await
    use.py:13: missing-await
    use.py:16: missing-await
    use.py:32: dropped-promise
  suspect:
    use.py:19: missing-await
    use.py:26: missing-await

- name: python/await-went-away
  why: Our coroutine never runs, a library's probably does not, and a task runs by itself.
  base:
    jobs.py: |
      import asyncio

      async def save(): ...

      def start() -> asyncio.Task:
          return asyncio.ensure_future(save())

      async def run(session):
          await save()
          await session.commit()
  head:
    jobs.py: |
      import asyncio

      async def save(): ...

      def start() -> asyncio.Task:
          return asyncio.ensure_future(save())

      async def run(session):
          save()
          session.commit()
          start()
  broken:
    jobs.py:9: dropped-promise
  suspect:
    jobs.py:10: dropped-promise

- name: python/no-longer-async
  why: Only what a plain function returns can be awaited.
  base:
    jobs.py: |
      async def save():
          print(1)

      async def count() -> int: ...

      async def start(loop):
          return loop.create_future()
    use.py: |
      from jobs import count, save, start

      async def run(loop):
          await save()
          await count()
          await start(loop)
  head:
    jobs.py: |
      def save():
          print(1)

      def count() -> int: ...

      def start(loop):
          return loop.create_future()
  broken:
    use.py:4: unsupported-operation
    use.py:5: unsupported-operation
