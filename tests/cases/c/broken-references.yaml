- name: c/definition-lost
  why: The prototype is left, but nothing links.
  base:
    m.h: |
      int cents(int amount);
    m.c: |
      #include "m.h"
      int cents(int amount) { return amount * 100; }
    a.c: |
      #include "m.h"
      int total(void) {
          return cents(2);
      }
  head:
    m.c: |
      #include "m.h"
  changes:
    m.c::cents: removed
  broken:
    a.c:3: missing-definition

- name: c/definition-made-by-a-macro
  why: A macro that is given the name may define it.
  base:
    m.h: |
      int cents(int amount);
    m.c: |
      #include "m.h"
      int cents(int amount) { return amount * 100; }
    a.c: |
      #include "m.h"
      int total(void) {
          return cents(2);
      }
  head:
    m.c: |
      #include "m.h"
      #define SCALE(name, by) int name(int amount) { return amount * by; }
      SCALE(cents, 100)
  changes:
    m.c::cents: removed
  broken: {}

- name: c/made-static
  why: Another file cannot reach a static function.
  base:
    m.h: |
      int cents(int amount);
    m.c: |
      #include "m.h"
      int cents(int amount) { return amount * 100; }
    a.c: |
      #include "m.h"
      int total(void) {
          return cents(2);
      }
  head:
    m.h: |2+

    m.c: |
      #include "m.h"
      static int cents(int amount) { return amount * 100; }
  changes:
    m.c::cents: signature
  broken:
    a.c:3: missing-name

- name: c/replaced-by-the-library
  why: The standard library has a function of that name.
  base:
    a.c: |
      #include <string.h>
      static char *strdup(const char *s) { return 0; }
      char *name(void) { return strdup("a"); }
  head:
    a.c: |
      #include <string.h>
      char *name(void) { return strdup("a"); }
  changes:
    a.c::strdup: removed
  broken: {}
  suspect: {}

- name: c/removed-beside-a-library
  why: A header that was included before cannot have had the name.
  base:
    a.c: |
      #include <zlib.h>
      static int checksum(void) { return 1; }
      int run(void) { return checksum(); }
  head:
    a.c: |
      #include <zlib.h>
      int run(void) { return checksum(); }
  changes: {a.c::checksum: removed}
  broken:
    a.c:2: missing-name

- name: c/replaced-by-a-new-library
  why: A header that the change brings in, through another too, may have the name.
  base:
    sum.h: |
      static int crc32(void) { return 1; }
    a.c: |
      #include "sum.h"
      int run(void) { return crc32(); }
  head:
    sum.h: |
      #include <zlib.h>
  changes: {sum.h::crc32: removed}
  broken: {}

- name: c/fallback-removed
  why: A conditional definition stood in for the library's.
  base:
    a.c: |
      #include <zlib.h>
      #if ZLIB_VERNUM < 0x1290
      static int crc32_z(void) { return 1; }
      #endif
      int run(void) { return crc32_z(); }
  head:
    a.c: |
      #include <zlib.h>
      int run(void) { return crc32_z(); }
  changes: {a.c::crc32_z: removed}
  broken: {}

- name: c/function-removed
  why: A function deleted from both its header and its source file breaks the caller.
  base:
    money.h: |
      int cents(int amount);
      int half(int amount);
    money.c: |
      #include "money.h"

      int cents(int amount) { return amount * 100; }
      int half(int amount) { return amount / 2; }
    cart.c: |
      #include "money.h"

      int total(void) {
          return cents(2);
      }

      int deposit(void) {
          return half(2);
      }
  head:
    money.h: |
      int half(int amount);
    money.c: |
      #include "money.h"

      int half(int amount) { return amount / 2; }
  changes: {money.c::cents: removed}
  reaches: {cart.c::total: 1}
  never: [cart.c::deposit]
  broken:
    cart.c:4: missing-name

- name: c/struct-member-removed
  why: Reading a removed member through a typedef breaks, and another struct with that member does not.
  base:
    model.h: |
      typedef struct {
          int id;
          int age;
      } User;

      struct pet {
          int age;
      };
    app.c: |
      #include "model.h"

      int adult(const User *u) {
          return u->age >= 18;
      }

      int puppy(const struct pet *u) {
          return u->age < 1;
      }
  head:
    model.h: |
      typedef struct {
          int id;
      } User;

      struct pet {
          int age;
      };
  changes: {model.h::User.age: removed}
  reaches: {app.c::adult: 1}
  never: [app.c::puppy]
  broken:
    app.c:4: missing-member

- name: c/call-is-compiled-out
  why: "Calls under #if 0, or under a macro deleted together with the function, are never compiled."
  base:
    trace.h: |
      #define HAVE_TRACE 1
      void trace(int code);
      int level(void);
    trace.c: |
      #include "trace.h"

      void trace(int code) { (void)code; }
      int level(void) { return 1; }
    app.c: |
      #include "trace.h"

      int start(void) {
      #ifdef HAVE_TRACE
          trace(1);
      #endif
      #if 0
          trace(2);
      #endif
          return level();
      }
  head:
    trace.h: |
      int level(void);
    trace.c: |
      #include "trace.h"

      int level(void) { return 1; }
  changes: {trace.c::trace: removed}
  broken: {}
