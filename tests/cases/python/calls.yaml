- name: python/named-lambda-is-a-function
  why: A lambda that is bound to a name has parameters like any function.
  base:
    a.py: "scale = lambda n: n * 2\n"
    b.py: "from a import scale\ndef use():\n    return scale(1)\n"
  head: {a.py: "scale = lambda n, by: n * by\n"}
  changes: {a.py::scale: signature}
  reaches: {b.py::use: 1}
  broken:
    b.py:3: argument-mismatch

- name: python/required-parameter-added
  why: Only the call that was left behind is reported, even when it goes through an import alias.
  base:
    lib.py: |
      def price(item):
          return item
    shop.py: |
      from lib import price as cost

      def total():
          return cost(10)
    invoice.py: |
      import lib

      def amount():
          return lib.price(10)
  head:
    lib.py: |
      def price(item, tax):
          return item + tax
    invoice.py: |
      import lib

      def amount():
          return lib.price(10, 2)
  changes: {lib.py::price: signature, invoice.py::amount: body}
  reaches: {shop.py::total: 1}
  broken:
    shop.py:4: argument-mismatch

- name: python/parameter-made-keyword-only
  why: A bare star leaves the parameter count alone and still breaks positional callers.
  base:
    report.py: |
      def render(rows, wide=False):
          return (rows, wide)
    cli.py: |
      import report

      def old_style():
          return report.render([], True)

      def new_style():
          return report.render([], wide=True)
  head:
    report.py: |
      def render(rows, *, wide=False):
          return (rows, wide)
  changes: {report.py::render: signature}
  reaches: {cli.py::old_style: 1, cli.py::new_style: 1}
  broken:
    cli.py:4: argument-mismatch

- name: python/constructor-parameter-added
  why: Calling the class, calling a subclass that inherits the constructor, and super().__init__ all reach the changed constructor.
  base:
    account.py: |
      class Account:
          def __init__(self, owner):
              self.owner = owner
    bank.py: |
      from account import Account

      class Checking(Account):
          pass

      class Savings(Account):
          def __init__(self):
              super().__init__("bank")

      def plain():
          return Account("ann")

      def checking():
          return Checking("ann")

      def savings():
          return Savings()
  head:
    account.py: |
      class Account:
          def __init__(self, owner, currency):
              self.owner = owner
              self.currency = currency
  changes: {account.py::Account.__init__: signature}
  reaches: {bank.py::plain: 1, bank.py::Savings.__init__: 1}
  broken:
    bank.py:8: argument-mismatch
    bank.py:11: argument-mismatch
    bank.py:14: argument-mismatch

- name: python/dataclass-field-added
  why: The fields of a dataclass are its constructor, so a new field without a default breaks callers.
  base:
    models.py: |
      from dataclasses import dataclass

      @dataclass
      class Order:
          sku: str

      @dataclass
      class Coupon:
          code: str
    shop.py: |
      from models import Coupon, Order

      def order():
          return Order(sku="a")

      def coupon():
          return Coupon(code="a")
  head:
    models.py: |
      from dataclasses import dataclass

      @dataclass
      class Order:
          sku: str
          quantity: int

      @dataclass
      class Coupon:
          code: str
          percent: int = 10
  changes: {models.py::Order.quantity: added, models.py::Coupon.percent: added}
  broken:
    shop.py:4: argument-mismatch

- name: python/decorator-supplies-the-new-parameter
  why: A decorator can change how a function is called, so its written parameters prove nothing.
  base:
    db.py: |
      def with_session(fn):
          def wrapper(*args, **kwargs):
              return fn({"open": True}, *args, **kwargs)
          return wrapper
    users.py: |
      def find(user_id):
          return user_id
    web.py: |
      from users import find

      def profile():
          return find(7)
  head:
    users.py: |
      from db import with_session

      @with_session
      def find(session, user_id):
          return session["open"] and user_id
  changes: {users.py::find: signature}
  reaches: {web.py::profile: 1}
  broken: {}

- name: python/receiver-is-not-an-argument
  why: Dropping self for staticmethod, or passing self by hand through the class, leaves every call fitting.
  base:
    money.py: |
      class Money:
          def show(self, amount):
              return f"{amount:.2f}"

          def convert(self, amount):
              return amount
    shop.py: |
      from money import Money

      class Euro(Money):
          def convert(self, amount):
              return Money.convert(self, amount) * 2

      def label():
          money = Money()
          return money.show(Euro().convert(1))
  head:
    money.py: |
      class Money:
          @staticmethod
          def show(amount):
              return f"{amount:.2f}"

          def convert(self, value):
              return value
  changes: {money.py::Money.show: signature, money.py::Money.convert: signature}
  reaches: {shop.py::label: 1, shop.py::Euro.convert: 1}
  broken: {}

- name: python/new-call-does-not-fit
  why: A call that is wrong from the start is this change's fault, although its callee did not change.
  base:
    lib.py: |
      def price(item, tax):
          return item + tax
  head:
    shop.py: |
      from lib import price

      def total(item):
          return price(item)
  changes: {shop.py::total: added}
  broken:
    shop.py:4: argument-mismatch

- name: python/calls-of-one-function-differ-in-shape
  why: Each call is judged by its own arguments, though others in the file call the same function.
  base:
    lib.py: |
      def price(item, tax=0, unit=1):
          return item
    shop.py: |
      from lib import price

      def total():
          price(1, tax=2)
          price(1, unit=2)
          price(1, 2)
          price(1)
          price(1, unit=3)
  head:
    lib.py: |
      def price(item, tax, unit=1):
          return item
  changes: {lib.py::price: signature}
  broken:
    shop.py:5: argument-mismatch
    shop.py:7: argument-mismatch
    shop.py:8: argument-mismatch
