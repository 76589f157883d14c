"""What `dotnet test` collects.

`CartTests.cs` is run by its name, and any other file of a test project if nothing uses it.
"""

from gate.languages.runner import Runner


class CSharpRunner(Runner):
    test_files = r"(Tests?|Specs?|Facts|Fixture)\.cs$"


RUNNER = CSharpRunner()
