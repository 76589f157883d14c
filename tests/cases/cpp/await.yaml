- name: cpp/function-returns-a-future
  why: A future does not convert to bool.
  base:
    auth.hpp: |
      #include <future>
      bool check();
    door.cpp: |
      #include "auth.hpp"
      int tested() { if (!check()) return 0; return 1; }
  head:
    auth.hpp: |
      #include <future>
      std::future<bool> check();
  broken:
    door.cpp:2: missing-await
