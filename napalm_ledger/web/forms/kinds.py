"""Which form adds, and which corrects, each kind of entry."""

from napalm_ledger.engine import entries as e

from . import chips, games, seating
from .entry import EntryForm
from .hand import HandForm, RoundForm

TO_ADD: dict[str, type[EntryForm]] = {
    "round": RoundForm,
    "hand": HandForm,
    "join": seating.JoinForm,
    "leave": seating.LeaveForm,
    "move": seating.MoveForm,
    "buy-in": chips.BuyInForm,
    "transfer": chips.TransferForm,
    "shared-cost": chips.SharedCostForm,
    "start-game": games.StartGameForm,
    "change-rules": games.ChangeRulesForm,
    "deal": games.DealForm,
    "end-hand": games.EndHandForm,
    "end-game": games.EndGameForm,
}
MISSABLE = [(kind, form.title) for kind, form in TO_ADD.items() if form is not games.DealForm]
TO_CORRECT: dict[type, type[EntryForm] | None] = {
    e.Deal: games.DealForm,
    e.Round: RoundForm,
    e.EndHand: games.EndHandForm,
    e.Join: seating.JoinForm,
    e.Leave: seating.LeaveForm,
    e.Move: seating.MoveForm,
    e.BuyIn: chips.BuyInForm,
    e.Transfer: chips.TransferForm,
    e.SharedCost: chips.SharedCostForm,
    e.Results: chips.ResultsForm,
    e.StartGame: games.StartGameForm,
    e.ChangeRules: games.ChangeRulesForm,
    e.EndGame: games.EndGameForm,
    e.Close: None,  # Reopening the night takes it back.
}
