- name: csharp/every-way-to-see-a-project
  why: References pass through other projects, and come from imports, links, globs and properties.
  base:
    Lib/Lib.csproj: |
      <Project Sdk="Microsoft.NET.Sdk" />
    Lib/Crane.cs: |
      namespace Dock;
      public static class Crane { public static int Lift() => 1; }
    Direct/Direct.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <ProjectReference Include="..\Lib\Lib.csproj" />
        </ItemGroup>
      </Project>
    Direct/Use.cs: |
      namespace Dock;
      class DirectUser { int Go() => Crane.Lift(); }
    Far/Far.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <ProjectReference Include="../direct/DIRECT.csproj" />
        </ItemGroup>
      </Project>
    Far/Use.cs: |
      namespace Dock;
      class FarUser { int Go() => Crane.Lift(); }
    Linked/Linked.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <Compile Include="../Lib/**/*.cs" />
        </ItemGroup>
      </Project>
    Linked/Use.cs: |
      namespace Dock;
      class LinkedUser { int Go() => Crane.Lift(); }
    Property/Property.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <ProjectReference Include="$(Root)Lib/Lib.csproj" />
        </ItemGroup>
      </Project>
    Property/Use.cs: |
      namespace Dock;
      class PropertyUser { int Go() => Crane.Lift(); }
    Unknown/Unknown.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <ProjectReference Include="@(Wanted)" />
        </ItemGroup>
      </Project>
    Unknown/Use.cs: |
      namespace Dock;
      class UnknownUser { int Go() => Crane.Lift(); }
    Built/Built.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <Reference Include="Lib"><HintPath>../Lib/bin/Lib.dll</HintPath></Reference>
        </ItemGroup>
      </Project>
    Built/Use.cs: |
      namespace Dock;
      class BuiltUser { int Go() => Crane.Lift(); }
    Imported/Imported.csproj: |
      <Project><Import Project="../build/common.props" /></Project>
    Imported/Use.cs: |
      namespace Dock;
      class ImportedUser { int Go() => Crane.Lift(); }
    build/common.props: |
      <Project>
        <ItemGroup>
          <ProjectReference Include="$(MSBuildThisFileDirectory)../Lib/Lib.csproj" />
        </ItemGroup>
      </Project>
    apps/Directory.Build.props: |
      <Project>
        <ItemGroup>
          <ProjectReference Include="../../Lib/Lib.csproj" />
        </ItemGroup>
      </Project>
    apps/Below/Below.csproj: |
      <Project Sdk="Microsoft.NET.Sdk" />
    apps/Below/Use.cs: |
      namespace Dock;
      class BelowUser { int Go() => Crane.Lift(); }
    apps/Chained/Chained.csproj: |
      <Project Sdk="Microsoft.NET.Sdk" />
    apps/Chained/Use.cs: |
      namespace Dock;
      class ChainedUser { int Go() => Crane.Lift(); }
    apps/Chained/Directory.Build.props: |
      <Project>
        <Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))" />
      </Project>
  head:
    Lib/Crane.cs: |
      namespace Dock;
      public static class Crane { }
  broken:
    Direct/Use.cs:2: missing-member
    Far/Use.cs:2: missing-member
    Linked/Use.cs:2: missing-member
    Property/Use.cs:2: missing-member
    Unknown/Use.cs:2: missing-member
    Built/Use.cs:2: missing-member
    Imported/Use.cs:2: missing-member
    apps/Below/Use.cs:2: missing-member
    apps/Chained/Use.cs:2: missing-member

- name: csharp/projects-that-do-not-see-the-source
  why: An analyser, a private reference, a hidden Directory.Build.props and a removed file give no sight of it.
  base:
    Lib/Lib.csproj: |
      <Project Sdk="Microsoft.NET.Sdk" />
    Lib/Crane.cs: |
      namespace Dock;
      public static class Crane { public static int Lift() => 1; }
    Tool/Tool.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <ProjectReference Include="../Lib/Lib.csproj" ReferenceOutputAssembly="false" />
          <PackageReference Include="Lib" />
        </ItemGroup>
      </Project>
    Tool/Use.cs: |
      namespace Dock;
      class ToolUser { int Go() => Crane.Lift(); }
    Keeper/Keeper.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <ProjectReference Include="../Lib/Lib.csproj"><PrivateAssets>all</PrivateAssets></ProjectReference>
        </ItemGroup>
      </Project>
    Keeper/Use.cs: |
      namespace Dock;
      class KeeperUser { int Go() => Crane.Lift(); }
    Behind/Behind.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <ProjectReference Include="../Keeper/Keeper.csproj" />
          <PackageReference Include="Lib" />
        </ItemGroup>
      </Project>
    Behind/Use.cs: |
      namespace Dock;
      class BehindUser { int Go() => Crane.Lift(); }
    Removed/Removed.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <ProjectReference Include="..\Lib\Lib.csproj" />
          <Compile Remove="Use.cs" />
        </ItemGroup>
      </Project>
    Removed/Use.cs: |
      namespace Dock;
      class RemovedUser { int Go() => Crane.Lift(); }
    apps/Directory.Build.props: |
      <Project>
        <ItemGroup>
          <ProjectReference Include="../../Lib/Lib.csproj" />
        </ItemGroup>
      </Project>
    apps/Own/Directory.Build.props: |
      <Project>
        <ItemGroup>
          <PackageReference Include="Lib" />
        </ItemGroup>
      </Project>
    apps/Own/Own.csproj: |
      <Project Sdk="Microsoft.NET.Sdk" />
    apps/Own/Use.cs: |
      namespace Dock;
      class OwnUser { int Go() => Crane.Lift(); }
  head:
    Lib/Crane.cs: |
      namespace Dock;
      public static class Crane { }
  broken:
    Keeper/Use.cs:2: missing-member

