- name: java/stream-lambdas-and-method-references
  why: A lambda's parameter has the element type of its stream, and a method reference uses the method that it names.
  files:
    app/User.java: |
      package app;
      public class User { public String name() { return ""; } public Team team() { return null; } }
    app/Team.java: |
      package app;
      public class Team { public String name() { return ""; } }
    app/Report.java: |
      package app;
      import java.util.*;
      class Report {
          void users(List<User> all) { all.stream().filter(it -> it.name().isEmpty()); }
          void teams(List<User> all) { all.stream().map(User::team).forEach(it -> it.name()); }
          void byKey(Map<String, User> all) { all.forEach((key, it) -> it.name()); }
          void entries(Map<Team, User> all) { for (var each : all.entrySet()) each.getKey().name(); }
          void passed(Optional<User> one) { one.map(User::name); }
      }
  target: app/User.java::User.name
  direct: [app/Report.java::Report.users, app/Report.java::Report.byKey, app/Report.java::Report.passed]
  never: [app/Report.java::Report.teams, app/Report.java::Report.entries]

- name: java/anonymous-and-local-classes
  why: What an anonymous or local class calls belongs to the method that holds it, and a base's private method hides nothing.
  files:
    app/Task.java: |
      package app;
      public abstract class Task { private void log() {} public abstract void run(); }
    app/Jobs.java: |
      package app;
      class Jobs<T extends Comparable<T>> {
          void log() {}
          Task anonymous() { return new Task() { public void run() { log(); } }; }
          void local() { class Step { void go() { Jobs.this.log(); } } new Step().go(); }
          void own() { class Step { void log() {} void go() { log(); } } }
      }
  target: app/Jobs.java::Jobs.log
  direct: [app/Jobs.java::Jobs.anonymous, app/Jobs.java::Jobs.local]
  never: [app/Jobs.java::Jobs.own]

- name: java/enum-constant-in-a-switch
  why: A bare label is a constant of the enum that the switch tests.
  files:
    app/State.java: |
      package app;
      public enum State { OPEN, CLOSED }
    app/Door.java: |
      package app;
      enum Door { OPEN, SHUT }
    app/Text.java: |
      package app;
      class Text {
          int state(State it) { return switch (it) { case OPEN -> 1; default -> 0; }; }
          int door(Door it) { switch (it) { case OPEN: return 1; default: return 0; } }
      }
  target: app/State.java::State.OPEN
  direct: [app/Text.java::Text.state]
  never: [app/Text.java::Text.door]

- name: java/lombok-getter-reads-its-field
  why: A generated getter leads to its field, and gives a chain its type.
  files:
    app/Order.java: |
      package app;
      import lombok.Getter;
      @Getter
      public class Order { private Order parent; private int total; }
    app/Bill.java: |
      package app;
      class Bill {
          int sum(Order order) { return order.getParent().getTotal(); }
          Order up(Order order) { return order.getParent(); }
      }
  target: app/Order.java::Order.total
  direct: [app/Bill.java::Bill.sum]
  never: [app/Bill.java::Bill.up]

- name: java/qualified-record-pattern
  why: A record pattern names its record, also through the interface that holds it.
  files:
    app/Shape.java: "package app; sealed interface Shape { record Dot(int x) implements Shape {} }"
    app/Use.java: |
      package app;
      class Use {
          int x(Shape it) { return it instanceof Shape.Dot(var x) ? x : 0; }
          int none(Shape it) { return 0; }
      }
  target: app/Shape.java::Shape.Dot
  direct: [app/Use.java::Use.x]
  never: [app/Use.java::Use.none]

- name: java/delegate-field-with-same-method-name
  why: A call on a field goes to the field's class even when the caller's class has a method of that name or a parameter hides the field.
  files:
    app/Engine.java: |
      package app;

      public class Engine {
          public void start() {}
      }
    app/Car.java: |
      package app;

      public class Car {
          private final Engine engine = new Engine();

          public void start() { engine.start(); }

          public void restart(Thread engine) { this.engine.start(); }

          public void drive() { start(); }

          public void simulate(Thread engine) { engine.start(); }
      }
  target: app/Engine.java::Engine.start
  direct: [app/Car.java::Car.start, app/Car.java::Car.restart]
  never: [app/Car.java::Car.drive, app/Car.java::Car.simulate]

- name: java/record-method-through-cast-or-pattern
  why: A cast, a pattern variable or a loop variable gives a receiver its type, also when that type is a record.
  files:
    app/Circle.java: |
      package app;

      public record Circle(double radius) {
          public double area() { return 3.14 * radius * radius; }
      }
    app/Shapes.java: |
      package app;

      import java.util.List;

      class Shapes {
          record Room(double area) {}

          double cast(Object value) { return ((Circle) value).area(); }

          double matched(Object value) { return value instanceof Circle it ? it.area() : 0; }

          double sum(List<Circle> circles) {
              double total = 0;
              for (Circle it : circles) total += it.area();
              return total;
          }

          double floor(Object value) { return value instanceof Room it ? it.area() : 0; }
      }
  target: app/Circle.java::Circle.area
  direct: [app/Shapes.java::Shapes.cast, app/Shapes.java::Shapes.matched, app/Shapes.java::Shapes.sum]
  never: [app/Shapes.java::Shapes.floor]
