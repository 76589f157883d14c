- name: c/values-that-no-longer-fit
  why: A struct for a pointer is an error. A pointer of another type may only give a warning.
  base:
    store.h: |
      struct cart { int size; };
      struct order { int size; };
      static inline void save(struct cart *item) {}
      static inline void keep(struct cart cart) {}
      static inline void drop(struct cart *item) {}
      static inline void skip(int count) {}
    desk.c: |
      #include "store.h"

      void run(struct cart cart, char *start, char *end) {
        save(&cart);
        keep(cart);
        drop(&cart);
        skip(end - start);
      }
  head:
    store.h: |
      struct cart { int size; };
      struct order { int size; };
      static inline void save(struct order *item) {}
      static inline void keep(struct cart *cart) {}
      static inline void drop(void *item) {}
      static inline void skip(long count) {}
  broken:
    desk.c:5: type-mismatch
  suspect:
    desk.c:4: type-mismatch
