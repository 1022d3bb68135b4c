"""Taking in a file of either kind, for the command and for the page."""

from dataclasses import replace
from typing import IO

from napalm_ledger.books.actions import importing
from napalm_ledger.books.models import Import
from napalm_ledger.engine import limits
from napalm_ledger.engine.refusal import Refusal

from . import size_limits
from .ledger_file import reader as ledger_reader
from .sheets import importing as sheet_importing
from .sheets import reader as sheet_reader
from .sheets.answers import Answers


class ImportFile:
    """A file to import. What is learnt about a sheet stays here, also if it is then refused."""

    def __init__(self, name: str, file: IO[bytes]) -> None:
        self.content = read_within_limit(file)
        opening = self.content[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")  # In any encoding.
        self.is_sheet = not (opening.startswith(b"{") or name.lower().endswith(".json"))
        self.name = name
        self.sheet: sheet_reader.Sheet | None = None

    def add(self, answers: Answers, *, dry_run: bool) -> importing.ImportOutcome:
        source = Import(name=self.name.encode(errors="replace").decode())
        if not self.is_sheet:
            return importing.import_ledger(
                ledger_reader.read_ledger_file(self.content), dry_run=dry_run, source=source
            )
        answers = replace(answers, time_zone=answers.time_zone or sheet_importing.usual_zone())
        self.sheet = sheet_reader.read(self.content, answers, sheet_importing.usual_currency())
        return sheet_importing.add(
            self.sheet, dry_run=dry_run, replacing=answers.replace, source=source
        )


def read_within_limit(file: IO[bytes]) -> bytes:
    content = file.read(limits.FILE_BYTES + 1)
    too_large = f"The file is larger than the limit of {limits.FILE_BYTES >> 20} MB."
    size_limits.require(len(content) <= limits.FILE_BYTES, too_large)
    content += file.read()
    if not content.strip():
        raise Refusal("The file is empty.")
    return content
