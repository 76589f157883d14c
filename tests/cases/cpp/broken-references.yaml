- name: cpp/made-private
  why: Outsiders lose a private field, and its own methods keep it.
  base:
    k.h: |
      class Cart {
      public:
          Cart(int size);
          int price(int tax = 0) const;
          int count = 0;
      };
    k.cpp: |
      #include "k.h"
      Cart::Cart(int size) {}
      int Cart::price(int tax) const { return count + tax; }
    a.cpp: |
      #include "k.h"
      int total() {
          Cart cart(1);
          int sum = cart.price();
          return sum + cart.count;
      }
  head:
    k.h: |
      class Cart {
      public:
          Cart(int size);
          int price(int tax = 0) const;
      private:
          int count = 0;
      };
  changes:
    k.h::Cart.count: signature
  broken:
    a.cpp:5: not-visible

- name: cpp/method-definition-lost
  why: The class still declares it.
  base:
    k.h: |
      class Cart {
      public:
          Cart(int size);
          int price(int tax = 0) const;
          int count = 0;
      };
    k.cpp: |
      #include "k.h"
      Cart::Cart(int size) {}
      int Cart::price(int tax) const { return count + tax; }
    a.cpp: |
      #include "k.h"
      int total() {
          Cart cart(1);
          int sum = cart.price();
          return sum + cart.count;
      }
  head:
    k.cpp: |
      #include "k.h"
      Cart::Cart(int size) {}
  changes:
    k.cpp::Cart.price: removed
  broken:
    a.cpp:4: missing-definition

- name: cpp/constructor-definition-lost
  why: The class still declares it.
  base:
    k.h: |
      class Cart {
      public:
          Cart(int size);
          int price(int tax = 0) const;
          int count = 0;
      };
    k.cpp: |
      #include "k.h"
      Cart::Cart(int size) {}
      int Cart::price(int tax) const { return count + tax; }
    a.cpp: |
      #include "k.h"
      int total() {
          Cart cart(1);
          int sum = cart.price();
          return sum + cart.count;
      }
  head:
    k.cpp: |
      #include "k.h"
      int Cart::price(int tax) const { return count + tax; }
  changes:
    k.cpp::Cart.Cart: removed
  broken:
    a.cpp:3: missing-definition

- name: cpp/member-from-a-macro
  why: A macro in the class may declare the member.
  base:
    k.h: |
      class Cart {
      public:
          Cart(int size);
          int price(int tax = 0) const;
          int count = 0;
      };
    k.cpp: |
      #include "k.h"
      Cart::Cart(int size) {}
      int Cart::price(int tax) const { return count + tax; }
    a.cpp: |
      #include "k.h"
      int total() {
          Cart cart(1);
          int sum = cart.price();
          return sum + cart.count;
      }
  head:
    k.h: |
      class Cart {
      public:
          Cart(int size);
          int price(int tax = 0) const;
          COUNTER(count)
      };
  changes:
    k.h::Cart.count: removed
  broken: {}

- name: cpp/scoped-enumerator-removed
  why: The enum no longer has it.
  base:
    c.h: |
      enum class Color { Red, Blue };
    a.cpp: |
      #include "c.h"
      Color sky() { return Color::Blue; }
  head:
    c.h: |
      enum class Color { Red };
  changes:
    c.h::Color.Blue: removed
  broken:
    a.cpp:2: missing-member

- name: cpp/class-removed
  why: Its name is broken where it is used.
  base:
    c.h: |
      struct Old {};
      struct Kept {};
    a.cpp: |
      #include "c.h"
      void take(const Old& old) {}
  head:
    c.h: |
      struct Kept {};
  changes:
    c.h::Old: removed
  broken:
    a.cpp:2: missing-name

- name: cpp/broken-inside-a-test
  why: An assertion compiles its arguments, and a test sees its fixture.
  base:
    c.h: |
      struct Cart { int size() { return 0; } };
    c_test.cc: |
      #include "c.h"
      #include "gtest/gtest.h"
      struct CartTest : testing::Test { Cart cart; };
      TEST_F(CartTest, Empty) {
          EXPECT_EQ(cart.size(), 0);
      }
  head:
    c.h: |
      struct Cart { int length() { return 0; } };
  changes:
    c.h::Cart.size: moved
  broken:
    c_test.cc:5: missing-member

- name: cpp/replaced-by-std
  why: The using-directive supplies the name.
  base:
    a.cpp: |
      #include <algorithm>
      using namespace std;
      int clamp(int a, int b, int c) { return a; }
      int f() { return clamp(1, 2, 3); }
  head:
    a.cpp: |
      #include <algorithm>
      using namespace std;
      int f() { return clamp(1, 2, 3); }
  changes:
    a.cpp::clamp: removed
  broken: {}
  suspect: {}

- name: cpp/return-type-changed
  why: The new type lacks the member.
  base:
    u.h: |
      struct User { int id; };
      struct Guest {};
      inline User current() { return {}; }
    a.cpp: |
      #include "u.h"
      int id() {
          auto who = current();
          return who.id;
      }
  head:
    u.h: |
      struct User { int id; };
      struct Guest {};
      inline Guest current() { return {}; }
  changes:
    u.h::current: signature
  broken:
    a.cpp:4: missing-member

- name: cpp/function-removed-from-a-namespace
  why: A qualified call to a removed function breaks, and its namesake in another namespace does not.
  base:
    csv.hpp: |
      namespace csv {
      inline int width(int columns) { return columns * 2; }
      inline int header() { return 1; }
      }
    tsv.hpp: |
      namespace tsv {
      inline int width(int columns) { return columns * 8; }
      }
    app.cpp: |
      #include "csv.hpp"
      #include "tsv.hpp"

      int narrow() {
          return csv::width(3);
      }

      int wide() {
          return tsv::width(3);
      }
  head:
    csv.hpp: |
      namespace csv {
      inline int header() { return 1; }
      }
  changes: {csv.hpp::width: removed}
  reaches: {app.cpp::narrow: 1}
  never: [app.cpp::wide]
  broken:
    app.cpp:5: missing-name
