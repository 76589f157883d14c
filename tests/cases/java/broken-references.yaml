- name: java/method-removed-beside-its-field
  why: A field does not answer a call to the method of its name.
  base:
    a/Box.java: "package a; public class Box { int size; int size() { return size; } }"
    a/Use.java: |
      package a;
      class Use {
          int call(Box box) { return box.size(); }
          int read(Box box) { return box.size; }
      }
  head:
    a/Box.java: "package a; public class Box { int size; }"
  changes: {a/Box.java::Box.size(): removed}
  never: [a/Use.java::Use.read]
  broken:
    a/Use.java:3: missing-member

- name: java/visibility-narrowed
  why: A protected method stays visible to its package and to subclasses, and a private one to nobody.
  base:
    a/Job.java: "package a; public class Job { public void run() {} public void stop() {} }"
    a/Near.java: |
      package a;
      class Near {
          void go(Job job) { job.run(); }
          void halt(Job job) { job.stop(); }
      }
    b/Far.java: |
      package b;
      import a.Job;
      class Far { void go(Job job) { job.run(); } }
      class Sub extends Job { void go() { run(); } }
  head:
    a/Job.java: "package a; public class Job { protected void run() {} private void stop() {} }"
  changes: {a/Job.java::Job.run: signature, a/Job.java::Job.stop: signature}
  broken:
    a/Near.java:4: not-visible
    b/Far.java:3: not-visible

- name: java/members-replaced-by-lombok
  why: Lombok may generate whatever the source no longer spells.
  base:
    a/User.java: "package a; public class User { String name; User(String n) {} String getName() { return name; } }"
    a/Use.java: 'package a; class Use { String run() { return new User("x").getName(); } }'
  head:
    a/User.java: "package a; @lombok.Value public class User { String name; }"
  changes: {a/User.java::User.getName: removed}
  reaches: {a/Use.java::Use.run: 1}
  broken: {}

- name: java/return-type-changed-two-hops-out
  why: A value that is passed on lacks the field that its last reader wants.
  base:
    a/Types.java: "package a; class Full { int id; } class Brief { }"
    a/Store.java: "package a; class Store { Full load() { return null; } }"
    a/Use.java: |
      package a;
      class Use { int id(Store store) { var it = store.load(); return it.id; } }
  head:
    a/Store.java: "package a; class Store { Brief load() { return null; } }"
  changes: {a/Store.java::Store.load: signature}
  broken:
    a/Use.java:2: missing-member

- name: java/enum-constant-removed
  why: A constant is named by its enum, and by the label of a switch.
  base:
    a/State.java: "package a; enum State { OPEN, CLOSED }"
    a/Use.java: |
      package a;
      class Use {
          State first() { return State.OPEN; }
          int rank(State it) { switch (it) { case OPEN: return 1; default: return 0; } }
          int count() { return State.values().length + State.CLOSED.ordinal(); }
      }
  head:
    a/State.java: "package a; enum State { CLOSED }"
  changes: {a/State.java::State.OPEN: removed}
  never: [a/Use.java::Use.count]
  broken:
    a/Use.java:3: missing-member
    a/Use.java:4: missing-member

- name: java/result-wrapped-in-an-optional
  why: The standard type that a result becomes lacks the member that its reader wants.
  base:
    Store.java: "class User { int id() { return 1; } } class Store { User find() { return null; } }"
    Use.java: |
      class Use {
          int id(Store store) { return store.find().id(); }
          String text(Store store) { return store.find().toString(); }
      }
  head:
    Store.java: "class User { int id() { return 1; } } class Store { java.util.Optional<User> find() { return null; } }"
  changes: {Store.java::Store.find: signature}
  broken:
    Use.java:2: missing-member

- name: java/class-moved-to-another-package
  why: A stale import is reported once, and the later uses of the class are not.
  base:
    shop/util/Money.java: |
      package shop.util;

      public class Money {
          public static long cents(double amount) {
              return Math.round(amount * 100);
          }
      }
    shop/Cart.java: |
      package shop;

      import shop.util.Money;

      public class Cart {
          public long total() {
              return Money.cents(1.5);
          }
      }
  head:
    shop/util/Money.java: null
    shop/money/Money.java: |
      package shop.money;

      public class Money {
          public static long cents(double amount) {
              return Math.round(amount * 100);
          }
      }
  changes: {shop/util/Money.java::Money: moved}
  broken:
    shop/Cart.java:3: missing-module

- name: java/same-class-name-in-another-package
  why: An explicit import wins over a class of the same name in the caller's own package.
  base:
    shop/Parser.java: |
      package shop;

      public class Parser {
          public static String[] parse(String text) {
              return text.split(",");
          }
      }
    shop/tsv/Parser.java: |
      package shop.tsv;

      public class Parser {
          public static String[] parse(String text) {
              return text.split("\t");
          }
      }
    shop/App.java: |
      package shop;

      import shop.tsv.Parser;

      public class App {
          public String[] load() {
              return Parser.parse("a\tb");
          }
      }
  head:
    shop/Parser.java: |
      package shop;

      public class Parser {
          public static String[] parse(String text, String separator) {
              return text.split(separator);
          }
      }
  changes: {shop/Parser.java::Parser.parse: signature}
  never: [shop/App.java::App.load]
  broken: {}

- name: java/made-nonstatic
  why: An instance method cannot be called on its class.
  base:
    A.java: |
      class A { static int f() { return 1; } }
    B.java: |
      class B { int g() { return A.f(); } }
  head:
    A.java: |
      class A { int f() { return 1; } }
  changes: {'A.java::A.f': signature}
  broken:
    B.java:1: static-mismatch
