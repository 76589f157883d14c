- name: c/function-leaves-its-condition
  why: Its callers now reach it in every build.
  base:
    run.c: |
      #ifdef TRACE
      int trace(void) { return 0; }
      #endif
      int run(void) { return trace(); }
  head:
    run.c: |
      #ifdef TRACE
      #endif
      int trace(void) { return 0; }
      int run(void) { return trace(); }
  changes:
    run.c::trace: signature
  reaches: {run.c::run: 1}
  broken: {}

- name: c/prototype-gains-an-attribute
  why: The compiler may now drop the call.
  base:
    tick.h: |
      int tick(void);
    tick.c: |
      #include "tick.h"
      int tick(void) { return 1; }
    main.c: |
      #include "tick.h"
      void start(void) { tick(); }
  head:
    tick.h: |
      int tick(void) __attribute__((const));
  changes:
    tick.h: body
  reaches: {main.c::start: 1}
  broken: {}

- name: c/header-becomes-a-template
  why: CMake writes the header, which still has one of the two macros.
  base:
    src/version.h: |
      #define MAJOR 1
      #define MINOR 2
    src/main.c: |
      #include "version.h"
      int major(void) { return MAJOR; }
  head:
    src/version.h: null
    cmake/version.h.cmake: |
      #define MAJOR @MAJOR@
  broken: {}

- name: c/reformatted
  why: Layout, comments, order, trailing commas and split strings are cosmetic.
  base:
    a.c: |
      #define ADD(a,b) ((a)+(b))
      enum mode {ON,OFF};
      const char*name(void){return "ab";}
      int one(void){return ADD(0,1);}
  head:
    a.c: |
      #define ADD(a, b) \
          ((a) + (b)) /* sum */
      enum mode {
          ON,
          OFF,
      };
      // One.
      int one(void) { return ADD(0, 1); }
      const char *name(void) {
          return "a"
                 "b";
      }
  changes: {}
  broken: {}

- name: c/members-reordered
  why: The order of fields and of enum members is part of a type.
  base:
    a.h: |
      struct point { int x, y; };
      enum mode { ON, OFF };
  head:
    a.h: |
      struct point { int y, x; };
      enum mode { OFF, ON };
  changes:
    a.h::point: signature
    a.h::mode: signature
  broken: {}

- name: c/condition-changed
  why: A directive is part of its file.
  base:
    a.c: |
      #ifdef A
      int f(void) { return 1; }
      #endif
  head:
    a.c: |
      #ifdef B
      int f(void) { return 1; }
      #endif
  changes:
    a.c: body
  broken: {}

- name: c/moved-between-translation-units
  why: A function that moves to another source file still links.
  base:
    util.h: |
      int cents(int amount);
      int half(int amount);
    util.c: |
      #include "util.h"

      int cents(int amount) { return amount * 100; }
      int half(int amount) { return amount / 2; }
    cart.c: |
      #include "util.h"

      int total(void) {
          return cents(2);
      }
  head:
    util.c: |
      #include "util.h"

      int half(int amount) { return amount / 2; }
    money.c: |
      #include "util.h"

      int cents(int amount) { return amount * 100; }
  changes: {util.c::cents: moved}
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

- name: c/struct-moved-out-of-pragma-pack
  why: sizeof goes from 5 to 8.
  base:
    wire.h: |
      #pragma pack(push, 1)
      struct Header { char kind; int size; };
      #pragma pack(pop)
  head:
    wire.h: |
      #pragma pack(push, 1)
      #pragma pack(pop)
      struct Header { char kind; int size; };
  changes: any
  broken: {}

- name: c/function-moved-into-ifdef
  why: '`run` no longer exists without TRACE.'
  base:
    run.c: |
      #ifdef TRACE
      int trace(void) { return 0; }
      #endif
      int run(void) { return 1; }
  head:
    run.c: |
      #ifdef TRACE
      int trace(void) { return 0; }
      int run(void) { return 1; }
      #endif
  changes: any
  broken: {}
