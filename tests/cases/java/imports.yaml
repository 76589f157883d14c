- name: java/class-removed-beside-wildcard-imports
  why: A wildcard import of the standard library supplies only the names that it has.
  base:
    a/Money.java: "package a; class Money {}"
    a/Base64.java: "package a; class Base64 { static Object getEncoder() { return 1; } }"
    a/Use.java: |
      package a;
      import java.util.*;
      class Use {
          Money money;
          Object encoder() { return Base64.getEncoder(); }
      }
    a/Other.java: |
      package a;
      import org.joda.money.*;
      class Other { Money money; }
  head:
    a/Money.java: null
    a/Base64.java: null
  changes: {a/Money.java::Money: removed}
  broken:
    a/Use.java:4: missing-name
  suspect:
    a/Other.java:3: missing-name

- name: java/import-dropped-but-still-used
  why: Dropping an import changes no file, but breaks what needed it.
  base:
    b/Money.java: "package b; public class Money {}"
    a/Use.java: |
      package a;
      import b.Money;
      class Use { Money money; }
  head:
    a/Use.java: |
      package a;
      class Use { Money money; }
  changes: {a/Use.java: cosmetic}
  broken:
    a/Use.java:2: missing-name

- name: java/static-import-of-a-removed-method
  why: The import is reported, and the calls are not.
  base:
    b/Checks.java: "package b; public class Checks { public static void check() {} }"
    a/Use.java: |
      package a;
      import static b.Checks.check;
      class Use { void run() { check(); } }
  head:
    b/Checks.java: "package b; public class Checks { }"
  changes: {b/Checks.java::Checks.check: removed}
  broken:
    a/Use.java:2: missing-member

- name: java/class-hidden-from-its-importer
  why: The import is reported, and the uses are not.
  base:
    b/Money.java: "package b; public class Money {}"
    a/Use.java: |
      package a;
      import b.Money;
      class Use { Money money = new Money(); }
  head:
    b/Money.java: "package b; class Money {}"
  changes: {b/Money.java::Money: signature}
  broken:
    a/Use.java:2: not-visible

- name: java/class-moved-with-its-importers
  why: Following a move changes nothing in the importer.
  base:
    a/Money.java: "package a; public class Money { public int cents() { return 1; } }"
    c/Use.java: "package c; import a.Money; class Use { int run(Money money) { return money.cents(); } }"
  head:
    a/Money.java: null
    b/Money.java: "package b; public class Money { public int cents() { return 1; } }"
    c/Use.java: "package c; import b.Money; class Use { int run(Money money) { return money.cents(); } }"
  changes: {a/Money.java::Money: moved, c/Use.java::Use.run: cosmetic}
  never: [c/Use.java::Use.run]
  broken: {}

- name: java/outside-import-retargeted
  why: Two standard packages can have a class of one name.
  base:
    B.java: |
      import java.util.Date;
      class B { Object g() { return new Date(1); } }
  head:
    B.java: |
      import java.sql.Date;
      class B { Object g() { return new Date(1); } }
  changes: {'B.java::B.g': body}
  broken: {}

- name: java/standard-wildcard-swapped
  why: Both packages have a List.
  base:
    A.java: |
      import java.util.*;
      class A { List items; }
  head:
    A.java: |
      import java.awt.*;
      class A { List items; }
  changes: any
  broken: {}

- name: java/static-import-retargeted
  why: The same call now runs other outside code.
  base:
    A.java: |
      import static java.lang.Math.sin;
      class A { double f() { return sin(1); } }
  head:
    A.java: |
      import static java.lang.StrictMath.sin;
      class A { double f() { return sin(1); } }
  changes:
    A.java::A.f: body
  broken: {}

- name: java/wildcard-import-spelled-out
  why: Each name keeps its meaning.
  base:
    A.java: |
      import java.util.*;
      class A { List<UUID> items; }
  head:
    A.java: |
      import java.util.List;
      import java.util.UUID;
      class A { List<UUID> items; }
  changes: {}
  broken: {}

- name: java/import-of-a-package-annotation-retargeted
  why: The package is now marked for another checker.
  base:
    a/package-info.java: |
      @NonNullApi
      package a;

      import one.NonNullApi;
  head:
    a/package-info.java: |
      @NonNullApi
      package a;

      import two.NonNullApi;
  changes: any
  broken: {}

- name: java/outside-wildcard-written-out
  why: The name comes from the same package as before.
  base:
    A.java: |
      import org.slf4j.*;
      class A { Logger log() { return null; } }
  head:
    A.java: |
      import org.slf4j.Logger;
      class A { Logger log() { return null; } }
  changes: {}
  broken: {}

- name: java/outside-wildcard-retargeted
  why: '`Logger` is another class, though no line says so.'
  base:
    A.java: |
      import org.slf4j.*;
      class A { Logger log() { return null; } }
  head:
    A.java: |
      import org.apache.log4j.*;
      class A { Logger log() { return null; } }
  changes: {A.java: body}
  broken: {}

- name: java/static-imports
  why: A method is reached through a single or an on-demand static import, unless the class has one of that name.
  files:
    lib/Checks.java: |
      package lib;
      public class Checks { public static void check(boolean ok) {} }
    app/One.java: |
      package app;
      import static lib.Checks.check;
      class One { void run() { check(true); } }
    app/All.java: |
      package app;
      import static lib.Checks.*;
      class All {
          void run() { check(true); }
          class Own { void check(boolean ok) {} void run() { check(true); } }
      }
  target: lib/Checks.java::Checks.check
  direct: [app/One.java::One.run, app/All.java::All.run]
  never: [app/All.java::All.Own.run]

- name: java/same-class-name-in-two-packages
  why: An explicit import chooses between classes of the same name and wins over the class in the caller's own package.
  files:
    data/src/main/java/app/data/Mapper.java: |
      package app.data;

      public class Mapper {
          public String map(int row) { return "row"; }
      }
    web/src/main/java/app/web/Mapper.java: |
      package app.web;

      public class Mapper {
          public String map(int row) { return "view"; }
      }
    web/src/main/java/app/web/Export.java: |
      package app.web;

      import app.data.Mapper;

      class Export {
          String run(Mapper mapper) { return mapper.map(1); }
      }
    web/src/main/java/app/web/Page.java: |
      package app.web;

      class Page {
          String show(Mapper mapper) { return mapper.map(1); }

          String raw(app.data.Mapper mapper) { return mapper.map(1); }
      }
  target: data/src/main/java/app/data/Mapper.java::Mapper.map
  direct:
    - web/src/main/java/app/web/Export.java::Export.run
    - web/src/main/java/app/web/Page.java::Page.raw
  never: [web/src/main/java/app/web/Page.java::Page.show]
