- name: cpp/namespace-renamed
  why: A namespace is no symbol, but its loss breaks the names behind it.
  base:
    a.h: |
      namespace a { inline int f() { return 1; } }
    b.cpp: |
      #include "a.h"
      int g() { return a::f(); }
  head:
    a.h: |
      namespace b { inline int f() { return 1; } }
  changes: {'a.h::f': signature}
  broken:
    b.cpp:2: missing-name

- name: cpp/using-retargeted
  why: Another using-directive gives the name another meaning.
  base:
    a.h: |
      namespace a { inline int f() { return 1; } } namespace b { inline int f() { return 2; } }
    b.cpp: |
      #include "a.h"
      using namespace a;
      int g() { return f(); }
  head:
    b.cpp: |
      #include "a.h"
      using namespace b;
      int g() { return f(); }
  changes: {'b.cpp::g': body}
  broken: {}

- name: cpp/import-of-a-module-with-a-partition
  why: The call reaches the partition through the module's interface.
  base:
    calc.ixx: |
      export module calc;
      export import :ops;
    ops.cppm: |
      export module calc:ops;
      export int twice(int n) { return n * 2; }
    main.cpp: |
      import calc;
      int start() { return twice(1); }
  head:
    ops.cppm: |
      export module calc:ops;
      export int twice(int n, int m) { return n * m; }
  changes:
    ops.cppm::twice: signature
  broken: {'main.cpp:2': argument-mismatch}

- name: cpp/module-renamed
  why: No file declares the module that is imported.
  base:
    calc.cppm: |
      export module calc;
      export int twice(int n) { return n * 2; }
    main.cpp: |
      import calc;
      int start() { return twice(1); }
  head:
    calc.cppm: |
      export module maths;
      export int twice(int n) { return n * 2; }
  broken: {'main.cpp:1': missing-module}

- name: cpp/using-declaration-retargeted-outside
  why: The same call now runs another library's function.
  base:
    a.C: |
      #include <cmath>
      using std::abs;
      int size(int n) { return abs(n); }
  head:
    a.C: |
      #include <cmath>
      using boost::abs;
      int size(int n) { return abs(n); }
  changes:
    a.C::size: body
  broken: {}

- name: cpp/unnamed-namespaces
  why: Each file keeps the class in its own unnamed namespace.
  files:
    a.cpp: |
      namespace { struct Impl { void go(); }; void Impl::go() {} }
      void a() { Impl().go(); }
    b.cpp: |
      namespace { struct Impl { void go(); }; void Impl::go() {} }
      void b() { Impl().go(); }
  target: a.cpp::Impl.go
  direct: ['a.cpp::a']
  never: ['b.cpp::b']

- name: cpp/using-directive
  why: A directive in a source file places its out-of-line members and its calls, and no other file's.
  files:
    a.h: |
      namespace net { struct Peer { void ping(); }; inline void send() {} }
    a.cpp: |
      #include "a.h"
      using namespace net;
      void Peer::ping() { send(); }
    b.cpp: |
      #include "a.h"
      #include <sys/socket.h>
      void raw() { send(); }
  target: a.h::send
  direct: ['a.cpp::Peer.ping']
  never: ['b.cpp::raw']

- name: cpp/namespace-opened-by-a-macro
  why: A qualified call reaches what stands between a namespace's macros.
  files:
    lib.h: |
      #define LIB_BEGIN namespace lib {
      #define LIB_END }
      LIB_BEGIN
      inline void start() {}
      LIB_END
    a.cpp: |
      #include "lib.h"
      void ours() { lib::start(); }
      void theirs() { other::start(); }
  target: lib.h::start
  direct: [a.cpp::ours]
  never: [a.cpp::theirs]

- name: cpp/out-of-line-methods-in-namespace
  why: A call attaches to the method body in the source file and comes from the calling method, also inside nested namespace blocks.
  files:
    include/parser.h: |
      #pragma once

      namespace app { namespace text {
      class Parser {
      public:
          void run();
          void reset();
      };
      } }
    src/parser.cpp: |
      #include "parser.h"

      namespace app { namespace text {
      void Parser::reset() {}

      void Parser::run() { reset(); }
      } }
    src/main.cpp: |
      #include "parser.h"

      struct Clock {
          void reset() {}
          void restart() { reset(); }
      };

      int main() {
          app::text::Parser parser;
          parser.reset();
      }
  target: src/parser.cpp::Parser.reset
  direct: [src/parser.cpp::Parser.run, src/main.cpp::main]
  never: [src/main.cpp::Clock.restart]

- name: cpp/member-pointer-declared-in-header
  why: A member declared in the class header gives its type to calls made in the source file.
  files:
    devices.h: |
      #pragma once

      class Camera {
      public:
          int poll();
      };

      class Radar {
      public:
          int poll();
      };
    devices.cpp: |
      #include "devices.h"

      int Camera::poll() { return 1; }

      int Radar::poll() { return 2; }
    rig.h: |
      #pragma once

      class Camera;
      class Radar;

      class Rig {
      public:
          int look();
          int sweep();

      private:
          Camera *camera_ = nullptr;
          Radar *radar_ = nullptr;
      };
    rig.cpp: |
      #include "rig.h"
      #include "devices.h"

      int Rig::look() { return camera_->poll(); }

      int Rig::sweep() { return radar_->poll(); }
  target: devices.cpp::Camera.poll
  direct: [rig.cpp::Rig.look]
  never: [rig.cpp::Rig.sweep]

- name: cpp/same-function-in-two-namespaces
  why: A qualifier, a namespace alias or a using declaration decides which of two same-named functions is called.
  files:
    formats.h: |
      #pragma once

      namespace io::json { int decode(int input); }
      namespace io::xml { int decode(int input); }
    json.cpp: |
      #include "formats.h"

      int io::json::decode(int input) { return input; }
    xml.cpp: |
      #include "formats.h"

      namespace io::xml {
      int decode(int input) { return -input; }
      }
    load.cpp: |
      #include "formats.h"

      namespace js = io::json;

      int qualified() { return io::json::decode(1); }

      int aliased() { return js::decode(1); }

      int declared() {
          using io::json::decode;
          return decode(1);
      }

      int other() {
          using namespace io::xml;
          return decode(1);
      }
  target: json.cpp::decode
  direct: [load.cpp::qualified, load.cpp::aliased, load.cpp::declared]
  never: [load.cpp::other]

- name: cpp/module-interface
  why: A C++20 module interface is C++.
  base:
    calc.cppm: |
      export module calc;
      export int twice(int n) { return n * 2; }
  head:
    calc.cppm: |
      export module calc;
      export int twice(int n) { return n * 3; }
  changes:
    calc.cppm::twice: body
  broken: {}
