- name: cpp/required-parameter-type-changed
  why: The old method no longer overrides, in the class that is instantiated.
  base:
    s.h: |
      struct Line {};
      struct Sink { virtual void put(int) = 0; };
    a.cpp: |
      #include "s.h"
      struct Disk : Sink { void put(int) {} };
      Sink* make() { return new Disk; }
  head:
    s.h: |
      struct Line {};
      struct Sink { virtual void put(Line) = 0; };
  changes:
    s.h::Sink.put: signature
  broken:
    a.cpp:2: missing-method

- name: cpp/pure-virtual-added
  why: The instantiated class that lacks a new pure virtual is reported, and a base that is never instantiated may stay abstract.
  base:
    sink.hpp: |
      struct Sink {
          virtual ~Sink() = default;
          virtual void write() = 0;
      };
    app.cpp: |
      #include "sink.hpp"

      struct Buffered : Sink {
          void write() override {}
      };

      struct Disk : Buffered {
          virtual void close() {}
      };

      struct Terminal : Sink {
          void write() override {}
      };

      void run() {
          Disk disk;
          Terminal terminal;
      }
  head:
    sink.hpp: |
      struct Sink {
          virtual ~Sink() = default;
          virtual void write() = 0;
          virtual void close() = 0;
      };
  changes: {sink.hpp::Sink.close: added}
  broken:
    app.cpp:11: missing-method

- name: cpp/method-removed-but-inherited
  why: Deleted methods fall back to a base in the repository and to a standard library base.
  base:
    models.hpp: |
      #include <vector>

      struct Model {
          int save() { return 1; }
      };

      struct User : Model {
          int save() { return 2; }
      };

      struct Tags : std::vector<int> {
          bool empty() const { return size() == 0; }
      };
    app.cpp: |
      #include "models.hpp"

      int signup(User& user, const Tags& tags) {
          return tags.empty() ? user.save() : 0;
      }
  head:
    models.hpp: |
      #include <vector>

      struct Model {
          int save() { return 1; }
      };

      struct User : Model {
      };

      struct Tags : std::vector<int> {
      };
  changes: {models.hpp::User.save: removed, models.hpp::Tags.empty: removed}
  reaches: {app.cpp::signup: 1}
  broken: {}

- name: cpp/virtual-methods-swapped
  why: Their order is the layout of the table that compiled callers go through.
  base:
    pen.h: |
      struct Pen { virtual void up() = 0; virtual void down() = 0; };
  head:
    pen.h: |
      struct Pen { virtual void down() = 0; virtual void up() = 0; };
  changes: {pen.h::Pen: signature}
  broken: {}

- name: cpp/hiding-is-not-overriding
  why: A call through the base never runs a namesake of a method that is not virtual.
  files:
    a.cpp: |
      struct Base { void stop() {} };
      struct Child : Base { void stop() {} };
      void by_base(Base& b) { b.stop(); }
      void by_child(Child& c) { c.stop(); }
  target: a.cpp::Child.stop
  direct: ['a.cpp::by_child']
  never: ['a.cpp::by_base']

- name: cpp/virtual-through-two-levels
  why: A method stays virtual where the keyword is left out.
  files:
    a.h: |
      struct A { virtual void go(); };
      struct B : A { void go(); };
      struct C : B { void go(); };
    a.cpp: |
      #include "a.h"
      void A::go() {}
      void B::go() {}
      void C::go() {}
      void by_b(B* b) { b->go(); }
      void named(B* b) { b->B::go(); }
  target: a.cpp::C.go
  direct: ['a.cpp::by_b']
  never: ['a.cpp::named']

- name: cpp/base-by-its-bare-name
  why: A class names its base without the base's namespace.
  files:
    a.cpp: |
      namespace ui { struct Widget { void draw() {} }; }
      struct Button : ui::Widget {
          void draw() { Widget::draw(); }
          void click() { draw(); }
      };
  target: a.cpp::Widget.draw
  direct: [a.cpp::Button.draw]
  never: [a.cpp::Button.click]

- name: cpp/pure-virtual-dispatch
  why: A call through an abstract base reaches the override, and a nested class that merely shares the base's name does not.
  files:
    cursor.h: |
      #pragma once

      class Cursor {
      public:
          virtual ~Cursor() = default;
          virtual bool advance() = 0;
      };

      class FileCursor : public Cursor {
      public:
          bool advance() override;
      };
    cursor.cpp: |
      #include "cursor.h"

      bool FileCursor::advance() { return false; }
    scan.cpp: |
      #include "cursor.h"

      struct Screen {
          struct Cursor {
              bool advance() { return true; }
          };
      };

      bool skip_row(Cursor &cursor) { return cursor.advance(); }

      bool type_key(Screen::Cursor &cursor) { return cursor.advance(); }
  target: cursor.cpp::FileCursor.advance
  direct: [scan.cpp::skip_row]
  never: [scan.cpp::type_key]
