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
