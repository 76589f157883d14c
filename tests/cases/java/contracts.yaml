- name: java/overrides-after-the-base-changed
  why: Each override is checked against the base's new form. A generic, a covariant and a standard one still fit.
  base:
    Store.java: |
      class Store<T> {
          void flush() {}
          void put(int count) {}
          String name() { return ""; }
          void close() {}
          void open() {}
          void add(T item) {}
          Object copy() { return this; }
      }
    Disk.java: |
      class Disk extends Store<String> {
          @Override void flush() {}
          @Override void put(int count) {}
          String name() { return "disk"; }
          @Override void close() {}
          @Override void open() {}
          @Override void add(String item) {}
          @Override Disk copy() { return this; }
          @Override public String toString() { return ""; }
          Store<String> spare = new Store<String>() {
              @Override
              void flush() {}
          };
      }
  head:
    Store.java: |
      class Store<T> {
          void put(long count) {}
          int name() { return 0; }
          final void close() {}
          public void open() {}
          void add(T item) { open(); }
          Store<T> copy() { return this; }
      }
  broken:
    Disk.java:2: override-mismatch
    Disk.java:3: override-mismatch
    Disk.java:4: override-mismatch
    Disk.java:5: override-mismatch
    Disk.java:6: override-mismatch
    Disk.java:12: override-mismatch

- name: java/switches-that-must-be-exhaustive
  why: An expression and a pattern switch must be. An old statement, and a switch with a default, need not.
  base:
    Kind.java: |
      enum Kind { LETTER, PARCEL }
    Shape.java: |
      sealed interface Shape {
          record Dot() implements Shape {}
          record Box(int side) implements Shape {}
      }
    Price.java: |
      class Price {
          int of(Kind kind) {
              return switch (kind) { case LETTER, PARCEL -> 1; };
          }
          void print(Kind kind) {
              switch (kind) { case LETTER -> of(kind); case PARCEL -> of(kind); }
          }
          int rough(Kind kind) {
              return switch (kind) { case LETTER -> 1; default -> 2; };
          }
          void draw(Shape shape) {
              switch (shape) { case Shape.Dot dot -> {} case Shape.Box(int side) -> {} }
          }
          int any(Shape shape) {
              return switch (shape) { case Shape.Dot dot -> 0; case Shape other -> 1; };
          }
      }
  head:
    Kind.java: |
      enum Kind { LETTER, PARCEL, PALLET }
    Shape.java: |
      sealed interface Shape {
          record Dot() implements Shape {}
          record Box(int side) implements Shape {}
          record Arc() implements Shape {}
      }
  broken:
    Price.java:3: unmatched-variant
    Price.java:12: unmatched-variant

- name: java/modifiers-and-namesakes
  why: A member that lost `static` or became `final`, and a method that was pasted twice. Overloads by package are none.
  base:
    Cart.java: |
      class Cart {
          static int count;
          int limit;
          static int total() { return 0; }
          static int twice() { return total() * 2; }
      }
    Till.java: |
      class Till {
          int read() { return Cart.count; }
          void cap(Cart cart) { cart.limit = 1; }
      }
  head:
    Cart.java: |
      class Cart {
          int count;
          final int limit;
          Cart() { this.limit = total(); }
          int total() { return 0; }
          static int twice() { return total() * 2; }
          void at(java.util.Date day) {}
          void at(java.sql.Date day) {}
          void clear() {}
          void clear() { count = 0; }
      }
  broken:
    Till.java:2: static-mismatch
    Till.java:3: not-writable
    Cart.java:6: static-mismatch
    Cart.java:10: declared-twice

- name: java/wider-result-and-shorter-lambda
  why: An override may narrow its result, and may not widen it. A lambda must list every parameter.
  base:
    Dock.java: |
      class Dock {
        interface Watcher { void moved(int from); }
        Object name() { return null; }
        String owner() { return null; }
        int size() { return 1; }
        void watch(Watcher watcher) {}
      }
    Pier.java: |
      class Pier extends Dock {
        @Override Object name() { return null; }
        @Override String owner() { return null; }
        @Override int size() { return 1; }
        void open(Dock dock) { dock.watch(from -> {}); }
      }
  head:
    Dock.java: |
      class Dock {
        interface Watcher { void moved(int from, int to); }
        String name() { return null; }
        Object owner() { return null; }
        long size() { return 1; }
        void watch(Watcher watcher) {}
      }
  broken:
    Pier.java:2: override-mismatch
    Pier.java:4: override-mismatch
    Pier.java:5: type-mismatch
