- name: cpp/made-private-with-a-friend
  why: A friend keeps its access.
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
          friend int total();
          int count = 0;
      };
  changes:
    k.h::Cart.count: signature
  broken: {}

- name: cpp/default-changed
  why: Callers get another value though the definition is the same.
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
          int price(int tax = 7) const;
          int count = 0;
      };
  changes:
    k.h: body
  reaches:
    a.cpp::total: 1
  broken: {}

- name: cpp/method-moved-into-the-class
  why: The body is the same, and its callers follow.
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
          int price(int tax = 0) const { return count + tax; }
          int count = 0;
      };
    k.cpp: |
      #include "k.h"
      Cart::Cart(int size) {}
  changes: {k.cpp::Cart.price: moved}
  never: [a.cpp::total]
  broken: {}

- name: cpp/tabs-of-a-sketch
  why: Arduino compiles the `.ino` files of a folder as one.
  base:
    blink/blink.ino: |
      void loop() { flash(2); delay(100); }
    blink/led.ino: |
      void flash(int times) { digitalWrite(13, times); }
  head:
    blink/led.ino: |
      void flash(int times) { digitalWrite(12, times); }
  changes:
    blink/led.ino::flash: body
  reaches: {blink/blink.ino::loop: 1}
  broken: {}
