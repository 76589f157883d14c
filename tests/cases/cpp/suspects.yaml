- name: cpp/member-gone-under-an-outside-base-and-in-a-template
  why: Neither the library base nor the type parameter shows its members.
  base:
    ticket.h: |
      #include <orm/row.h>

      struct Ticket : orm::Row {
        void close_out() {}
        int id;
      };
    desk.cpp: |
      #include "ticket.h"

      void finish(Ticket& ticket) { ticket.close_out(); }

      template <class T> void sweep(T& each) { each.close_out(); }
  head:
    ticket.h: |
      #include <orm/row.h>

      struct Ticket : orm::Row {
        int id;
      };
  suspect:
    desk.cpp:3: missing-member
    desk.cpp:5: leftover-name
  broken: {}

- name: cpp/own-macro-gives-way-to-a-framework
  why: The header that the same change includes has the macro now.
  base:
    harness.h: |
      #define CHECK_SAME(a, b) ((a) == (b))
    sum.cc: |
      #include "harness.h"
      #if HAVE_SUMS
      bool sums() { return CHECK_SAME(1, 1); }
      #endif
  head:
    harness.h: null
    sum.cc: |
      #include "third_party/checks/checks.h"
      #if HAVE_SUMS
      bool sums() { return CHECK_SAME(1, 1); }
      #endif
  broken: {}
