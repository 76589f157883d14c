"""The errors that reach the user, each with its exit status."""


class GateError(Exception):
    """A failure whose message names the cause and, where there is one, the fix."""

    exit_code = 3


class UsageError(GateError):
    """The command line or the policy file is wrong."""

    exit_code = 2


class AmbiguousName(UsageError):
    """A name fits several things. `candidates` has, for each, a name that fits it alone and a note on what it is."""

    _LISTED = 20

    def __init__(self, text: str, candidates: list[tuple[str, str]]) -> None:
        lines = [f"  {name}  ({note})" if note else f"  {name}" for name, note in candidates[: self._LISTED]]
        more = [f"  and {len(candidates) - self._LISTED} more"] * (len(candidates) > self._LISTED)
        super().__init__("\n".join([f"'{text}' is ambiguous. Name one of these:", *lines, *more]))
        self.text, self.candidates = text, candidates


class AnalysisError(GateError):
    """The repository could not be analysed."""

    exit_code = 3
