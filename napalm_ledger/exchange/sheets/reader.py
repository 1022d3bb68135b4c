"""Reading a sheet as far as it can be read, and gathering all that is open about it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from napalm_ledger.engine.names import folded, join_with_and, name_key
from napalm_ledger.engine.refusal import Refusal

from . import grid, workbooks
from .answers import Answers, Question
from .layouts.finding import find
from .layouts.layout import Layout
from .nights import Hint, Reading, SheetNight


@dataclass
class Sheet:
    tabs: list[str] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    nights: list[SheetNight] = field(default_factory=list)
    obstacles: list[Refusal] = field(default_factory=list)  # Questions, and faults in the sheet.
    hints: list[Hint] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        """As the sheet spells them, before any is renamed."""
        cells = (found.player for layout in self.layouts for found in layout.found)
        return list({name_key(cell.text): cell.text for cell in cells}.values())

    @property
    def totals(self) -> dict[tuple[str, str], int]:
        """By name and currency."""
        sums = Counter[tuple[str, str]]()
        for found in self.nights:
            sums.update({(name, found.night.currency): net for name, net in found.amounts.items()})
        return dict(sums.most_common())


def read(content: bytes, answers: Answers, usual_currency: str = "USD") -> Sheet:
    sheet = Sheet()
    try:
        _choose_tabs(sheet, content, answers)
        if not sheet.obstacles:
            _require_labels_to_be_there(sheet, answers)
    except Refusal as refusal:
        sheet.obstacles.append(refusal)
    by_id: dict[UUID, SheetNight] = {}  # Two tabs may hold the same night.
    for layout in sheet.layouts:
        if layout.for_fun:
            sheet.hints.append(Hint("Nights played for fun are skipped. A ledger file has those."))
        if layout.found:
            by_id |= {f.night.uuid: f for f in _nights(sheet, layout, answers, usual_currency)}
    sheet.nights = sorted(by_id.values(), key=lambda found: found.night.date)
    return sheet


def _choose_tabs(sheet: Sheet, content: bytes, answers: Answers) -> None:
    if workbooks.is_workbook(content):
        tabs = {name: grid.rows_of(texts) for name, texts in workbooks.read_tabs(content).items()}
    else:
        tabs = {"": grid.read_csv(content, answers.encoding)}
    sheet.tabs = list(tabs)
    wanted = set(map(folded, answers.sheet))
    if missing := wanted - set(map(folded, tabs)):
        raise Refusal(
            f"There is no tab “{min(missing)}”. The file has {join_with_and(filter(None, tabs))}."
        )
    tried = []
    for number, (name, rows) in enumerate(tabs.items()):
        if not wanted or folded(name) in wanted:
            prefix = f"{number}-"
            marks = {
                k.removeprefix(prefix): v for k, v in answers.marks.items() if k.startswith(prefix)
            }
            layout = Layout(name, rows, answers, marks)
            tried.append((layout, _fault_in(layout)))
    with_results = [
        (layout, fault) for layout, fault in tried if layout.found or isinstance(fault, Question)
    ]
    if not wanted:
        tried = with_results or sorted(tried, key=lambda pair: -len(pair[0].rows))[:1]
        if tried[1:]:
            holding = join_with_and(f"“{layout.tab}”" for layout, _ in tried)
            raise Question("sheet", f"The tabs {holding} hold results. Which should be read?")
    sheet.layouts = [layout for layout, _ in tried]
    sheet.obstacles += [fault for _, fault in tried if fault]


def _fault_in(layout: Layout) -> Refusal | None:
    try:
        find(layout)
    except Refusal as refusal:
        return refusal
    return (
        None if layout.found or layout.for_fun else Refusal("No results were found in the sheet.")
    )


def _require_labels_to_be_there(sheet: Sheet, answers: Answers) -> None:
    """A label with a slip in it would otherwise do nothing, silently."""
    rows = (row for layout in sheet.layouts for row in layout.rows)
    cells = (cell for row in rows for cell in row.cells.values())
    said = {folded(cell.text) for cell in cells} if answers.skip or answers.rename else set()
    for label in (*answers.skip, *answers.rename):
        if folded(label) not in said:
            raise Refusal(f"No cell of the sheet says “{label}”.")


def _nights(
    sheet: Sheet, layout: Layout, answers: Answers, usual_currency: str
) -> list[SheetNight]:
    reading = Reading(layout, answers, usual_currency)
    try:
        nights = reading.nights()
    except Refusal as refusal:
        if len(sheet.layouts) > 1:
            refusal.args = (f"In the tab “{layout.tab}”: {refusal}",)
        sheet.obstacles.append(refusal)
        if not isinstance(refusal, Question):
            return []
        meanwhile: dict[str, Any] = {refusal.topic: refusal.meanwhile}
        return _nights(sheet, layout, replace(answers, **meanwhile), usual_currency)
    sheet.hints += [] if sheet.obstacles else reading.hints  # They would rest on made-up answers.
    return nights
