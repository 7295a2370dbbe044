"""Refusals of a table: all of its faults at once, or the readings to choose from."""

from collections.abc import Iterable
from pathlib import Path

from assessor.support.errors import InputError
from assessor.support.i18n import _, plural

MAX_LISTED = 20

Roles = tuple[str, ...]
"""The role of each column, or "-" for one that is left out."""


class ColumnsError(InputError):
    """A file cannot be read as it stands. `choices` holds the readings that would fit it."""

    def __init__(
        self, path: Path, reason: str, choices: list[Roles], is_other_kind: bool = False
    ) -> None:
        super().__init__(path, reason)
        self.choices, self.is_other_kind = choices, is_other_kind


class FaultsError(ColumnsError):
    """A file has one fault or more. `reason` and `line` are those of the first."""

    def __init__(self, faults: list[InputError], unlisted: int, choices: list[Roles]) -> None:
        super().__init__(faults[0].path, faults[0].reason, choices)
        self.line, self.faults, self.unlisted = faults[0].line, faults, unlisted

    def __str__(self) -> str:
        lines = [str(fault) for fault in self.faults]
        if count := self.unlisted:
            lines.append(plural("And {count} more fault.", "And {count} more faults.", count))
        return "\n".join(lines)


class Faults:
    """Gathers a file's faults, one for each line, so that a refusal can list them all."""

    def __init__(self, path: Path, counts_records: bool = False) -> None:
        self._path, self._counts_records = path, counts_records
        self._reasons: dict[int, str] = {}

    def add(self, line: int, reason: str) -> None:
        self._reasons.setdefault(int(line), reason)

    def add_all(self, lines: Iterable[int], reason: str) -> None:
        for line in lines:
            self.add(line, reason)

    def refuse_if_any(self, choices: Iterable[Roles] = ()) -> None:
        if self._reasons:
            listed = [self._error(line) for line in sorted(self._reasons)[:MAX_LISTED]]
            raise FaultsError(listed, len(self._reasons) - len(listed), list(choices))

    def _error(self, line: int) -> InputError:
        reason = self._reasons[line]
        if self._counts_records:
            reason = _("Record {number}: {reason}").format(number=line, reason=reason)
            return InputError(self._path, reason)
        return InputError(self._path, reason, line)
