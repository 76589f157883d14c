- name: csharp/syntax-error-hides-only-its-own-file
  why: A file that cannot be read may hold the namespace and class that it spells, and no other.
  base:
    Money.cs: "class Money { }"
    Torn.cs: "namespace Lib { class Torn { public void Go() { } } }"
    Use.cs: |
      using Lib;
      class Use
      {
          Money _money;
          void Run(Torn torn) => torn.Go();
      }
  head:
    Money.cs: null
    Torn.cs: "namespace Lib { class Torn ( { public void Go( {"
  changes: {Money.cs::Money: removed}
  broken:
    Use.cs:4: missing-name

- name: csharp/unreadable-project-hides-nothing
  why: A project that is not valid XML is a gap, and may reference anything.
  base:
    Lib/Lib.csproj: |
      <Project Sdk="Microsoft.NET.Sdk" />
    Lib/Crane.cs: |
      namespace Dock;
      public static class Crane { public static int Lift() => 1; }
    App/App.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <ProjectReference Include="..\Lib\Lib.csproj" />
        </ItemGroup>
      </Project>
    App/Use.cs: |
      namespace Dock;
      class AppUser { int Go() => Crane.Lift(); }
  head:
    Lib/Crane.cs: |
      namespace Dock;
      public static class Crane { }
    App/App.csproj: |
      <Project>
        <ItemGroup>
      </Project>
  broken:
    App/Use.cs:2: missing-member
  gaps:
  - App/App.csproj
