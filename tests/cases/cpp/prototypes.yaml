- name: cpp/virtual-methods-swapped
  why: Their order is the layout of the table that compiled callers go through.
  base:
    pen.h: |
      struct Pen { virtual void up() = 0; virtual void down() = 0; };
  head:
    pen.h: |
      struct Pen { virtual void down() = 0; virtual void up() = 0; };
  changes: {pen.h::Pen: signature}
  broken: {}

- name: c/library-prototype-gets-another-result
  why: No definition is here, so the users are those who include the header, through others too.
  base:
    drv.h: |
      int drv_read(int port);
      int drv_close(int port);
    all.h: |
      #include "drv.h"
    main.c: |
      #include "all.h"
      int poll(void) { return drv_read(1); }
      int stop(void) { return drv_close(1); }
  head:
    drv.h: |
      float drv_read(int port);
      int drv_close(int port);
  changes: {drv.h: body}
  reaches: {main.c::poll: 1}
  never: [main.c::stop]
  broken: {}
