- name: java/interface-method-changes-its-parameter-type
  why: Named and anonymous classes lack the new signature. A default method is not required.
  base:
    a/Sink.java: "package a; interface Sink extends AutoCloseable { void write(String line); }"
    a/Disk.java: |
      package a;
      class Disk implements Sink {
          public void write(String line) {}
          public void close() {}
          Sink other() {
              return new Sink() { public void write(String line) {} public void close() {} };
          }
      }
  head:
    a/Sink.java: "package a; interface Sink extends AutoCloseable { void write(int code); default void flush() {} }"
  changes: {a/Sink.java::Sink.write: signature}
  broken:
    a/Disk.java:2: missing-method
    a/Disk.java:6: missing-method

- name: java/inner-class-with-an-outside-base
  why: The outside base may have the method that a bare call names.
  base:
    a/Outer.java: |
      package a;
      class Outer {
          void send(int a) {}
          class Inner extends org.lib.Client { void go() { send(1); } }
      }
  head:
    a/Outer.java: |
      package a;
      class Outer {
          void send(int a, int b) {}
          class Inner extends org.lib.Client { void go() { send(1); } }
      }
  changes: {a/Outer.java::Outer.send: signature}
  broken: {}
  suspect:
    a/Outer.java:4: argument-mismatch

- name: java/standard-interface-loses-its-method
  why: The standard library's small interfaces require their methods like any other.
  base:
    a/Pipe.java: "package a; class Pipe implements AutoCloseable { public void close() {} }"
  head:
    a/Pipe.java: "package a; class Pipe implements AutoCloseable { }"
  changes: {a/Pipe.java::Pipe.close: removed}
  broken:
    a/Pipe.java:1: missing-method

- name: java/standard-base-is-not-unknown
  why: A standard base supplies the members that it has, and no others.
  base:
    a/Tags.java: "package a; class Tags extends java.util.ArrayList<String> { void tidy() {} public void trimToSize() {} }"
    a/Use.java: |
      package a;
      class Use {
          void one(Tags tags) { tags.tidy(); }
          void two(Tags tags) { tags.trimToSize(); }
      }
  head:
    a/Tags.java: "package a; class Tags extends java.util.ArrayList<String> { }"
  changes: {a/Tags.java::Tags.tidy: removed}
  broken:
    a/Use.java:3: missing-member

- name: java/standard-class-supplies-what-is-required
  why: A new subclass of a standard class has the methods of that class's interfaces.
  base:
    a/Sized.java: "package a; interface Sized { int size(); }"
  head:
    a/Tags.java: "package a; class Tags extends java.util.ArrayList<String> implements Sized { }"
  changes: {a/Tags.java::Tags: added}
  broken: {}

- name: java/interface-method-added
  why: The concrete class that lacks the method is reported, and the abstract class above it is not.
  base:
    shop/Sink.java: |
      package shop;

      public interface Sink {
          void write(String line);
      }
    shop/BaseSink.java: |
      package shop;

      public abstract class BaseSink implements Sink {
          public void write(String line) {}
      }
    shop/Terminal.java: |
      package shop;

      public class Terminal extends BaseSink {
      }
    shop/Disk.java: |
      package shop;

      public class Disk extends BaseSink {
          public void close() {}
      }
  head:
    shop/Sink.java: |
      package shop;

      public interface Sink {
          void write(String line);

          void close();
      }
  changes: {shop/Sink.java::Sink.close: added}
  broken:
    shop/Terminal.java:3: missing-method

- name: java/override-removed-but-inherited
  why: Deleted overrides fall back to a base in the repository, to a library base and to Object.
  base:
    shop/Model.java: |
      package shop;

      public class Model {
          public String save() { return "saved"; }
      }
    shop/User.java: |
      package shop;

      public class User extends Model {
          public String save() { return "user saved"; }

          public String toString() { return "user"; }
      }
    shop/Tags.java: |
      package shop;

      public class Tags extends java.util.ArrayList<String> {
          public boolean isEmpty() { return size() == 0; }
      }
    shop/App.java: |
      package shop;

      public class App {
          public String signup(User user, Tags tags) {
              return tags.isEmpty() ? user.save() : user.toString();
          }
      }
  head:
    shop/User.java: |
      package shop;

      public class User extends Model {
      }
    shop/Tags.java: |
      package shop;

      public class Tags extends java.util.ArrayList<String> {
      }
  changes: {shop/User.java::User.save: removed, shop/User.java::User.toString: removed, shop/Tags.java::Tags.isEmpty: removed}
  reaches: {shop/App.java::App.signup: 1}
  broken: {}

- name: java/generic-interface-dispatch
  why: A call through an injected generic interface depends on the class that implements it by way of an abstract base.
  files:
    app/Handler.java: |
      package app;

      public interface Handler<T, R> {
          R handle(T input);
      }
    app/impl/BaseHandler.java: |
      package app.impl;

      import app.Handler;

      public abstract class BaseHandler implements Handler<String, Integer> {}
    app/impl/LengthHandler.java: |
      package app.impl;

      public class LengthHandler extends BaseHandler {
          @Override
          public Integer handle(String input) { return input.length(); }
      }
    app/Controller.java: |
      package app;

      class Controller {
          interface Errors {
              Integer handle(String message);
          }

          private Handler<String, Integer> handler;
          private Errors errors;

          Integer post(String body) { return handler.handle(body); }

          Integer fail(String message) { return errors.handle(message); }
      }
  target: app/impl/LengthHandler.java::LengthHandler.handle
  direct: [app/Controller.java::Controller.post]
  never: [app/Controller.java::Controller.fail]

- name: java/inherited-method-beside-subclass-overload
  why: An inherited method stays reachable through this, super or a bare call when the subclass adds an overload of the same name.
  files:
    app/core/Job.java: |
      package app.core;

      public abstract class Job {
          protected void log(String text) {}
      }
    app/ImportJob.java: |
      package app;

      import app.core.Job;

      class ImportJob extends Job {
          void log(String text, int row) {}

          void begin() { this.log("begin"); }

          void pause() { log("pause"); }

          void end() { super.log("end"); }

          void skip(int row) { log("skip", row); }
      }
  target: app/core/Job.java::Job.log
  direct: [app/ImportJob.java::ImportJob.begin, app/ImportJob.java::ImportJob.pause, app/ImportJob.java::ImportJob.end]
  never: [app/ImportJob.java::ImportJob.skip]
