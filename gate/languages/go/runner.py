"""What `go test` collects, and what it runs unasked.

`func init()` in `cart/tax.go` runs before every test of `cart/`, but not those of `cart/sub/`.
"""

from gate.languages.runner import NEVER, Runner


class GoRunner(Runner):
    test_files = r"_test\.go$"
    test_functions = NEVER
    folder_wide = ""  # Every file: a package is initialised as a whole.
    nested_folders = False
    hooks = r"func (init|TestMain)\("
    hooks_outside_tests = ("init",)
    imports_run = True


RUNNER = GoRunner()
