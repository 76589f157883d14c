- name: csharp/required-member-and-longer-tuple
  why: A constructor that sets the required members excuses the initializer.
  base:
    Boat.cs: |
      using System.Collections.Generic;
      public class Boat { public string Name { get; set; } public int Crew { get; set; } }
      public class Ferry : Boat { }
      public class Raft : Boat { [SetsRequiredMembers] public Raft() { } }
      public class Yard {
        public (int, int) Pair() { throw null; }
        public List<int> Rows() { throw null; }
      }
    Use.cs: |
      public class Use {
        Boat Made() { return new Boat { Name = "a" }; }
        Ferry Inherited() { return new(); }
        Boat Full() { return new Boat { Name = "a", Crew = 1 }; }
        Boat Set() { return new Raft(); }
        int Both(Yard yard) { var (a, b) = yard.Pair(); return a + b; }
        int First(Yard yard) { return yard.Rows()[0]; }
        void Each(Yard yard) { foreach (var row in yard.Rows()) { } }
      }
  head:
    Boat.cs: |
      using System.Collections.Generic;
      public class Boat { public string Name { get; set; } public required int Crew { get; set; } }
      public class Ferry : Boat { }
      public class Raft : Boat { [SetsRequiredMembers] public Raft() { } }
      public class Yard {
        public (int, int, int) Pair() { throw null; }
        public IEnumerable<int> Rows() { throw null; }
      }
  broken:
    Use.cs:2: missing-key
    Use.cs:3: missing-key
    Use.cs:6: value-count
    Use.cs:7: unsupported-operation
