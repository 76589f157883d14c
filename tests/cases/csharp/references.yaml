- name: csharp/target-typed-new-inside-other-expressions
  why: The wanted type reaches a `new` through conditions, tuples, collections and lambdas.
  files:
    Retry.cs: |
      public class Retry { }
    Plan.cs: |
      using System;
      using System.Collections.Generic;
      public class Plan
      {
          public Retry One { get; set; }
          public List<Retry> Many = new();
          public Retry[] Fixed;
          public Dictionary<string, Retry> Named = new();
          public (Retry, int) Pair;
          public Func<Retry> Maker;
          public Plan(Retry first) { }
          public void Use(int times, Retry retry) { }
          public void All(params Retry[] retries) { }
      }
    Client.cs: |
      public class Client
      {
          void Either(Plan p, bool b) { p.One = b ? new() : null; }
          void Wrapped(Plan p) { p.One = (new()); }
          void Missing(Plan p) { p.One ??= new(); }
          void Fallback(Plan p) { var r = p.One ?? new(); }
          void Keyword(Plan p) { p.Use(retry: new(), times: 1); }
          void Rest(Plan p) { p.All(new(), new()); }
          void Added(Plan p) { p.Many.Add(new()); }
          void Listed(Plan p) { p.Fixed = [new()]; }
          void Indexed(Plan p) { p.Named["a"] = new(); }
          void Paired(Plan p) { p.Pair = (new(), 1); }
          void Lambda(Plan p) { p.Maker = () => new(); }
          void Arm(Plan p, int n) { p.One = n switch { _ => new() }; }
          Plan Nested() => new(new());
          Plan Initialised() => new(null) { One = new() };
          void Filled(Plan p) { p.Many = new() { new() }; }
          void Entry(Plan p) { p.Named = new() { { "a", new() } }; }
          void Other(Plan p) { p.Many = new(); }
      }
  target: Retry.cs::Retry
  direct:
  - Client.cs::Client.Either
  - Client.cs::Client.Wrapped
  - Client.cs::Client.Missing
  - Client.cs::Client.Fallback
  - Client.cs::Client.Keyword
  - Client.cs::Client.Rest
  - Client.cs::Client.Added
  - Client.cs::Client.Listed
  - Client.cs::Client.Indexed
  - Client.cs::Client.Paired
  - Client.cs::Client.Lambda
  - Client.cs::Client.Arm
  - Client.cs::Client.Nested
  - Client.cs::Client.Initialised
  - Client.cs::Client.Filled
  - Client.cs::Client.Entry
  never:
  - Client.cs::Client.Other

- name: csharp/generic-types-that-share-a-name
  why: A type is chosen by its number of type arguments.
  files:
    Rules.cs: |
      namespace App;
      public interface IRule { void Check(); }
      public interface IRule<T> { void Check(); }
    Use.cs: |
      namespace App;
      class Use
      {
          void Plain(IRule rule) => rule.Check();
          void Typed(IRule<int> rule) => rule.Check();
      }
  target: Rules.cs:3
  direct: [Use.cs::Use.Typed]
  never: [Use.cs::Use.Plain]

- name: csharp/inferred-locals
  why: Lambdas, queries, out variables, tuples, patterns, await and nullable structs all carry a type.
  files:
    Types.cs: |
      public struct Coin { public void Flip() { } }
      public class Card { public void Flip() { } }
    Use.cs: |
      class Use
      {
          void Linq(List<Coin> all) => all.Where(it => true).ToList().ForEach(it => it.Flip());
          void Query(Coin[] all) { foreach (var it in from c in all select c) it.Flip(); }
          void Out(Dictionary<Card, Coin> all) { if (all.TryGetValue(null, out var it)) it.Flip(); }
          void Keys(Dictionary<Card, Coin> all) { foreach (var (key, _) in all) key.Flip(); }
          void Pair((Card card, Coin coin) pair) => pair.coin.Flip();
          void Matched(object it) { if (it is Coin coin) coin.Flip(); }
          async Task Later(Task<Coin> it) => (await it.ConfigureAwait(false)).Flip();
          void Maybe(Coin? it) => it.Value.Flip();
          void Called(Func<Card> make) => make().Flip();
      }
  target: Types.cs::Coin.Flip
  direct: [Use.cs::Use.Linq, Use.cs::Use.Query, Use.cs::Use.Out, Use.cs::Use.Pair, Use.cs::Use.Matched,
           Use.cs::Use.Later, Use.cs::Use.Maybe]
  never: [Use.cs::Use.Keys, Use.cs::Use.Called]

- name: csharp/target-typed-new
  why: A `new` without a type makes what its place expects.
  files:
    Point.cs: "public class Point { public Point(int x) { } } public class Size { public Size(int x) { } }"
    Use.cs: |
      class Use
      {
          Point _field = new(1);
          Point Result() { return new(1); }
          void Take(Point point) { }
          void Argument() => Take(new(1));
          Size Other() => new(1);
      }
  target: Point.cs::Point.Point
  direct: [Use.cs::Use._field, Use.cs::Use.Result, Use.cs::Use.Argument]
  never: [Use.cs::Use.Other]

