import pytest

from napalm_ledger.engine import entries as e
from tests.support.books import reloaded, start
from tests.support.pages import preview, stamped, submit, text_of, url
from tests.support.tables import CLOSE, DEAL, NOBODY, REFUND, SPOILED, seated, yes

RULES = {"ante": 1, "tokens_to_win": 5, "last_yes_token": "on"}
SHOWDOWN = yes("Ben Ana", won="Ana")
AS_PLAYED = {"dealer": "Di", "yes1": ["Ana", "Ben"], "winners1": "Ana"}


def played(night):
    return reloaded(night).entries[len(seated()) :]


@pytest.mark.parametrize(
    ("kind", "fields", "entry"),
    [
        ("join", {"new_name": " Ed ", "after": "Ana"}, e.Join("Ed", "Ana")),
        ("leave", {"player": "Ana"}, e.Leave("Ana")),
        ("move", {"player": "Ana", "after": "Cy"}, e.Move("Ana", "Cy")),
        ("buy-in", {"player": "Ana", "chips": 9, "seller": "Cy"}, e.BuyIn("Ana", 9, None, "Cy")),
        ("transfer", {"payer": "Ana", "payee": "Cy", "chips": 2}, e.Transfer("Ana", "Cy", 2)),
        ("change-rules", RULES | {"cap": 8}, e.ChangeRules({"cap": 8})),
        ("deal", {"dealer": "Ben"}, e.Deal("Ben")),
        ("end-game", {"pot": "refund"}, REFUND),
    ],
)
def test_each_form_adds_its_entry_once(host, kind, fields, entry):
    night = start(*seated())
    fields = stamped(night, **fields)
    for _ in range(2):
        assert host.post(url(night, f"add/{kind}/"), fields).url == url(night, "table/")
    assert played(night) == [entry]


def test_a_refusal_goes_beside_its_field_and_keeps_what_was_typed(host):
    night = start(*seated())
    response = submit(host, night, "add/transfer/", payer="Cy", payee="Cy", chips=2, note="Kept")
    assert response.context["form"].errors == {"payee": ["A transfer needs two different players."]}
    assert 'value="Kept"' in response.text


def test_a_stale_form_keeps_what_was_typed_and_can_be_sent_again(host):
    night = start(*seated(), DEAL)
    response = submit(host, night, "add/join/", new_name="Ed", version=1)
    assert "the night had changed" in response.text
    assert 'value="Ed"' in response.text
    assert 'name="version" value="2"' in response.text


def test_ending_a_game_previews_each_outcome(host):
    said = text_of(host.get(url(start(*seated(), DEAL, yes("Ana")), "add/end-game/")))
    assert "Give it to the leader Ana gets 4." in said
    assert "Ana gets 1, Ben gets 1, Cy gets 1 and Di gets 1." in said


def test_a_correction_shows_who_gains_and_loses_first_and_keeps_the_old_line(host):
    night = start(*seated(), DEAL, SHOWDOWN)
    mended = AS_PLAYED | {"winners1": "Ben"}
    assert "Ana −8 −5 Ben +8 +3" in preview(host, night, "log/7/", **mended)
    assert played(night) == [DEAL, SHOWDOWN]
    said = text_of(submit(host, night, "log/7/", **mended))
    assert "Ana won. (corrected " in said
    assert played(night) == [DEAL, yes("Ana Ben", won="Ben")]


def test_saving_a_hand_as_it_was_changes_nothing(host):
    night = start(*seated(), DEAL, SHOWDOWN)
    assert "what the log says already" in submit(host, night, "log/6/", **AS_PLAYED).text


def test_a_refused_round_names_its_stage(host):
    night = start(*seated(), DEAL, SHOWDOWN)
    response = submit(host, night, "log/6/", **AS_PLAYED, yes2=["Cy", "Di"])
    assert response.context["form"].errors == {"yes2": ["Stage 2: A showdown needs a winner."]}


