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

- name: cpp/tabs-of-a-sketch
  why: Arduino compiles the `.ino` files of a folder as one.
  base:
    blink/blink.ino: |
      void loop() { flash(2); delay(100); }
    blink/led.ino: |
      void flash(int times) { digitalWrite(13, times); }
  head:
    blink/led.ino: |
      void flash(int times) { digitalWrite(12, times); }
  changes:
    blink/led.ino::flash: body
  reaches: {blink/blink.ino::loop: 1}
  broken: {}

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
