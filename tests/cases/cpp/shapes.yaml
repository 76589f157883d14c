- name: cpp/field-inserted-and-longer-tuple
  why: A field at the end, `{0}` and designators shift nothing.
  base:
    command.h: |
      typedef struct { const char *name; int arity; } command;
      struct point { int x; int y; };
    table.c: |
      #include "command.h"
      command table[] = {{"add", 2}};
      command empty = {0};
      command named = {.name = "add", .arity = 2};
      struct point origin = {1, 2};
    pair.hpp: |
      #include <tuple>
      inline std::pair<int, int> weigh() { return {}; }
    use.cpp: |
      #include "pair.hpp"
      int both() { auto [a, b] = weigh(); return a + b; }
  head:
    command.h: |
      typedef struct { const char *name; int flags; int arity; } command;
      struct point { int x; int y; int z; };
    pair.hpp: |
      #include <tuple>
      inline std::tuple<int, int, int> weigh() { return {}; }
  broken:
    use.cpp:2: value-count
  suspect:
    table.c:2: positional-literal
