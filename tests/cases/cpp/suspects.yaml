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
