- name: java/array-became-a-list
  why: A list can be iterated over, and not indexed.
  base:
    Yard.java: |
      import java.util.List;
      class Yard {
        String[] rows() { throw new Error(); }
      }
    Use.java: |
      class Use {
        String first(Yard yard) { return yard.rows()[0]; }
        void each(Yard yard) { for (String row : yard.rows()) { } }
      }
  head:
    Yard.java: |
      import java.util.List;
      class Yard {
        List<String> rows() { throw new Error(); }
      }
  broken:
    Use.java:2: unsupported-operation