def test_a_forgotten_nobody_in_moves_the_later_rounds_along(host):
    night = start(*seated(), DEAL, SHOWDOWN, e.Leave("Cy"))
    moved = submit(host, night, "log/6/", **AS_PLAYED, nobody_in=1).context["form"].data
    host.post(url(night, "log/6/"), dict(moved.lists()) | {"nobody_in": ""})
    assert played(night) == [DEAL, NOBODY, SHOWDOWN, e.Leave("Cy")]


def test_a_missed_hand_goes_in_before_another_and_reprices_it(host):
    night = start(*seated(), DEAL, SHOWDOWN)
    submit(host, night, "add/hand/?before=6", dealer="Di", played1="on", ended_early="on")
    assert played(night) == [DEAL, NOBODY, SPOILED, DEAL, SHOWDOWN]
    assert reloaded(night).table.nets["Ana"] == 6


def test_removing_a_hand_keeps_what_else_happened_during_it(host):
    night = start(*seated(), DEAL, e.Join("Ed"), SHOWDOWN)
    submit(host, night, "log/6/remove/")
    assert played(night) == [e.Join("Ed")]


def test_a_misfit_changes_nothing_until_the_host_undoes_back_to_it(host):
    night = start(*seated(tokens_to_win=2), DEAL, NOBODY, yes("Ana"), yes("Cy"), DEAL)
    sooner = {"dealer": "Di", "yes1": "Ana", "yes2": "Ana", "yes3": "Cy"}
    said = text_of(submit(host, night, "log/7/", **sooner))
    assert "would be refused is “Cy said yes alone.”" in said
    assert "Record a transfer instead" in said
    assert len(played(night)) == 5
    submit(host, night, "log/7/", **sooner, undo_back="")
    assert played(night) == [DEAL, yes("Ana"), yes("Ana")]


def test_something_missed_goes_in_before_the_closing(host):
    night = start(*seated(), REFUND, CLOSE)
    submit(host, night, "add/transfer/", payer="Ana", payee="Cy", chips=2)
    assert played(night) == [REFUND, e.Transfer("Ana", "Cy", 2), CLOSE]


def test_imported_results_can_be_corrected(host):
    night = start(e.Results({"Ana": 100, "Ben": -100}), CLOSE, chip_value=0)
    assert "sum to zero" in submit(host, night, "log/1/", **{"won-0": "2", "won-1": "-1"}).text
    submit(host, night, "log/1/", **{"won-0": "2", "won-1": "-2"})
    assert reloaded(night).table.results == {"Ana": 200, "Ben": -200}


def test_an_arrival_can_buy_in_as_the_others_did(host):
    night = start(*seated(), e.BuyIn("Ben", 40, paid_to="Ana"))
    submit(host, night, "add/join/", new_name="Ed", buys_in="on")
    assert played(night)[1:] == [e.Join("Ed"), e.BuyIn("Ed", 40, paid_to="Ana")]


def test_undoing_back_keeps_the_chips_and_cash_that_changed_hands_since(host):
    rebuy = [e.Join("Ed"), e.BuyIn("Ed", 20, paid_to="Ana")]
    night = start(*seated(tokens_to_win=1), DEAL, NOBODY, NOBODY, *rebuy, NOBODY, DEAL)
    submit(host, night, "log/7/", dealer="Di", yes1="Cy", played2="on", played3="on", undo_back="")
    assert played(night) == [DEAL, yes("Cy"), *rebuy]


def test_someone_who_left_during_a_hand_still_leaves_after_the_same_round(host):
    night = start(*seated(), DEAL, yes("Cy"), e.Leave("Cy"), yes("Ben"))
    submit(host, night, "log/6/", dealer="Di", played1="on", yes2="Cy", yes3="Ben")
    assert played(night) == [DEAL, NOBODY, yes("Cy"), e.Leave("Cy"), yes("Ben")]
