"""What Jest, Vitest and their like collect.

`cart.spec.ts` is run, with the top-level code of all that it imports. `cart.d.ts` never is.
"""

from gate.languages.runner import Runner


class TypeScriptRunner(Runner):
    test_files = r"(^|[/._-])(test|spec|test-d|cy|e2e)\.[cm]?[jt]sx?$"
    never_run = r"\.d\.ts$"
    imports_run = True


RUNNER = TypeScriptRunner()
