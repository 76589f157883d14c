- name: csharp/packages-upgraded-centrally-and-removed
  why: A `using` opens the package's names. Text.Pad may bring Dapper along, and nothing can in Tool.
  base:
    Directory.Packages.props: '<Project><ItemGroup><PackageVersion Include="Text.Pad" Version="1.0.0" /></ItemGroup></Project>'
    App/App.csproj: |
      <Project><ItemGroup>
        <PackageReference Include="Text.Pad" />
        <PackageReference Include="Dapper" Version="2.0.0" />
        <PackageReference Include="Microsoft.Extensions.Logging" Version="8.0.0" />
      </ItemGroup></Project>
    App/Cell.cs: |
      using System;
      using Text.Pad;
      class Cell {
        string Left() => Padder.Left("a");
        void Show() { Console.WriteLine(Math.Abs(1)); }
      }
    App/Store.cs: |
      using Dapper;
      using Microsoft.Extensions.Logging;
      class Store { }
    Tool/Tool.csproj: |
      <Project Sdk="Microsoft.NET.Sdk"><ItemGroup>
        <PackageReference Include="Humanizer" Version="2.0.0" />
        <PackageReference Include="Microsoft.Extensions.Logging" Version="8.0.0" />
      </ItemGroup></Project>
    Tool/Run.cs: "using Humanizer;\nusing Microsoft.Extensions.Logging;\nclass Run { }\n"
    Checks/Checks.csproj: '<Project><ItemGroup><PackageReference Include="NUnit" Version="4.0.0" /></ItemGroup></Project>'
    Checks/All.cs: "using NUnit.Framework;\nclass All { }\n"
  head:
    Tool/Tool.csproj: '<Project Sdk="Microsoft.NET.Sdk" />'
    Checks/Checks.csproj: '<Project Sdk="NUnit.Sdk" />'
    Directory.Packages.props: '<Project><ItemGroup><PackageVersion Include="Text.Pad" Version="2.0.0" /></ItemGroup></Project>'
    App/App.csproj: '<Project><ItemGroup><PackageReference Include="Text.Pad" /></ItemGroup></Project>'
  reaches: {App/Cell.cs::Cell.Left: 1}
  never: [App/Cell.cs::Cell.Show]
  broken: {}
  suspect: {Tool/Run.cs:1: removed-dependency}
