- name: csharp/abstract-members-added
  why: A missing property or override is reported, and a default interface method is not required.
  base:
    Bases.cs: "interface INamed { } interface IQuiet { } abstract class Shape { }"
    Use.cs: |
      class Tag : INamed { }
      class Mute : IQuiet { }
      class Dot : Shape { }
      record Label(string Name) : INamed;
  head:
    Bases.cs: |
      interface INamed { string Name { get; } }
      interface IQuiet { void Hush() { } }
      abstract class Shape { public abstract int Area(); }
  changes: {Bases.cs::INamed.Name: added}
  broken:
    Use.cs:1: missing-method
    Use.cs:3: missing-method

- name: csharp/standard-interface-loses-its-method
  why: The standard library's small interfaces require their methods like any other.
  base:
    Pipe.cs: "class Pipe : IDisposable { public void Dispose() { } }"
  head:
    Pipe.cs: "class Pipe : IDisposable { }"
  changes: {Pipe.cs::Pipe.Dispose: removed}
  broken:
    Pipe.cs:1: missing-method

- name: csharp/standard-base-is-not-unknown
  why: A standard base supplies the members that it has, and no others.
  base:
    Tags.cs: "class Tags : List<string> { public void Tidy() { } public new void TrimExcess() { } }"
    Use.cs: |
      class Use
      {
          void One(Tags tags) => tags.Tidy();
          void Two(Tags tags) => tags.TrimExcess();
      }
  head:
    Tags.cs: "class Tags : List<string> { }"
  changes: {Tags.cs::Tags.Tidy: removed}
  broken:
    Use.cs:3: missing-member
  suspect:
    Use.cs:4: missing-member

- name: csharp/interface-method-added
  why: The class that lacks the new method is reported, and one that implements it explicitly is not.
  base:
    ISink.cs: |
      namespace Shop;

      public interface ISink
      {
          void Write(string line);
      }
    Terminal.cs: |
      namespace Shop;

      public class Terminal : ISink
      {
          public void Write(string line) { }
      }
    Disk.cs: |
      namespace Shop;

      public class Disk : ISink
      {
          public void Write(string line) { }
      }
  head:
    ISink.cs: |
      namespace Shop;

      public interface ISink
      {
          void Write(string line);
          void Close();
      }
    Disk.cs: |
      namespace Shop;

      public class Disk : ISink
      {
          public void Write(string line) { }
          void ISink.Close() { }
      }
  changes: {ISink.cs::ISink.Close: added}
  broken:
    Terminal.cs:3: missing-method

- name: csharp/interface-dispatch-with-generic-method
  why: An awaited generic call through an injected interface depends on the class that implements the interface.
  files:
    Contracts.cs: |
      using System.Threading.Tasks;

      namespace App;

      public interface ICache
      {
          Task<T?> GetAsync<T>(string key);
      }

      public interface IApi
      {
          Task<T?> GetAsync<T>(string path);
      }
    Infra/LocalCache.cs: |
      using System.Threading.Tasks;

      namespace App.Infra;

      public class LocalCache : ICache
      {
          public Task<T?> GetAsync<T>(string key) => Task.FromResult<T?>(default);
      }
    Web/Catalog.cs: |
      using System.Threading.Tasks;

      namespace App.Web;

      public class Catalog
      {
          private readonly ICache _cache;
          private readonly IApi _api;

          public Catalog(ICache cache, IApi api)
          {
              _cache = cache;
              _api = api;
          }

          public async Task<string?> Cached() => await _cache.GetAsync<string>("title");

          public async Task<string?> Fresh() => await _api.GetAsync<string>("/title");
      }
  target: Infra/LocalCache.cs::LocalCache.GetAsync
  direct: [Web/Catalog.cs::Catalog.Cached]
  never: [Web/Catalog.cs::Catalog.Fresh]
