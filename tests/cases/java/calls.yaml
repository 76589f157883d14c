- name: java/base-constructor-gains-a-parameter
  why: A subclass calls its base's constructor whether or not it says so.
  base:
    a/Base.java: "package a; class Base { Base() {} }"
    a/Subs.java: |
      package a;
      class Bare extends Base {}
      class Quiet extends Base {
          Quiet() {}
      }
      class Loud extends Base {
          Loud() { super(); }
      }
  head:
    a/Base.java: "package a; class Base { Base(int n) {} }"
  changes: {a/Base.java::Base.Base: signature}
  broken:
    a/Subs.java:2: argument-mismatch
    a/Subs.java:4: argument-mismatch
    a/Subs.java:7: argument-mismatch

- name: java/parameter-added
  why: Calls through a field and a local variable break with no import to follow inside one package.
  base:
    shop/Pricing.java: |
      package shop;

      public class Pricing {
          public int price(int item) {
              return item;
          }
      }
    shop/Cart.java: |
      package shop;

      public class Cart {
          private final Pricing pricing = new Pricing();

          public int total() {
              return pricing.price(10);
          }

          public int quote() {
              var fresh = new Pricing();
              return fresh.price(10);
          }
      }
  head:
    shop/Pricing.java: |
      package shop;

      public class Pricing {
          public int price(int item, int tax) {
              return item + tax;
          }
      }
  changes: {shop/Pricing.java::Pricing.price: signature}
  reaches: {shop/Cart.java::Cart.total: 1, shop/Cart.java::Cart.quote: 1}
  broken:
    shop/Cart.java:7: argument-mismatch
    shop/Cart.java:12: argument-mismatch

- name: java/implicit-constructor-lost
  why: Adding the first constructor takes away the implicit one that callers used.
  base:
    shop/Client.java: |
      package shop;

      public class Client {
          String host = "db";
      }
    shop/App.java: |
      package shop;

      public class App {
          public Client connect() {
              return new Client();
          }
      }
  head:
    shop/Client.java: |
      package shop;

      public class Client {
          String host = "db";

          public Client(String host) {
              this.host = host;
          }
      }
  changes: {shop/Client.java::Client.Client: added}
  broken:
    shop/App.java:5: argument-mismatch

- name: java/varargs-overload-remains
  why: A call to a deleted overload still compiles when a varargs overload accepts it.
  base:
    shop/Log.java: |
      package shop;

      public class Log {
          public static String line(String format) {
              return format;
          }

          public static String line(String format, Object... args) {
              return String.format(format, args);
          }
      }
    shop/App.java: |
      package shop;

      public class App {
          public String start() {
              return Log.line("up") + Log.line("%s %s", 1, 2);
          }
      }
  head:
    shop/Log.java: |
      package shop;

      public class Log {
          public static String line(String format, Object... args) {
              return String.format(format, args);
          }
      }
  changes: {shop/Log.java::Log.line: signature}
  reaches: {shop/App.java::App.start: 1}
  broken: {}

- name: java/overloads-widen-before-they-box
  why: An int goes to long before Integer or Object, and null to the most specific reference type.
  files:
    app/Out.java: |
      package app;
      public class Out { void put(long n) {} void put(Object o) {} void put(Integer n) {} }
    app/Use.java: |
      package app;
      class Use {
          void literal(Out out) { out.put(1 + 2); }
          void boxed(Out out, Integer n) { out.put(n); }
          void text(Out out, int n) { out.put("n" + n); }
          void nothing(Out out) { out.put(null); }
      }
  target: app/Out.java::Out.put(long)
  direct: [app/Use.java::Use.literal]
  never: [app/Use.java::Use.boxed, app/Use.java::Use.text, app/Use.java::Use.nothing]

- name: java/overload-by-argument-count
  why: A short overload that delegates to a longer one is its caller, and callers of the short one are not direct callers of the long one.
  files:
    app/Cache.java: |
      package app;

      public class Cache {
          public void put(String key) { put(key, 60); }

          public void put(String key, int seconds) {}
      }
    app/Sessions.java: |
      package app;

      class Sessions {
          void open(Cache cache) { cache.put("session", 900); }

          void touch(Cache cache) { cache.put("seen"); }
      }
  target: app/Cache.java::Cache.put(String,int)
  direct: ["app/Cache.java::Cache.put(String)", app/Sessions.java::Sessions.open]
  never: [app/Sessions.java::Sessions.touch]

- name: java/overload-by-argument-type
  why: Overloads with the same number of parameters are told apart by the declared or literal type of the argument.
  files:
    app/Directory.java: |
      package app;

      public class Directory {
          public String find(long id) { return "by id"; }

          public String find(String email) { return "by email"; }
      }
    app/Login.java: |
      package app;

      class Login {
          private final Directory directory = new Directory();

          String withEmail(String value) { return directory.find(value); }

          String asGuest() { return directory.find("guest"); }

          String withId(long value) { return directory.find(value); }
      }
  target: app/Directory.java::Directory.find(String)
  direct: [app/Login.java::Login.withEmail, app/Login.java::Login.asGuest]
  never: [app/Login.java::Login.withId]
