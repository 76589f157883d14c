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

- name: c/parser-becomes-a-grammar
  why: Bison defines `yyparse`, and nothing defines `reset` any more.
  base:
    parse.h: |
      int yyparse(void);
      void reset(void);
    parse.c: |
      #include "parse.h"
      int yyparse(void) { return 0; }
      void reset(void) {}
    main.c: |
      #include "parse.h"
      int start(void) {
        reset();
        return yyparse();
      }
  head:
    parse.c: null
    grammar.y: |
      %%
      input: %empty { reset(); };
  broken: {'main.c:3': missing-definition}
