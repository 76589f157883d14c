- name: csharp/real-break-beside-generated-code
  why: The schema supplies Order, and not Invoice.
  base:
    App/App.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <Protobuf Include="../protos/shop.proto" />
        </ItemGroup>
      </Project>
    App/Wire.cs: |
      namespace Shop.V1;
      public class Order { }
      public class Invoice { }
    App/Keep.cs: |
      namespace Shop.V1;
      class Keep { }
    App/Use.cs: |
      using Shop.V1;
      class User
      {
          Order order;
          Invoice invoice;
      }
  head:
    App/Wire.cs: null
    protos/shop.proto: |
      syntax = "proto3";
      package shop.v1;
      message Order { }
  broken:
    App/Use.cs:5: missing-name

- name: csharp/standard-using-swapped
  why: Two standard namespaces each have a Timer.
  base:
    A.cs: |
      using System.Timers;
      class A { Timer timer; }
  head:
    A.cs: |
      using System.Threading;
      class A { Timer timer; }
  changes: any
  broken: {}

- name: csharp/alias-and-static-using-retargeted
  why: The names in use now mean other outside code.
  base:
    A.cs: |
      using Json = One.Json;
      class A { object F() => Json.Read(); }
    B.cs: |
      using static System.Math;
      class B { object F() => Round(1); }
  head:
    A.cs: |
      using Json = Two.Json;
      class A { object F() => Json.Read(); }
    B.cs: |
      using static System.MathF;
      class B { object F() => Round(1); }
  changes:
    A.cs::A.F: body
    B.cs: body
  broken: {}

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
