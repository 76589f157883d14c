- name: csharp/member-gone-under-a-condition-and-markup
  why: Only a debug build compiles the call, and the page is not analysed.
  base:
    Web.csproj: |
      <Project Sdk="Microsoft.NET.Sdk.Web" />
    Basket.cs: |
      public class Basket
      {
          public int Count => 1;
          public string DumpLines() => "";
      }
    Log.cs: |
      class Log
      {
          void Write(Basket basket)
          {
      #if DEBUG
              basket.DumpLines();
      #endif
          }
      }
    Summary.razor: |
      <p>@Current.DumpLines()</p>
      @* @Current.DumpLines() *@
  head:
    Basket.cs: |
      public class Basket
      {
          public int Count => 1;
      }
  suspect:
    Log.cs:6: missing-member
    Summary.razor:1: leftover-name
  broken: {}

- name: csharp/extension-of-an-outside-type-gone
  why: The library may have such a method, but the call meant ours.
  base:
    Setup.cs: |
      using Hosting;

      static class Setup
      {
          public static void AddShipping(this Builder builder) { }
      }
    Start.cs: |
      using Hosting;

      class Start
      {
          void Run(Builder builder) => builder.AddShipping();
      }
  head:
    Setup.cs: |
      using Hosting;

      static class Setup
      {
          public static void AddPostage(this Builder builder) { }
      }
  suspect:
    Start.cs:5: missing-member
  broken: {}

- name: csharp/missing-module-in-a-file-that-is-left-out
  why: The project does not compile the file.
  base:
    App.csproj: |
      <Project Sdk="Microsoft.NET.Sdk"><ItemGroup><Compile Remove="Old/**" /></ItemGroup></Project>
    Tax.cs: |
      namespace Shop.Tax { public class Vat {} }
    Cart.cs: |
      namespace Shop { public class Cart {} }
    Old/U.cs: |
      using Shop.Tax;
      class U { Vat v; }
  head:
    Tax.cs: null
  broken: {}
  suspect: {}

- name: csharp/extension-replaced-by-the-method-that-it-wrapped
  why: The change rewrote the first call for the library's own `MapGroup`, and forgot the second.
  base:
    Groups.cs: |
      using Microsoft.AspNetCore.Builder;
      static class Groups {
          public static object MapGroup(this WebApplication app, Area area) => null;
      }
    Area.cs: "class Area { public string Prefix; }\n"
    Setup.cs: |
      using Microsoft.AspNetCore.Builder;
      class Setup {
          void Shop(WebApplication app, Area area) { app.MapGroup(area); }
          void Desk(WebApplication app, Area area) { app.MapGroup(area); }
      }
  head:
    Groups.cs: null
    Setup.cs: |
      using Microsoft.AspNetCore.Builder;
      class Setup {
          void Shop(WebApplication app, Area area) { app.MapGroup(area.Prefix); }
          void Desk(WebApplication app, Area area) { app.MapGroup(area); }
      }
  broken: {}
  suspect: {Setup.cs:4: missing-member}
