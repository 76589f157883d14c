- name: csharp/protobuf-field-removed-behind-a-using
  why: The build generates the class into the schema's namespace.
  base:
    boat.proto: |
      option csharp_namespace = "Dock.Wire";
      message Boat { string name = 1; }
    Desk.cs: |
      using Dock.Wire;
      class Desk {
        string Read(Boat b) => b.Name;
        Boat Make() => new Boat { Name = "Ada" };
      }
    Other.cs: |
      using Harbour;
      class Other { string Read(Boat b) => b.Name; }
  head:
    boat.proto: |
      option csharp_namespace = "Dock.Wire";
      message Boat { }
  broken: {}
  suspect: {Desk.cs:3: stale-schema-use, Desk.cs:4: stale-schema-use}
