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
