- name: cpp/default-removed
  why: The default stood on the prototype.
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
          int price(int tax) const;
          int count = 0;
      };
  changes:
    k.h: body
  reaches:
    a.cpp::total: 1
  broken:
    a.cpp:4: argument-mismatch

- name: cpp/constructor-parameter-added
  why: A number cannot be taken for a copy.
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
          Cart(int size, int limit);
          int price(int tax = 0) const;
          int count = 0;
      };
    k.cpp: |
      #include "k.h"
      Cart::Cart(int size, int limit) {}
      int Cart::price(int tax) const { return count + tax; }
  changes:
    k.cpp::Cart.Cart: signature
  broken:
    a.cpp:3: argument-mismatch

- name: cpp/method-parameter-added
  why: Calls through a reference and a pointer break when a method defined out of line gains a parameter.
  base:
    cart.hpp: |
      class Cart {
      public:
          int price(int item) const;
      };
    cart.cpp: |
      #include "cart.hpp"

      int Cart::price(int item) const {
          return item;
      }
    shop.cpp: |
      #include "cart.hpp"

      int total(const Cart& cart) {
          return cart.price(10);
      }

      int quote(const Cart* cart) {
          return cart->price(10);
      }
  head:
    cart.hpp: |
      class Cart {
      public:
          int price(int item, int tax) const;
      };
    cart.cpp: |
      #include "cart.hpp"

      int Cart::price(int item, int tax) const {
          return item + tax;
      }
  changes: {cart.cpp::Cart.price: signature}
  reaches: {shop.cpp::total: 1, shop.cpp::quote: 1}
  broken:
    shop.cpp:4: argument-mismatch
    shop.cpp:8: argument-mismatch

- name: cpp/variadic-overload-remains
  why: A call to a deleted overload still compiles when a variadic template accepts it.
  base:
    sum.hpp: |
      inline int sum(int a, int b) { return a + b; }

      template <typename... Ts>
      int sum(Ts... values) { return (0 + ... + values); }
    shop.cpp: |
      #include "sum.hpp"

      int total() {
          return sum(1, 2);
      }
  head:
    sum.hpp: |
      template <typename... Ts>
      int sum(Ts... values) { return (0 + ... + values); }
  changes: {sum.hpp::sum: signature}
  reaches: {shop.cpp::total: 1}
  broken: {}

- name: cpp/overload-by-type
  why: A standard conversion beats a constructor, and a constructor beats nothing.
  files:
    a.cpp: |
      struct Text { Text(const char*) {} };
      void put(Text text) {}
      void put(long number) {}
      void words() { put("a"); }
      void numbers() { put(1); }
  target: a.cpp::put(Text)
  direct: ['a.cpp::words']
  never: ['a.cpp::numbers']

- name: cpp/const-overload
  why: The receiver decides between a const method and its twin.
  files:
    a.cpp: |
      struct Tree {
          int root() { return 1; }
          int root() const { return 2; }
          int peek() const { return root(); }
          int edit() { return root(); }
      };
      int read(const Tree* tree) { return tree->root(); }
      int write(Tree& tree) { return tree.root(); }
  target: a.cpp::Tree.root(const)
  direct: ['a.cpp::Tree.peek', 'a.cpp::read']
  never: ['a.cpp::Tree.edit', 'a.cpp::write']

- name: cpp/found-by-argument
  why: An unqualified call finds the function in the namespace of its argument.
  files:
    a.cpp: |
      namespace geo { struct Point {}; void draw(Point) {} }
      namespace ui { struct Icon {}; void draw(Icon) {} }
      void map(geo::Point p) { draw(p); }
      void bar(ui::Icon i) { draw(i); }
  target: a.cpp::draw(Point)
  direct: ['a.cpp::map']
  never: ['a.cpp::bar']

- name: cpp/operators
  why: An overloaded operator is called only where its operands are of its class.
  files:
    a.cpp: |
      struct Id {};
      bool operator==(const Id& a, const Id& b) { return true; }
      bool same(Id a, Id b) { return a == b; }
      bool equal(int a, int b) { return a == b; }
  target: a.cpp::operator==
  direct: ['a.cpp::same']
  never: ['a.cpp::equal']

- name: cpp/constructors
  why: Declarations, new, factories and initialisers construct; a pointer or a copy does not.
  files:
    a.cpp: |
      struct File { File(int fd) {} };
      struct Log : File { Log() : File(2) {} };
      struct Pair { Pair() : in(0) {} File in; };
      void local(int fd) { File file(fd); }
      void heap() { new File(1); }
      void shared() { std::make_unique<File>(1); }
      void pointer(File* other) { File* file = other; }
      void copy(File& other) { File file(other); }
  target: a.cpp::File.File
  direct: ['a.cpp::Log.Log', 'a.cpp::Pair.Pair', 'a.cpp::local', 'a.cpp::heap', 'a.cpp::shared']
  never: ['a.cpp::pointer', 'a.cpp::copy']
