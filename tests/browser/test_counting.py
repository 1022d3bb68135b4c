"""The count page, by touch."""

from playwright.sync_api import expect

from napalm_ledger.engine import entries as e
from tests.support.accessibility import violations
from tests.support.counts import buy_ins, key_in, stack_field
from tests.support.tables import DEAL, seated


def test_the_keypad_adds_piles_and_one_tap_confirms_a_stack(page, ledger):
    night = ledger.add_night(*seated(), *buy_ins(100, paid_to="Di"), e.SkipAhead(2), DEAL)
    page.goto(f"{night}close/")
    found = [*violations(page)]
    page.tap("[name=winners][value=Cy]")  # The pot is 12, so Cy has 109 and the others 97.

    key_in(page, "100+6⌫5")  # The same key twice, quickly, is two digits.
    expect(stack_field(page, "Ana")).to_have_value("100 + 5")
    page.tap("#next-player")
    key_in(page, "89")
    page.get_by_label("Cy has 109").tap()
    expect(page.get_by_label("Cy has 109")).to_have_attribute("aria-pressed", "true")
    key_in(page, "96")
    expect(page.get_by_label("Di, who is 1 short")).to_be_checked()
    expect(page.locator(".difference")).to_contain_text(["+8", "−8", "", "−1"])
    expect(page.locator("#outcome")).to_contain_text("probably a missed showdown")
    found += violations(page)

    page.reload()
    expect(stack_field(page, "Ana")).to_have_value("100 + 5")
    stack_field(page, "Di").tap()
    key_in(page, "95")  # It replaces what was there.
    expect(page.get_by_label("Di, who is 2 short")).to_be_checked()
    page.tap("#save")
    page.wait_for_url("**/settle/")
    count = ledger.nights()[0]["entries"][-2]
    assert count["stacks"] == {"Ana": 105, "Ben": 89, "Cy": 109, "Di": 95}
    assert count["difference_to"] == ["Di"]
    assert found == []
