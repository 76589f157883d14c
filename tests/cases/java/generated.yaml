- name: java/class-rewritten-in-kotlin
  why: A new file of the class's name, in a language that is not read, may supply it.
  base:
    src/main/java/b/Money.java: "package b; public class Money {}"
    src/main/java/a/Use.java: "package a; import b.Money; class Use { Money money; }"
  head:
    src/main/java/b/Money.java: null
    src/main/kotlin/b/Money.kt: "package b\nclass Money\n"
  changes: {src/main/java/b/Money.java::Money: removed}
  broken: {}

- name: java/class-converted-to-another-jvm-language
  why: Static helpers rewritten as another language's top-level functions keep their class name through a file annotation.
  base:
    lib/src/main/java/maps/geo/Geo.java: |
      package maps.geo;

      public final class Geo {
        public static double km(double miles) {
          return miles * 1.6;
        }
      }
    lib/src/main/java/maps/geo/Point.java: |
      package maps.geo;

      public record Point(double x, double y) {}
    app/src/main/java/maps/app/Trip.java: |
      package maps.app;

      import maps.geo.Geo;

      class Trip {
        double length() {
          return Geo.km(3);
        }
      }
  head:
    lib/src/main/java/maps/geo/Geo.java: null
    lib/src/main/kotlin/maps/geo/Distances.kt: |
      @file:JvmName("Geo")

      package maps.geo

      fun km(miles: Double): Double = miles * 1.6
  broken: {}

- name: java/class-now-generated-from-a-schema
  why: A hand-written class replaced by a schema that the build turns into the same class still exists.
  base:
    .gitignore: |
      build/
    build.gradle: |
      plugins { id 'java'; id 'com.google.protobuf' version '0.9.4' }
    src/main/java/post/wire/Letter.java: |
      package post.wire;

      public class Letter {
        public String getTo() {
          return "";
        }
      }
    src/main/java/post/Sorter.java: |
      package post;

      import post.wire.Letter;

      class Sorter {
        String bin(Letter letter) {
          return letter.getTo();
        }
      }
  head:
    src/main/java/post/wire/Letter.java: null
    src/main/proto/mail.proto: |
      syntax = "proto3";
      option java_package = "post.wire";
      option java_multiple_files = true;

      message Letter {
        string to = 1;
      }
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
