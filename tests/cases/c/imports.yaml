- name: c/include-dropped
  why: The call has lost its declaration.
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
    a.c: |
      int total(void) {
          return cents(2);
      }
  changes: {}
  broken:
    a.c:2: missing-name

- name: c/header-deleted
  why: The include is what is broken.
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
    m.h: null
    m.c: |
      int cents(int amount) { return amount * 100; }
  changes:
    m.h: removed
  broken:
    a.c:1: missing-module

- name: c/prototype-and-include-added
  why: Neither changes a symbol or a file.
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
      #include <stdio.h>
      int cents(int value);
      int half(int amount);
  changes: {}
  broken: {}

- name: c/include-retargeted
  why: Another header gives the macro another value.
  base:
    a.h: |
      #define N 1
    z.h: |
      #define N 2
    b.c: |
      #include "a.h"
      int k(void) { return N; }
  head:
    b.c: |
      #include "z.h"
      int k(void) { return N; }
  changes: {'b.c::k': body}
  broken: {}

- name: c/static-inline-in-included-header
  why: A static inline function belongs to every file that includes its header, directly or not, and headers of the same name are told apart by directory.
  files:
    audio/util.h: |
      static inline int clamp(int value) { return value > 127 ? 127 : value; }
    audio/mixer.h: |
      #include "util.h"

      int mix(int left, int right);
    audio/mixer.c: |
      #include "mixer.h"

      int mix(int left, int right) { return clamp(left + right); }
    video/util.h: |
      static inline int clamp(int value) { return value > 255 ? 255 : value; }
    video/blend.c: |
      #include "util.h"

      int blend(int top, int bottom) { return clamp(top + bottom); }
  target: audio/util.h::clamp
  direct: [audio/mixer.c::mix]
  never: [video/blend.c::blend]
