- name: csharp/property-removed
  why: Reads, initializers and patterns all name the property, whatever the standard usings.
  base:
    User.cs: "public class User : IDisposable { public int Age { get; set; } public void Dispose() { } }"
    Use.cs: |
      using System.Linq;
      class Use
      {
          int Read(User user) => user.Age;
          User Make() => new User { Age = 1 };
          bool Match(User user) => user is { Age: 1 };
      }
  head:
    User.cs: "public class User : IDisposable { public void Dispose() { } }"
  changes: {User.cs::User.Age: removed}
  broken:
    Use.cs:4: missing-member
    Use.cs:5: missing-member
    Use.cs:6: missing-member

- name: csharp/class-removed
  why: A name is broken unless the platform or an unknown library in sight could have it.
  base:
    Types.cs: "namespace App; class Money { } class TimeProvider { } class Stays { }"
    Use.cs: |
      using System;
      using Xunit;
      namespace App;
      class Use
      {
          Money _money;
          TimeProvider _time;
      }
    Other.cs: "using NodaMoney; namespace App; class Other { Money _money; }"
  head:
    Types.cs: "namespace App; class Stays { }"
  changes: {Types.cs::Money: removed}
  broken:
    Use.cs:6: missing-name

- name: csharp/visibility-narrowed
  why: An internal member is hidden from another project, unless that may be a friend.
  base:
    Lib/Lib.csproj: <Project />
    Lib/Job.cs: "public class Job { public void Run() { } public void Stop() { } }"
    Lib/Near.cs: |
      class Near
      {
          void Go(Job job) => job.Run();
          void Halt(Job job) => job.Stop();
      }
    Open/Open.csproj: <Project><ItemGroup><InternalsVisibleTo Include="App" /></ItemGroup></Project>
    Open/Tool.cs: "public class Tool { public void Use() { } }"
    App/App.csproj: |
      <Project><ProjectReference Include="../Lib/Lib.csproj" /><ProjectReference Include="../Open/Open.csproj" /></Project>
    App/Far.cs: |
      class Far
      {
          void Go(Job job) => job.Run();
          void Work(Tool tool) => tool.Use();
      }
  head:
    Lib/Job.cs: "public class Job { internal void Run() { } void Stop() { } }"
    Open/Tool.cs: "public class Tool { internal void Use() { } }"
  changes: {Lib/Job.cs::Job.Run: signature, Lib/Job.cs::Job.Stop: signature}
  broken:
    App/Far.cs:3: not-visible
    Lib/Near.cs:4: not-visible

- name: csharp/call-under-a-condition
  why: A call that may not be compiled is a dependent, and an optional parameter breaks nobody.
  base:
    Net.cs: "static class Net { public static void Old() { } public static void Send(int a) { } }"
    Use.cs: |
      class Use
      {
          void Run()
          {
      #if LEGACY
              Net.Old();
      #endif
              Net.Send(a: 1);
          }
      }
  head:
    Net.cs: "static class Net { public static void Send(int a, int b = 0) { } }"
  changes: {Net.cs::Net.Old: removed, Net.cs::Net.Send: signature}
  reaches: {Use.cs::Use.Run: 1}
  broken: {}
  suspect:
    Use.cs:6: missing-member

- name: csharp/extension-method-removed
  why: An extension of a standard type is ours too, unless the standard library has one of its name.
  base:
    Text.cs: |
      static class Text
      {
          public static string Slug(this string text) => text;
          public static int Weight(this Cart cart) => 1;
          public static IEnumerable<T> Chunk<T>(this IEnumerable<T> all, int size) => all;
      }
      class Cart { }
    Use.cs: |
      class Use
      {
          string One(string text) => text.Slug();
          int Two(Cart cart) => cart.Weight();
          object Three(List<int> all) => all.Chunk(2);
      }
  head:
    Text.cs: "static class Text { } class Cart { }"
  changes: {Text.cs::Text.Slug: removed}
  reaches: {Use.cs::Use.One: 1, Use.cs::Use.Three: 1}
  broken:
    Use.cs:3: missing-member
    Use.cs:4: missing-member

- name: csharp/class-removed-beside-a-property-of-its-name
  why: A property does not stand for the type of its name.
  base:
    Customer.cs: "class Customer { }"
    Order.cs: "class Order { public Customer Customer { get; set; } }"
  head:
    Customer.cs: null
  changes: {Customer.cs::Customer: removed}
  broken:
    Order.cs:1: missing-name

- name: csharp/extension-replaced-by-a-package
  why: An assertion library extends every type, and a package can bring its own usings.
  base:
    App.csproj: <Project />
    Cart.cs: "class Cart { } static class Checks { public static void ShouldBeNull(this object it) { } }"
    Use.cs: "class Use { void Run(Cart cart) => cart.ShouldBeNull(); }"
  head:
    App.csproj: <Project><ItemGroup><PackageReference Include="Shouldly" /></ItemGroup></Project>
    Cart.cs: "class Cart { }"
  changes: {Cart.cs::Checks.ShouldBeNull: removed}
  broken: {}

- name: csharp/result-became-a-task
  why: A task has an Id of its own, but no Name.
  base:
    Store.cs: "class User { public int Id; public string Name; } class Store { public User Find() => null; }"
    Use.cs: |
      class Use
      {
          int Id(Store store) => store.Find().Id;
          string Name(Store store) => store.Find().Name;
      }
  head:
    Store.cs: "class User { public int Id; public string Name; } class Store { public Task<User> Find() => null; }"
  changes: {Store.cs::Store.Find: signature}
  broken:
    Use.cs:4: missing-await

- name: csharp/nonstatic
  why: An instance method cannot be called on its class.
  base:
    A.cs: |
      class A { public static int F() { return 1; } }
    B.cs: |
      class B { int G() { return A.F(); } }
  head:
    A.cs: |
      class A { public int F() { return 1; } }
  changes: {'A.cs::A.F': signature}
  broken:
    B.cs:1: static-mismatch
