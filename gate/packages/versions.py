"""Says whether a step from one version or range to another is compatible.

is_compatible("^1.2.0", "^1.9.0")       # True
is_compatible("0.4.1", "0.5.0")         # False: before 1.0, the second number is the breaking one
"""

from __future__ import annotations

from packaging.version import InvalidVersion, Version

from gate.regex import lazy

_VERSION = lazy(r"(?<![\w.])v?(\d{1,15}(?:\.\d{1,15})*)((?:[-.]?[A-Za-z][\w.-]*|-\d[\w.-]*)?)")
_UPPER_BOUND = lazy(r"<(=?)\s*v?(\d{1,15}(?:\.\d{1,15})*)[\w.*-]*|,\s*(\d{1,15}(?:\.\d{1,15})*)\)")
"""`<3`, `<=2.9`, or the `,3.0)` of an interval."""
_EXCLUDED = lazy(r"!=\s*[\w.*]+")
_ELSEWHERE = lazy(r"[:/#$]")
"""A URL, a commit or a variable that is set outside the repository."""
_PRERELEASE = lazy(r"(?i)[-.]?(?:alpha|beta|rc|cr|m\d|pre|snapshot|next|canary|dev|nightly|experimental|\d)")
_ANY_LATER = 1 << 60


def lowest(spec: str) -> Version | None:
    """The least version that a range admits; of `^1 || ^2`, that of its last part. None if it names none."""
    if _ELSEWHERE.search(spec):
        return None
    found = _VERSION.search(_EXCLUDED.sub("", _UPPER_BOUND.sub("", spec.rpartition("||")[2])))
    if found is None:
        return None
    try:
        return Version(found[1] + found[2])
    except InvalidVersion:
        # `33.0.0-jre` and `6.1.0.Final` are releases, and `2.0.0-canary.3` is not.
        return Version(found[1] + (".dev0" if _PRERELEASE.match(found[2]) else ""))


def is_compatible(old: str, new: str, patch_breaks_below: tuple[int, int] = (0, 1)) -> bool:
    """Semantic versioning's rule, for the ends of a range too. Under `patch_breaks_below`, any step may break."""
    if _ELSEWHERE.search(old + new):
        return old == new
    before, after = lowest(old), lowest(new)
    ceilings = [_highest(old) or before, _highest(new)]
    if ceilings[0] and ceilings[1] and _series(ceilings[1]) > _series(ceilings[0]):
        return False
    if before is not None and before == after and before.is_devrelease:
        return old.lstrip("^~=") == new.lstrip("^~=")  # Two builds of one version, as Go's pseudo-versions are.
    if before is None or after is None or before == after:
        # Pinning a package that had no version, or dropping the pin, shows no other version.
        return True
    if _series(before) != _series(after) or (before.major, before.minor) < patch_breaks_below:
        return False
    if after.is_prerelease or (before.is_prerelease and before.release != after.release):
        return False
    return after.minor >= before.minor  # What a later minor version added may be in use.


def _series(version: Version) -> tuple[int, int]:
    """Equal for versions that promise to work alike."""
    return (version.major, 0) if version.major else (0, version.minor)


def _highest(spec: str) -> Version | None:
    """A version just inside a range's upper bound: 2.x for `<3`."""
    found = _UPPER_BOUND.search(spec.rpartition("||")[2])
    if found is None:
        return None
    numbers = [int(part) for part in (found[2] or found[3]).split(".")]
    while not found[1] and numbers and not numbers[-1]:
        numbers.pop()
    if numbers and not found[1]:
        numbers[-1:] = [numbers[-1] - 1, _ANY_LATER]
    return Version(".".join(map(str, numbers))) if numbers else None


def closest(spec: str, installed: list[str]) -> str:
    """Of the versions of one package in a lock file, the one that was taken for `spec`."""
    floor = lowest(spec)

    def rank(text: str) -> tuple[bool, Version, str]:
        version = lowest(text) or Version("0")
        is_exact = version == floor and spec[:1].isdigit()
        return floor is not None and _series(version) == _series(floor), Version("1!0") if is_exact else version, text

    return installed[0] if len(installed) == 1 else max(installed, key=rank)
