- name: c/production-file-named-self-test
  why: The firmware runs it at start-up.
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    self_test.h: |
      int self_test(void);
    self_test.c: |
      #include "self_test.h"
      int self_test(void) { return 1; }
    boot.c: |
      #include "self_test.h"
      int boot(void) { return self_test(); }
  head:
    self_test.c: |
      #include "self_test.h"
      int self_test(void) { return 2; }
  risk: CRITICAL
  broken: {}

- name: c/test-called-only-in-a-test-build
  why: 'A call under #ifdef UNIT_TEST is no production code.'
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    tests/all.c: |
      int all(void) { return 1; }
    boot.c: |
      int all(void);
      int boot(void) {
      #ifdef UNIT_TEST
        all();
      #endif
        return 0;
      }
  head:
    tests/all.c: |
      int all(void) { return 2; }
  risk: NONE
  broken: {}
