- name: c/function-gone-under-a-condition
  why: A macro that is tested for may be absent.
  base:
    log.h: |
      #define LOG_LEVEL 2
      void dump_state(void);
      void log_line(int n);
    log.c: |
      #include "log.h"
      void dump_state(void) {}
      void log_line(int n) {}
    main.c: |
      #include "log.h"

      int main(void) {
      #ifdef TRACE
        dump_state();
        log_line(1);
      #endif
      #ifdef LOG_LEVEL
        return LOG_LEVEL;
      #endif
      }
  head:
    log.h: |
      void log_line(int n, int level);
    log.c: |
      #include "log.h"
      void log_line(int n, int level) {}
  suspect:
    main.c:5: missing-name
    main.c:6: argument-mismatch
  broken: {}

- name: c/definition-gone-under-a-condition
  why: Only some builds fail to link.
  base:
    a.h: |
      int old_one(void);
    a.c: |
      #include "a.h"
      int old_one(void) { return 1; }
    m.c: |
      #include "a.h"
      int main(void) {
      #ifdef X
       return old_one();
      #endif
      }
  head:
    a.c: |
      #include "a.h"
  suspect:
    m.c:4: missing-definition
  broken: {}
