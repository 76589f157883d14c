- name: c/parameter-added
  why: The call no longer fits.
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
    m.h: |
      int cents(int amount, int rate);
    m.c: |
      #include "m.h"
      int cents(int amount, int rate) { return amount * 100; }
  changes:
    m.c::cents: signature
  broken:
    a.c:3: argument-mismatch

- name: c/macros-change
  why: A macro has a body and a signature.
  base:
    m.h: |
      #define LIMIT 10
      #define TWICE(a) ((a) * 2)
    a.c: |
      #include "m.h"
      int limit(void) { return LIMIT; }
      int four(void) { return TWICE(2); }
  head:
    m.h: |
      #define LIMIT 11
      #define TWICE(a, b) ((a) + (b))
  changes:
    m.h::LIMIT: body
    m.h::TWICE: signature
  reaches:
    a.c::limit: 1
  broken:
    a.c:3: argument-mismatch

- name: c/argument-of-a-macro-that-drops-it
  why: A macro may never compile its argument.
  base:
    a.c: |
      #define trace(x)
      int depth(void) { return 1; }
      void run(void) { trace(depth()); }
  head:
    a.c: |
      #define trace(x)
      void run(void) { trace(depth()); }
  changes:
    a.c::depth: removed
  broken: {}
  suspect:
    a.c:2: missing-name

- name: c/argument-of-a-lower-case-macro
  why: A macro from a header may drop its argument, and a function may not.
  base:
    log.h: |
      #define debug(x)
      void report(int x);
      struct job { int id, age; };
    a.c: |
      #include "log.h"
      void quiet(struct job *job) { debug(job->age); }
      void loud(struct job *job) { report(job->age); }
  head:
    log.h: |
      #define debug(x)
      void report(int x);
      struct job { int id; };
  changes: {log.h::job.age: removed}
  broken:
    a.c:3: missing-member
  suspect:
    a.c:2: missing-member

- name: c/header-only-prototype-changed
  why: The definition is in a library outside the repository; the caller no longer compiles.
  base:
    drv.h: |
      int drv_open(int port);
    main.c: |
      #include "drv.h"

      int start(void) {
        return drv_open(1);
      }
  head:
    drv.h: |
      int drv_open(int port, int flags);
  changes: any
  broken:
    main.c:4: argument-mismatch
