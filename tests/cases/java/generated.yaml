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

- name: java/lombok-field-renamed
  why: Every member that is named after the field goes with it, and the rest of the class is still known.
  base:
    a/Boat.java: |
      package a;
      import java.util.List;
      import lombok.*;
      import lombok.experimental.FieldNameConstants;
      @Data @Builder(toBuilder = true) @With @FieldNameConstants @AllArgsConstructor
      public class Boat { private String berth; private boolean isAfloat; @Singular private List<String> sails; }
    a/Use.java: |
      package a;
      class Use {
        String read(Boat boat) { return boat.getBerth(); }
        void write(Boat boat) { boat.setBerth("a"); }
        Boat copy(Boat boat) { return boat.withBerth("a"); }
        Boat make() { return Boat.builder().sail("jib").clearSails().berth("a").build(); }
        String key() { return Boat.Fields.berth; }
        boolean rest(Boat boat) { boat.setAfloat(true); return boat.toBuilder().isAfloat(true).build().isAfloat(); }
      }
  head:
    a/Boat.java: |
      package a;
      import java.util.List;
      import lombok.*;
      import lombok.experimental.FieldNameConstants;
      @Data @Builder(toBuilder = true) @With @FieldNameConstants @AllArgsConstructor
      public class Boat { private String mooring; private boolean isAfloat; @Singular private List<String> sails; }
  broken:
    a/Use.java:3: missing-member
    a/Use.java:4: missing-member
    a/Use.java:5: missing-member
    a/Use.java:6: missing-member
    a/Use.java:7: missing-member

- name: java/lombok-constructors-and-modifiers-change
  why: A new final field is a new parameter, a final field has no setter, and a builder takes the default constructor.
  base:
    a/Types.java: |
      package a;
      import lombok.*;
      @RequiredArgsConstructor class Till { private final String shop; private int spare; }
      @Data class Slip { private int sum; }
      @Data class Note { private String text; }
      @Getter class Tag { private String code; }
    a/Use.java: |
      package a;
      class Use {
        Till till() { return new Till("a"); }
        void sum(Slip slip) { slip.setSum(1); }
        Note note() { return new Note(); }
        String code(Tag tag) { return tag.getCode(); }
      }
  head:
    a/Types.java: |
      package a;
      import lombok.*;
      @RequiredArgsConstructor class Till { private final String shop; private int spare; private final int lane; }
      @Data class Slip { private final int sum; }
      @Data @Builder class Note { private String text; }
      @Getter class Tag { @Getter(AccessLevel.NONE) private String code; }
  broken:
    a/Use.java:3: argument-mismatch
    a/Use.java:4: missing-member
    a/Use.java:5: argument-mismatch
    a/Use.java:6: missing-member

- name: java/lombok-used-in-new-code
  why: All that Lombok supplies is valid, under each of its options.
  base:
    a/Keep.java: "package a; class Keep {}"
  head:
    a/Types.java: |
      package a;
      import java.util.*;
      import lombok.*;
      import lombok.experimental.*;
      import lombok.extern.slf4j.Slf4j;
      interface Named { String getName(); void setName(String name); }
      @Data @NoArgsConstructor @SuperBuilder(toBuilder = true) class Base implements Named { private String name; }
      @Getter @SuperBuilder(toBuilder = true) class Leaf extends Base { @Builder.Default private int age = 1; }
      @Value(staticConstructor = "of") class Pair<A> { A left; int right; @NonFinal int spare = 0; }
      @Getter @Setter @Accessors(fluent = true, prefix = "m") class Knob { private int mTurn; }
      @Setter @Accessors(chain = true) class Link { private int a, b; @Getter private static int count; }
      @UtilityClass class Sums { int LIMIT = 3; int twice(int n) { return n * 2; } }
      @StandardException class Refused extends RuntimeException {}
      @Slf4j @RequiredArgsConstructor(onConstructor = @__(@Deprecated))
      class Job { @NonNull private String id; private final int tries = 3; void run() { log.info(id); } }
      @Builder(builderMethodName = "make", buildMethodName = "done", setterPrefix = "with", builderClassName = "Maker")
      class Box { @Singular("entry") Map<String, Integer> index; @Singular List<String> boxes; int size;
        static class Maker { Maker big() { this.size = 9; return this; } } }
      class Trip { @Builder Trip(String from, int days) {} @Builder(builderMethodName = "back") static Job home(int n) { return null; } }
      @Builder @With record Spot(int x, int y) {}
      @Getter @AllArgsConstructor enum Size { SMALL(1), BIG(2); private final int litres; }
      class Bag { @Delegate private final List<String> items = new ArrayList<>(); }
      @ExtensionMethod(Sums.class) class Odd { int go(Link link) { return link.twice(); } }
    a/Use.java: |
      package a;
      import lombok.val;
      class Use {
        void all(Knob knob, Bag bag) {
          Leaf.LeafBuilder<?, ?> builder = Leaf.builder();
          val leaf = builder.name("a").age(2).build().toBuilder().build();
          leaf.getAge(); leaf.setName("b"); new Base().canEqual(leaf);
          Pair.of("a", 1, 2).getLeft();
          knob.turn(1).turn();
          new Link().setA(1).setB(Link.getCount());
          Sums.twice(Sums.LIMIT);
          new Refused("a", null); new Job("a").run();
          Box.make().withEntry("a", 1).withBox("b").big().withSize(1).done();
          Trip.builder().from("a").days(1).build(); Trip.back().n(1).build().run();
          Spot.builder().x(1).build().withY(2).y(); Size.BIG.getLitres(); bag.size();
        }
      }
  broken: {}

- name: java/lombok-configured-otherwise
  why: The folder's settings rename what Lombok adds, so nothing is proved absent below it.
  base:
    a/lombok.config: "lombok.accessors.fluent = true\n"
    a/Knob.java: "package a; @lombok.Getter public class Knob { private int turn; }"
    b/Dial.java: "package b; @lombok.Getter public class Dial { private int turn; }"
  head:
    b/Use.java: |
      package b;
      class Use {
        int one(a.Knob knob) { return knob.turn(); }
        int other(Dial dial) { return dial.turn(); }
      }
  broken:
    b/Use.java:4: missing-member
