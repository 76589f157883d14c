- name: java/standard-wildcard-swapped
  why: Both packages have a List.
  base:
    A.java: |
      import java.util.*;
      class A { List items; }
  head:
    A.java: |
      import java.awt.*;
      class A { List items; }
  changes: any
  broken: {}

- name: java/static-import-retargeted
  why: The same call now runs other outside code.
  base:
    A.java: |
      import static java.lang.Math.sin;
      class A { double f() { return sin(1); } }
  head:
    A.java: |
      import static java.lang.StrictMath.sin;
      class A { double f() { return sin(1); } }
  changes:
    A.java::A.f: body
  broken: {}

- name: java/wildcard-import-spelled-out
  why: Each name keeps its meaning.
  base:
    A.java: |
      import java.util.*;
      class A { List<UUID> items; }
  head:
    A.java: |
      import java.util.List;
      import java.util.UUID;
      class A { List<UUID> items; }
  changes: {}
  broken: {}

- name: java/import-of-a-package-annotation-retargeted
  why: The package is now marked for another checker.
  base:
    a/package-info.java: |
      @NonNullApi
      package a;

      import one.NonNullApi;
  head:
    a/package-info.java: |
      @NonNullApi
      package a;

      import two.NonNullApi;
  changes: any
  broken: {}

- name: java/real-break-beside-another-language
  why: Kotlin supplies Geo to its own package, and nothing supplies Grid.
  base:
    maps/Geo.java: |
      package maps;
      public class Geo { public static void km() { } }
    maps/Grid.java: |
      package maps;
      public class Grid { }
    maps/Trip.java: |
      package maps;
      class Trip {
        void go() { Geo.km(); }
        Grid grid;
      }
    app/Main.java: |
      package app;
      import static maps.Geo.km;
      import static maps.Geo.*;
      class Main { void go() { km(); maps.Geo.km(); } }
  head:
    maps/Geo.java: null
    maps/Grid.java: null
    maps/Shapes.kt: |
      package maps

      object Geo {
        class Grid
        @JvmStatic fun km() {}
      }
  broken:
    maps/Trip.java:4: missing-name
