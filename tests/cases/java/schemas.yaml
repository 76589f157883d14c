- name: java/protobuf-field-removed-under-its-accessors
  why: The build generates the class, with a getter and a builder.
  base:
    src/main/proto/boat.proto: |
      option java_package = "org.example.dock";
      message Boat { int32 berth_number = 1; string name = 2; }
    src/main/java/app/Desk.java: |
      package app;
      import org.example.dock.Boat;
      class Desk {
        int read(Boat b) { return b.getBerthNumber(); }
        Object make() { return Boat.newBuilder().setName("a").setBerthNumber(1).build(); }
        String name(Boat b) { return b.getName(); }
      }
  head:
    src/main/proto/boat.proto: |
      option java_package = "org.example.dock";
      message Boat { string name = 2; }
  never: [src/main/java/app/Desk.java::Desk.name]
  broken: {}
  suspect: {src/main/java/app/Desk.java:4: stale-schema-use, src/main/java/app/Desk.java:5: stale-schema-use}
