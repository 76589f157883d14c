- name: python/abstract-method-added
  why: The fault is at the instantiation of a class that lacks the method.
  base:
    a.py: "import abc\nclass Base(abc.ABC): pass\n"
    b.py: "from a import Base\nclass Lacks(Base): pass\nclass Has(Base):\n    def run(self): ...\nLacks()\nHas()\n"
  head: {a.py: "import abc\nclass Base(abc.ABC):\n    @abc.abstractmethod\n    def run(self): ...\n"}
  changes: {a.py::Base.run: added, a.py::Base: cosmetic}
  broken:
    b.py:5: missing-method

- name: python/abstract-param-added-everywhere
  why: An override with the same parameters cannot accept the call either.
  base:
    a.py: |
      from abc import ABC, abstractmethod
      class A(ABC):
          @abstractmethod
          def run(self, x): ...
      class B(A):
          def run(self, x): return 2
      def g(a: A): return a.run(2)
  head:
    a.py: |
      from abc import ABC, abstractmethod
      class A(ABC):
          @abstractmethod
          def run(self, x, y): ...
      class B(A):
          def run(self, x, y): return 2
      def g(a: A): return a.run(2)
  changes: {'a.py::A.run': signature}
  broken:
    a.py:7: argument-mismatch

- name: python/override-accepts
  why: The call may run an override that takes the argument.
  base:
    a.py: |
      class A:
          def run(self, n): return 1
      class B(A):
          def run(self, n=0): return 2
      def g(a: A): return a.run(2)
  head:
    a.py: |
      class A:
          def run(self): return 1
      class B(A):
          def run(self, n=0): return 2
      def g(a: A): return a.run(2)
  changes: {'a.py::A.run': signature}
  broken: {}
  suspect:
    a.py:5: argument-mismatch

- name: python/override-in-local-subclass
  why: A class inside a function can override too.
  base:
    a.py: |
      class A:
          def run(self, n): return 1
      def make() -> A:
          class B(A):
              def run(self, n=0): return 2
          return B()
      def g(): return make().run(2)
  head:
    a.py: |
      class A:
          def run(self): return 1
      def make() -> A:
          class B(A):
              def run(self, n=0): return 2
          return B()
      def g(): return make().run(2)
  changes: {'a.py::A.run': signature}
  broken: {}
  suspect: {}

- name: python/super-call-with-mixin
  why: A super() call must search all the base classes in order and not stop at the first base or loop back to the caller.
  files:
    bases.py: |
      class Timestamps:
          def touch(self): ...

      class Record:
          def validate(self): ...

      class Form:
          def validate(self): ...
    entities.py: |
      from bases import Form, Record, Timestamps

      class Invoice(Timestamps, Record):
          def validate(self):
              super().validate()

      class Signup(Form):
          def validate(self):
              super().validate()
  target: bases.py::Record.validate
  direct: [entities.py::Invoice.validate]
  never: [entities.py::Signup.validate]

- name: python/abstract-method-dispatch
  why: Code that calls an abstract method depends on the override that implements it.
  files:
    channel.py: |
      from abc import ABC, abstractmethod

      class Channel(ABC):
          @abstractmethod
          def write(self, text): ...

          def write_line(self, text):
              self.write(text + "\n")
    console.py: |
      from channel import Channel

      class Console(Channel):
          def write(self, text):
              print(text, end="")
    alerts.py: |
      from channel import Channel

      class Journal:
          def write(self, text): ...

      def alert(channel: Channel):
          channel.write("alert")

      def note(journal: Journal):
          journal.write("note")
  target: console.py::Console.write
  direct: [channel.py::Channel.write_line, alerts.py::alert]
  never: [alerts.py::note]

- name: python/override-with-a-local-import
  why: An import inside a method does not stop it from overriding.
  files:
    relay.py: |
      class Relay:
          def send(self, text): ...

      class Packed(Relay):
          def send(self, text):
              import json

              return json.dumps(text)

      def announce(relay: Relay):
          relay.send("hello")
  target: relay.py::Packed.send
  direct: ['relay.py::announce']
