"""What the reports on scores, agreement and verdicts have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from assessor.report.table import Finding, Table
from assessor.report.text import to_text
from assessor.support.i18n import in_english


class Report(ABC):
    """Printing a report gives the text that the command line shows."""

    findings: Sequence[Finding] = ()
    """These sentences say what the figures come to. What needs attention is first."""

    @abstractmethod
    def tables(self) -> list[Table]: ...

    def as_json(self) -> dict[str, Any]:
        """Return what `--json` gives, which is the same in every language."""
        with in_english():
            return self._fields()

    def __repr__(self) -> str:
        return to_text([*self.findings, *self.tables()]).rstrip()

    @abstractmethod
    def _fields(self) -> dict[str, Any]: ...