- name: csharp/linked-file-sees-the-project-that-links-it
  why: A file is compiled with the references of every project that includes it.
  base:
    Lib/Lib.csproj: |
      <Project Sdk="Microsoft.NET.Sdk" />
    Lib/Crane.cs: |
      namespace Dock;
      public static class Crane { public static int Lift() => 1; }
    Home/Home.csproj: |
      <Project Sdk="Microsoft.NET.Sdk" />
    Home/Use.cs: |
      namespace Dock;
      class HomeUser { int Go() => Crane.Lift(); }
    App/App.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <ProjectReference Include="..\Lib\Lib.csproj" />
          <Compile Include="../Home/Use.cs" />
        </ItemGroup>
      </Project>
  head:
    Lib/Crane.cs: |
      namespace Dock;
      public static class Crane { }
  broken:
    Home/Use.cs:2: missing-member

- name: csharp/project-reference-dropped
  why: Without the reference the type is out of reach, unless its package takes over.
  base:
    Lib/Lib.csproj: |
      <Project Sdk="Microsoft.NET.Sdk" />
    Lib/Crane.cs: |
      namespace Dock;
      public static class Crane { public static int Lift() => 1; }
    Bare/Bare.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <ProjectReference Include="..\Lib\Lib.csproj" />
        </ItemGroup>
      </Project>
    Bare/Use.cs: |
      namespace Dock;
      class BareUser { int Go() => Crane.Lift(); }
    Packaged/Packaged.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <ProjectReference Include="..\Lib\Lib.csproj" />
        </ItemGroup>
      </Project>
    Packaged/Use.cs: |
      namespace Dock;
      class PackagedUser { int Go() => Crane.Lift(); }
  head:
    Bare/Bare.csproj: |
      <Project Sdk="Microsoft.NET.Sdk" />
    Packaged/Packaged.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <PackageReference Include="Lib" Version="1.0.0" />
        </ItemGroup>
      </Project>
  broken:
    Bare/Use.cs:2: missing-name

- name: csharp/project-leaves-for-a-package
  why: The library now lives elsewhere, and is installed.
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
      using Dock;
      class User { int Go() => Crane.Lift(); }
  head:
    Lib/Lib.csproj: null
    Lib/Crane.cs: null
    App/App.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <PackageReference Include="Lib" Version="1.0.0" />
        </ItemGroup>
      </Project>
  broken: {}

- name: csharp/using-retargeted-in-the-project
  why: A Using item is a global using.
  base:
    A.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <Using Include="One.Json"><Alias>Json</Alias></Using>
        </ItemGroup>
      </Project>
  head:
    A.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <ItemGroup>
          <Using Include="Two.Json"><Alias>Json</Alias></Using>
        </ItemGroup>
      </Project>
  changes:
    A.csproj: body
  broken: {}

- name: csharp/package-reference-only
  why: The project uses the published package, and not the project beside it.
  base:
    App/App.csproj: |
      <Project Sdk="Microsoft.NET.Sdk"><ItemGroup><PackageReference Include="Lib" Version="1.0.0" /></ItemGroup></Project>
    App/Use.cs: |
      namespace Dock.App;
      public class U { public int Use() { return L.F(1); } }
    Lib/Lib.cs: |
      namespace Dock;
      public static class L {
        public static int F(int a) { return a; }
        public static int Keep() { return 0; }
      }
    Lib/Lib.csproj: |
      <Project Sdk="Microsoft.NET.Sdk"></Project>
  head:
    Lib/Lib.cs: |
      namespace Dock;
      public static class L {
        public static int Keep() { return 0; }
      }
  broken: {}

- name: csharp/partial-classes-in-two-projects
  why: The parts of a class join within a project, and a global using stays in its own.
  files:
    A/A.csproj: <Project Sdk="Microsoft.NET.Sdk" />
    A/One.cs: "partial class Program { static void Setup() { } }"
    A/Two.cs: "partial class Program { void Run() => Setup(); }"
    B/B.csproj: <Project Sdk="Microsoft.NET.Sdk" />
    B/One.cs: "partial class Program { static void Setup() { } }"
    B/Two.cs: "partial class Program { void Run() => Setup(); }"
  target: A/One.cs::Program.Setup
  direct: [A/Two.cs::Program.Run]
  never: [B/Two.cs::Program.Run]
