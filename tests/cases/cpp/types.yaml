- name: cpp/values-that-no-longer-fit
  why: A converting constructor and arithmetic conversions are quiet.
  base:
    store.h: |
      struct Cart {};
      struct Order {};
      struct Id { Id(int value); };
      inline void save(Cart* item) {}
      inline void keep(Cart& cart) {}
      inline void find(int id) {}
      inline void scale(int by) {}
      inline Cart load() { return {}; }
    desk.cc: |
      #include "store.h"

      Cart run(Cart cart) {
        save(&cart);
        keep(cart);
        find(1);
        scale(2);
        Cart other = load();
        return load();
      }
  head:
    store.h: |
      struct Cart {};
      struct Order {};
      struct Id { Id(int value); };
      inline void save(Order* item) {}
      inline void keep(Cart* cart) {}
      inline void find(Id id) {}
      inline void scale(double by) {}
      inline Order load() { return {}; }
  broken:
    desk.cc:4: type-mismatch
    desk.cc:5: type-mismatch
    desk.cc:8: type-mismatch
    desk.cc:9: type-mismatch

- name: cpp/pointers-wrappers-and-template-arguments
  why: A member is reached with the sign that suited the old type. A smart pointer takes the same arrow as a plain one.
  base:
    dock.h: |
      #include <memory>
      #include <optional>
      struct Boat { int size; };
      inline Boat first() { return {}; }
      inline Boat* last() { return {}; }
      inline Boat find() { return {}; }
      inline Boat* make() { return {}; }
      inline int moor() { throw 1; }
      template <class T> struct Page {};
    use.cc: |
      #include "dock.h"
      int a() { return first().size; }
      int b() { return last()->size; }
      int c() { return find().size; }
      int d() { return make()->size; }
      void e() { int count = moor(); }
      void f(Page<int> page) {}
  head:
    dock.h: |
      #include <memory>
      #include <optional>
      struct Boat { int size; };
      inline Boat* first() { return {}; }
      inline Boat last() { return {}; }
      inline std::optional<Boat> find() { return {}; }
      inline std::unique_ptr<Boat> make() { return {}; }
      inline void moor() { throw 1; }
      template <class T, class U> struct Page {};
  broken:
    use.cc:2: receiver-mismatch
    use.cc:3: receiver-mismatch
    use.cc:4: receiver-mismatch
    use.cc:6: type-mismatch
  suspect:
    use.cc:7: type-argument-count
