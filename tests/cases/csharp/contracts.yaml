- name: csharp/setters-that-are-gone
  why: No setter, a private one and `readonly` stop another type's assignment. Filling a list is none.
  base:
    Order.cs: |
      using System.Collections.Generic;
      class Order {
          public int Total { get; set; }
          public int Tax { get; set; }
          public int Count;
          public int Id { get; set; }
          public List<int> Lines { get; set; }
      }
    Till.cs: |
      class Till {
          void Clear(Order order) { order.Total = 0; }
          Order Taxed() => new Order { Tax = 1 };
          void Add(Order order) { order.Count += 1; }
          Order Make() => new Order { Id = 1, Lines = { 1 } };
          int Read(Order order) => order.Total;
      }
  head:
    Order.cs: |
      using System.Collections.Generic;
      class Order {
          public int Total { get; }
          public int Tax { get; private set; }
          public readonly int Count;
          public int Id { get; init; }
          public List<int> Lines { get; }
          void Copy(Order other) { other.Tax = 1; }
      }
  broken:
    Till.cs:2: not-writable
    Till.cs:3: not-writable
    Till.cs:4: not-writable

- name: csharp/overrides-switches-and-namesakes
  why: An override needs a virtual base, and an implementation its interface's result. Partial and conditional twins are no clash.
  base:
    Store.cs: |
      enum Kind { Letter, Parcel }
      interface IScale { int Weigh(); }
      class Store {
          public virtual void Flush() { }
          public virtual void Put(int count) { }
          public virtual int Size => 0;
          public virtual void Open(string path) { }
      }
    Disk.cs: |
      class Disk : Store, IScale {
          public override void Flush() { }
          public override void Put(int count) { }
          public override int Size => 1;
          public override void Open(System.String path) { }
          public override string ToString() => "";
          public int Weigh() => 1;
          int Price(Kind kind) => kind switch { Kind.Letter or Kind.Parcel => 1 };
          int Rough(Kind kind) => kind switch { Kind.Letter => 1, _ => 2 };
      }
  head:
    Store.cs: |
      enum Kind { Letter, Parcel, Pallet }
      interface IScale { string Weigh(); }
      class Store {
          public void Flush() { }
          public virtual void Put(int count, bool force) { }
          public virtual void Open(string path) { }
      }
      class Lines : System.Collections.ObjectModel.Collection<int> {
          protected override void InsertItem(int at, int line) { }
      }
      partial class Page {
          protected override void OnAppearing() { }
      }
      partial class Log {
          partial void Note();
          partial void Note() { }
      #if DEBUG
          void Trace() { }
      #else
          void Trace() { Note(); }
      #endif
          int lines;
          int lines;
      }
  broken:
    Disk.cs:2: override-mismatch
    Disk.cs:3: override-mismatch
    Disk.cs:4: override-mismatch
    Disk.cs:7: override-mismatch
    Store.cs:23: declared-twice
  suspect:
    Disk.cs:8: unmatched-variant

- name: csharp/overload-renamed-and-never-called
  why: The call that meant the renamed overload now reaches the other.
  base:
    Log.cs: |
      static class Log {
          public static void Enable(Writer output) { }
          public static void Enable(Sink output) { output.Open(); output.Flush(); }
      }
    App.cs: |
      using Outside;
      class App {
          void Run(Sink sink) { Log.Enable(sink); }
          void Show(Writer writer) { Log.Enable(writer); }
      }
  head:
    Log.cs: |
      static class Log {
          public static void Enable(Writer output) { }
          public static void EnableSink(Sink output) { output.Open(); output.Flush(); }
      }
  broken: {}
  suspect:
    App.cs:3: unfinished-rename

- name: csharp/other-primitive-result-and-shorter-lambda
  why: An anonymous method without a parameter list suits any delegate.
  base:
    Dock.cs: |
      public abstract class Dock {
        public abstract int Size();
        public void Hook(Hook hook) {}
      }
      public delegate void Hook(int from);
    Pier.cs: |
      public class Pier : Dock {
        public override int Size() => 1;
        void Tie(Dock dock) { dock.Hook(from => {}); }
        void Rest(Dock dock) { dock.Hook(delegate {}); }
      }
  head:
    Dock.cs: |
      public abstract class Dock {
        public abstract long Size();
        public void Hook(Hook hook) {}
      }
      public delegate void Hook(int from, int to);
  broken:
    Pier.cs:2: override-mismatch
    Pier.cs:3: type-mismatch
