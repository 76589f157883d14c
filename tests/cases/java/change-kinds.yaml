- name: java/reformatted-only
  why: Layout, the order of modifiers, imports and methods, trailing commas and a text block's margin are cosmetic.
  base:
    a/Text.java: |
      package a;
      import java.util.Map;
      import java.util.List;
      class Text {
        enum Kind { A, B }
        final static int[] SIZES = {1, 2};
        String one() { return """
            hello
            """; }
        int two() { return (1 + 2); }
      }
  head:
    a/Text.java: |
      package a;

      import java.util.List;

      /** Text. */
      class Text {
          enum Kind { A, B, ; }
          static final int[] SIZES = { 1, 2, };

          int two() {
              return 1 + 2; // three
          }

          String one() {
              return """
                      hello
                      """;
          }
      }
  changes: {}
  broken: {}

- name: java/kinds-of-change
  why: Values and loops are bodies. Annotations, thrown types and the order of constants are signatures.
  base:
    a/K.java: |
      package a;
      class K {
          static final int A = 1, B = 2;
          enum E { X, Y }
          void loop() { for (loop();;) {} }
          void marked() {}
          void risky() {}
      }
  head:
    a/K.java: |
      package a;
      class K {
          static final int A = 1, B = 3;
          enum E { Y, X }
          void loop() { for (;; loop()) {} }
          @Deprecated void marked() {}
          void risky() throws Exception {}
      }
  changes:
    {a/K.java::K.B: body, a/K.java::K.E: signature, a/K.java::K.loop: body, a/K.java::K.marked: signature,
     a/K.java::K.risky: signature}
  broken: {}

- name: java/class-became-a-record
  why: A record supplies the constructor and the accessor that were deleted from the source.
  base:
    shop/Order.java: |
      package shop;

      public final class Order {
          private final String sku;

          public Order(String sku) {
              this.sku = sku;
          }

          public String sku() {
              return sku;
          }
      }
    shop/App.java: |
      package shop;

      public class App {
          public String first() {
              Order order = new Order("a");
              return order.sku();
          }
      }
  head:
    shop/Order.java: |
      package shop;

      public record Order(String sku) {}
  changes: {shop/Order.java::Order: signature}
  reaches: {shop/App.java::App.first: 1}
  broken: {}

- name: java/qualified-package-to-library
  why: A library may supply a package that is gone altogether.
  base:
    acme/J.java: |
      package acme; public class J { public static void f() {} }
    pom.xml: |
      <project></project>
    B.java: |
      class B { void g() { acme.J.f(); } }
  head:
    acme/J.java: null
    pom.xml: |
      <project><dependency><groupId>acme</groupId></dependency></project>
  changes: {'acme/J.java::J': removed}
  broken: {}

- name: java/static-block-moved-past-field
  why: '`size` was 2 and is now 1.'
  base:
    Pool.java: |
      class Pool {
        static int size = 1;
        static { size = 2; }
      }
  head:
    Pool.java: |
      class Pool {
        static { size = 2; }
        static int size = 1;
      }
  changes: any
  broken: {}
