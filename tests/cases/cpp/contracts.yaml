- name: cpp/method-loses-static
  why: A call on the class needs an object now, but not in a subclass.
  base:
    cart.h: |
      class Cart {
       public:
        static int total();
        static int twice();
      };
    cart.cc: |
      #include "cart.h"
      int Cart::total() { return 1; }
      int Cart::twice() { return total() * 2; }
    till.cc: |
      #include "cart.h"
      int sum() { return Cart::total(); }
      int of(Cart cart) { return cart.total(); }
      class Big : public Cart {
        int more() { return Cart::total(); }
      };
  head:
    cart.h: |
      class Cart {
       public:
        int total();
        static int twice();
      };
  broken:
    cart.cc:3: static-mismatch
    till.cc:2: static-mismatch

- name: cpp/overrides-and-namesakes
  why: '`override` needs a virtual base with the same parameters and `const`. Twins under `#if` are no clash.'
  base:
    store.h: |
      class Store {
       public:
        virtual int size() { return 0; }
        virtual void put(int n) {}
        virtual void open() {}
        virtual void shut() {}
      };
    disk.h: |
      #include "store.h"
      class Disk : public Store {
       public:
        int size() override;
        void put(int n) override {}
        void open() override {}
        void shut() override {}
      };
    util.c: |
      int one(void) { return 1; }
  head:
    store.h: |
      class Store {
       public:
        virtual int size() const { return 0; }
        virtual void put(int n, bool force) {}
        void open() {}
        virtual void shut() {}
      };
    util.c: |
      int one(void);
      int one(void) { return 1; }
      #ifdef WIDE
      int two(void) { return 2; }
      #else
      int two(void) { return 3; }
      #endif
      int one(void) { return two(); }
  broken:
    disk.h:4: override-mismatch
    disk.h:5: override-mismatch
    disk.h:6: override-mismatch
    util.c:8: declared-twice

- name: cpp/macros-excuse-only-what-they-can
  why: A use in a macro's arguments is a suspect, and so is a name that a macro was already given. One that it gets now is defined.
  base:
    db.h: |
      #define trace(ok) do { if (!(ok)) fail(#ok); } while (0)
      #define LISTED(name) void *name##_entry = name;
      #define GETTER(name) int name(void) { return 0; }
      void fail(const char *why);
      int load(void);
      int store(void);
      int port(void);
      int count(void);
    db.c: |
      #include "db.h"
      int load(void) { return 1; }
      int store(void) { return 2; }
      int port(void) { return 3; }
      int count(void) { return 4; }
    table.c: |
      #include "db.h"
      LISTED(store)
    main.c: |
      #include "db.h"
      int main(void) {
        trace(load());
        trace(count());
        store();
        return port();
      }
  head:
    db.h: |
      #define trace(ok) do { if (!(ok)) fail(#ok); } while (0)
      #define LISTED(name) void *name##_entry = name;
      #define GETTER(name) int name(void) { return 0; }
      void fail(const char *why);
      int load(void);
      int store(void);
      int port(void);
    db.c: |
      #include "db.h"
      GETTER(port)
  broken: {}
  suspect:
    table.c:2: missing-definition
    main.c:3: missing-definition
    main.c:4: missing-name
    main.c:5: missing-definition
