- name: csharp/packages-upgraded-centrally-and-removed
  why: A `using` opens the package's names. The shared framework still has Microsoft.Extensions.Logging.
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
  head:
    Directory.Packages.props: '<Project><ItemGroup><PackageVersion Include="Text.Pad" Version="2.0.0" /></ItemGroup></Project>'
    App/App.csproj: '<Project><ItemGroup><PackageReference Include="Text.Pad" /></ItemGroup></Project>'
  reaches: {App/Cell.cs::Cell.Left: 1}
  never: [App/Cell.cs::Cell.Show]
  broken: {}
  suspect: {App/Store.cs:1: removed-dependency}