- name: csharp/attribute-without-its-suffix
  why: An attribute names its class without the suffix, and never a plain class of that name.
  files:
    Marks.cs: "public class TableAttribute : System.Attribute { } public class Table { }"
    Use.cs: "[Table] class Row { } class Room { Table Desk() => null; }"
  target: Marks.cs::TableAttribute
  direct: [Use.cs::Row]
  never: [Use.cs::Room.Desk]

- name: csharp/every-branch-of-a-condition
  why: Calls count in both branches, also when another condition splits a header.
  files:
    Clock.cs: "static class Clock { public static int Now() => 1; }"
    Use.cs: |
      class Use
      {
      #if FAST
          public int Split(long n)
      #else
          public int Split(int n)
      #endif
          { return Clock.Now(); }
          int Second()
          {
      #if FAST
              return 0;
      #else
              return Clock.Now();
      #endif
          }
          int None() => 0;
      }
  target: Clock.cs::Clock.Now
  direct: [Use.cs::Use.Split, Use.cs::Use.Second]
  never: [Use.cs::Use.None]

- name: csharp/extension-block-and-method-group
  why: A member of an extension block is called like any other, and a method group uses it.
  files:
    Cart.cs: |
      public class Cart { }
      public class Bag { public void Empty() { } }
      static class CartExtensions { extension(Cart cart) { public void Empty() { } } }
    Use.cs: |
      class Use
      {
          void Called(Cart cart) => cart.Empty();
          Action Passed(Cart cart) => cart.Empty;
          void Other(Bag bag) => bag.Empty();
      }
  target: Cart.cs::CartExtensions.Empty
  direct: [Use.cs::Use.Called, Use.cs::Use.Passed]
  never: [Use.cs::Use.Other]

- name: csharp/null-conditional-call
  why: A call made with the null-conditional operator is a call on the receiver's declared type.
  files:
    Parts.cs: |
      namespace App;

      public class Player
      {
          public void Stop() { }
      }

      public class Recorder
      {
          public void Stop() { }
      }
    Screen.cs: |
      namespace App;

      public class Screen
      {
          private Player? _player;
          private Recorder? _recorder;

          public void Leave() => _player?.Stop();

          public void Mute(object source) => (source as Player)?.Stop();

          public void Finish() => _recorder?.Stop();
      }
  target: Parts.cs::Player.Stop
  direct: [Screen.cs::Screen.Leave, Screen.cs::Screen.Mute]
  never: [Screen.cs::Screen.Finish]

- name: csharp/primary-constructor-parameter
  why: A primary constructor parameter types calls in every method of its class, with the type found through a global using.
  files:
    GlobalUsings.cs: |
      global using App.Data;
    Data/Stores.cs: |
      namespace App.Data;

      public class OrderStore
      {
          public void Save(int id) { }
      }

      public class DraftStore
      {
          public void Save(int id) { }
      }
    Web/Services.cs: |
      namespace App.Web;

      public class Orders(OrderStore store)
      {
          public void Save(int id) => store.Save(id);
      }

      public class Drafts(DraftStore store)
      {
          public void Save(int id) => store.Save(id);
      }
  target: Data/Stores.cs::OrderStore.Save
  direct: [Web/Services.cs::Orders.Save]
  never: [Web/Services.cs::Drafts.Save]

- name: csharp/property-use
  why: A property is used when it is read in an interpolated string, reached through another property or set in an object initializer.
  files:
    Models.cs: |
      namespace App;

      public class Customer
      {
          public string Name { get; set; } = "";
      }

      public class Order
      {
          public Customer Customer { get; set; } = new Customer();
          public string Name { get; set; } = "";
      }
    Labels.cs: |
      namespace App;

      public static class Labels
      {
          public static string Greeting(Order order) => $"Dear {order.Customer.Name}";

          public static Customer Guest() => new Customer { Name = "guest" };

          public static string Title(Order order) => order.Name;

          public static Order Sample() => new Order { Name = "sample" };
      }
  target: Models.cs::Customer.Name
  direct: [Labels.cs::Labels.Greeting, Labels.cs::Labels.Guest]
  never: [Labels.cs::Labels.Title, Labels.cs::Labels.Sample]

- name: csharp/target-typed-new-wherever-it-stands
  why: A `new` without a type links to the class too, and not only to its constructor.
  files:
    Retry.cs: |
      public class Retry
      {
          public Retry(int times) { }
      }
    Client.cs: |
      public class Client
      {
          private Retry? _plan;

          public void Use(Retry retry) { }

          public void Assigned() { _plan = new(2); }

          public void Passed() { Use(new(3)); }
      }
  target: Retry.cs::Retry
  direct: ['Client.cs::Client.Assigned', 'Client.cs::Client.Passed']
