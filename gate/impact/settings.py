"""What a policy tells the analysis.

settings = settings_for(policy, repo, snapshot)
settings.is_test("tests/test_tax.py")      # True
"""

from __future__ import annotations

from collections.abc import Callable, Collection

from msgspec import Struct


class Settings(Struct, frozen=True, kw_only=True):
    max_depth: int
    min_confidence: float
    declared_test: Callable[[str], bool | None]
    """Whether the policy calls a path a test. None if it does not say."""
    has_test_path: Callable[[str], bool]
    """Whether a path holds tests, by the policy or else by its language's conventions."""
    production: Collection[str] = frozenset()
    """Files that production code depends on, though their names say otherwise. `with_production` fills it in."""
    is_excluded: Callable[[str], bool]
    """Whether a path is left out of reports: excluded, vendored or generated."""
    is_excluded_by_name: Callable[[str], bool]
    """Whether only the preset's list excludes a path, which is a guess: `vendor/` may be the part about vendors."""
    declared_module: Callable[[str], str | None]
    """The module that the policy puts a path in."""
    gateways: dict[str, str]
    """What a request's URL starts with, and what stands for that in the routes."""
    entry_points: tuple[str, ...]
    """Declared entry points, as `path glob::name glob`."""
    is_entry_point: Callable[[str], bool]
    """Whether a symbol id matches one of `entry_points`."""
    digest: str
    """Equal for settings whose `has_test_path`, `is_excluded` and `declared_module` agree. Keys cached modules."""
    watches_dependencies: bool = False
    watches_cycles: bool = False
    """Whether a rule asks what dependencies, or what cycles, a change adds."""

    def is_test(self, path: str) -> bool:
        return self.has_test_path(path) and path not in self.production
