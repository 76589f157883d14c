- name: c/call-inside-a-macro
  why: A macro depends on what its body calls, but not on a namesake of its parameter.
  files:
    log.h: |
      void emit(int level);
      #define WARN() do { \
          emit(2); /* loud */ \
      } while (0)
      #define RUN(emit) emit(1)
    log.c: |
      #include "log.h"
      void emit(int level) {}
  target: log.c::emit
  direct: ['log.h::WARN']
  never: ['log.h::RUN']

- name: c/macro-gives-a-type
  why: A member is found through a macro that casts.
  files:
    a.c: |
      struct conn { int fd; };
      struct file { int fd; };
      #define CONN(p) ((struct conn *)(p))
      int of_conn(void *p) { return CONN(p)->fd; }
      int of_file(struct file *p) { return p->fd; }
  target: a.c::conn.fd
  direct: ['a.c::of_conn']
  never: ['a.c::of_file']

- name: c/nested-designators
  why: The keys of nested initialisers name fields, in arrays too.
  files:
    a.c: |
      typedef struct { int port; } Address;
      typedef struct { Address address; int port; } Server;
      Server servers[] = {{.address = {.port = 1}}};
      Server other = {.port = 2};
  target: a.c::Address.port
  direct: ['a.c::servers']
  never: ['a.c::other']

- name: c/each-platform-defines-it
  why: A portable caller depends on both definitions, and a platform file only on its own.
  files:
    os.h: |
      int now(void);
    unix/os.c: |
      #include "../os.h"
      int now(void) { return 1; }
      int uptime(void) { return now(); }
    win/os.c: |
      #include "../os.h"
      int now(void) { return 2; }
    app.c: |
      #include "os.h"
      int tick(void) { return now(); }
  target: win/os.c::now
  direct: ['app.c::tick']
  never: ['unix/os.c::uptime']

- name: c/branches-that-split-a-statement
  why: Calls are found in both branches of a conditional that cuts through a statement.
  files:
    a.c: |
      int fast(void) { return 1; }
      int slow(void) { return 0; }
      int run(void) {
      #ifdef FAST
          if (fast()) {
      #else
          if (slow()) {
      #endif
              return 1;
          }
          return 0;
      }
      int idle(void) { return 0; }
  target: a.c::slow
  direct: ['a.c::run']
  never: ['a.c::idle']

- name: c/loop-macro
  why: The arguments and the body of a macro that heads a loop are read.
  files:
    a.c: |
      struct item { int size; struct item *next; };
      int total(struct item *list) {
          struct item *each;
          int sum = 0;
          for_each(each, list) {
              sum += each->size;
          }
          return sum;
      }
  target: a.c::item.size
  direct: ['a.c::total']
  never: []

- name: c/prototype-leads-to-definition
  why: A call through a header prototype reaches the external definition from a pointer-returning caller, and a static function of that name keeps its own callers.
  files:
    include/buffer.h: |
      char *reserve(int size);
    src/buffer.c: |
      #include "buffer.h"

      static char pool[64];

      char *reserve(int size) { return pool + size; }
    src/reader.c: |
      #include "buffer.h"

      const char *read_line(void) { return reserve(8); }
    src/seats.c: |
      static int reserve(int seat) { return seat; }

      int book(void) { return reserve(12); }
  target: src/buffer.c::reserve
  direct: [src/reader.c::read_line]
  never: [src/seats.c::book]

- name: c/static-function-stays-in-its-file
  why: A static function cannot be called from another source file, even when it is the only definition of that name in the repository.
  files:
    jobs.c: |
      static int remove(int id);

      int cancel_job(int id) { return remove(id); }

      static int remove(int id) { return id; }
    cleanup.c: |
      #include <stdio.h>

      int delete_log(void) { return remove("app.log"); }
  target: jobs.c::remove
  direct: [jobs.c::cancel_job]
  never: [cleanup.c::delete_log]

- name: c/function-used-as-pointer
  why: A function stored in an initializer or passed as a callback has dependents, while a parameter or struct member of the same name is not a use.
  files:
    events.h: |
      struct hooks {
          void (*on_exit)(void);
      };

      struct timer {
          void (*shutdown_all)(void);
      };

      void shutdown_all(void);
      void install(void (*callback)(void));
    events.c: |
      #include "events.h"

      void shutdown_all(void) {}
    setup.c: |
      #include "events.h"

      struct hooks default_hooks(void) {
          struct hooks hooks = {.on_exit = shutdown_all};
          return hooks;
      }

      void start(void) { install(&shutdown_all); }

      void run_with(void (*shutdown_all)(void)) { shutdown_all(); }

      void expire(struct timer *timer) { timer->shutdown_all(); }
  target: events.c::shutdown_all
  direct: [setup.c::default_hooks, setup.c::start]
  never: [setup.c::run_with, setup.c::expire]
