- name: csharp/namespace-renamed
  why: The stale using is reported, and the names behind it are not.
  base:
    Money.cs: "namespace App.Util; public class Money { }"
    Use.cs: |
      using App.Util;
      namespace App;
      class Use { Money _money; }
  head:
    Money.cs: "namespace App.Values; public class Money { }"
  changes: {Money.cs: body}
  broken:
    Use.cs:1: missing-module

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

- name: csharp/unused-using-dropped
  why: Dropping a using cannot change what a name means and still compile.
  base:
    A.cs: |
      using Newtonsoft.Json;
      using Polly;
      class A { [JsonIgnore] public int N { get; set; } }
  head:
    A.cs: |
      using Newtonsoft.Json;
      class A { [JsonIgnore] public int N { get; set; } }
  changes: {}
  broken: {}

- name: csharp/static-using-alias-and-project-using
  why: A method is reached through a static using, an alias, a full name and a using in the project file.
  files:
    Lib/Lib.csproj: <Project Sdk="Microsoft.NET.Sdk" />
    Lib/Checks.cs: "namespace Lib.Text; public static class Checks { public static void Check() { } }"
    App/App.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup><ProjectReference Include="..\Lib\Lib.csproj" /><Using Include="Lib.Text" /></ItemGroup>
      </Project>
    App/Use.cs: |
      using static Lib.Text.Checks;
      using C = Lib.Text.Checks;
      class Use
      {
          void Bare() => Check();
          void Aliased() => C.Check();
          void Full() => global::Lib.Text.Checks.Check();
          void Imported() => Checks.Check();
          void Local() { Check(); void Check() { } }
      }
  target: Lib/Checks.cs::Checks.Check
  direct: [App/Use.cs::Use.Bare, App/Use.cs::Use.Aliased, App/Use.cs::Use.Full, App/Use.cs::Use.Imported]
  never: [App/Use.cs::Use.Local]

- name: csharp/extension-method-by-namespace
  why: An extension method called from another file is chosen by the namespaces that file can see.
  files:
    Text/TextExtensions.cs: |
      namespace App.Text;

      public static class TextExtensions
      {
          public static string Shorten(this string value, int length) => value.Substring(0, length);
      }
    Links/LinkExtensions.cs: |
      namespace App.Links;

      public static class LinkExtensions
      {
          public static string Shorten(this string value, int length) => "/s/" + length;
      }
    Web/Preview.cs: |
      using App.Text;

      namespace App.Web;

      public class Preview
      {
          public string Teaser(string body) => body.Shorten(80);
      }
    Web/Share.cs: |
      using App.Links;

      namespace App.Web;

      public class Share
      {
          public string Link(string url) => url.Shorten(6);
      }
  target: Text/TextExtensions.cs::TextExtensions.Shorten
  direct: [Web/Preview.cs::Preview.Teaser]
  never: [Web/Share.cs::Share.Link]

- name: csharp/using-retargeted
  why: The attribute now belongs to another serializer, and Newtonsoft writes the password out.
  base:
    User.cs: |
      using Newtonsoft.Json;

      class User
      {
          [JsonIgnore]
          public string Password { get; set; }
      }
  head:
    User.cs: |
      using System.Text.Json.Serialization;

      class User
      {
          [JsonIgnore]
          public string Password { get; set; }
      }
  changes: any
  broken: {}
