import pytest
from playwright.sync_api import expect

from napalm_ledger.engine import entries as e
from tests.support.chromium import mark, pair, press, record, seat
from tests.support.tables import DEAL, SPOILED, seated


@pytest.fixture
def dealt(page, ledger):
    page.goto(ledger.add_night(*seated(), DEAL) + "table/")
    return page


def rounds(ledger):
    return [entry for entry in ledger.nights()[0]["entries"] if entry["type"] == "round"]


def test_a_whole_game_by_taps_and_the_same_group_again(page, ledger):
    page.context.clear_cookies()
    pair(page, ledger.pairing_path)
    assert page.evaluate("isSecureContext") is False
    page.click("text=Start a night")
    for name in ("Ana", "Ben", "Cy", "Di"):
        page.get_by_label("Someone new").fill(name)
        page.keyboard.press("Enter")
    page.check("[name=dealer][value=Di]")
    page.get_by_label("Tokens to win").fill("2")
    page.get_by_label("A chip is worth").fill("0.25")
    expect(page.locator("#forecast")).to_contain_text("$10.00")
    page.click("#start")
    press(page)
    expect(page.locator("#table")).to_have_attribute("data-pot", "4")

    mark(page, "Ana Ben Cy")
    expect(page.locator("#record")).to_be_disabled()
    expect(page.locator("#record")).to_have_text("Tap “Won” on the winner")
    expect(page.locator("#prompt")).to_have_text("A showdown: who won?")
    mark(page, won="Ana Cy")
    expect(page.locator("#preview .pay")).to_have_text(["Ben pays Ana 4", "Ben pays Cy 4"])
    press(page)
    expect(page.locator("#outcome .pay")).to_have_text(["Ben pays Ana 4", "Ben pays Cy 4"])
    expect(page.locator("#announcer")).to_contain_text("Ben paid Ana 4, Ben paid Cy 4")

    mark(page, "Di")
    expect(page.locator("#outcome")).to_be_hidden()
    page.click("#challenge")
    record(page, "Ben", won="Di")
    press(page, "#undo")
    expect(page.locator("#news")).to_have_text("Undone: Di said yes; Ben challenged. Di won.")
    expect(seat(page, "Ben")).to_contain_text("Challenges")
    record(page, won="Di Ben")  # Di's crown comes off, and Ben's goes on.

    record(page, "Ana")
    expect(page.locator(".seat", has=seat(page, "Ana"))).to_contain_text("1 from the pot")
    page.reload()
    press(page)
    record(page)
    record(page, "Ana")
    expect(page.locator("#outcome")).to_contain_text("Ana takes the pot of 8")
    press(page, "#undo")
    expect(page.locator("#table")).to_have_attribute("data-pot", "8")
    press(page, "#redo")
    expect(page.locator("#record")).to_have_text("Next game: Ben to deal")
    page.click("#close")
    # Antes of 2 each; Ana +4 +8, Cy +4, Ben −8 +4, Di −4.
    expect(page.locator("td.main")).to_have_text(["+$2.50", "+$0.50", "−$1.50", "−$1.50"])

    page.goto("/")
    page.click("text=Start a night")
    page.click("#start")
    expect(page.locator("[data-seat] .name")).to_have_text(["Ana", "Ben", "Cy", "Di"])


@pytest.mark.parametrize("gap", [0, 250])
def test_a_double_tap_records_one_thing(dealt, ledger, gap):
    mark(dealt, "Ana")
    # Timed inside the page, so that a slow machine cannot stretch the gap.
    dealt.evaluate("gap => { record.click(); setTimeout(() => record.click(), gap) }", gap)
    expect(dealt.locator("#record")).to_have_text("Nobody in")
    expect(dealt.locator("#record")).to_be_enabled()
    assert rounds(ledger) == [{"type": "round", "yes": ["Ana"]}]


def test_tapping_a_seat_again_clears_it_and_cannot_crown_it(dealt, ledger):
    mark(dealt, "Ana Ben Ben")
    expect(dealt.locator("[data-won]:visible")).to_have_count(0)
    dealt.reload()
    record(dealt)
    assert rounds(ledger) == [{"type": "round", "yes": ["Ana"]}]


def test_a_label_never_describes_an_earlier_tap_and_saving_never_waits_for_one(dealt, ledger):
    held = []
    dealt.route("**/preview/**", lambda route: held.append(route))
    with dealt.expect_request("**/preview/**"):
        mark(dealt, "Ana")
    mark(dealt, "Ana Ben")
    with dealt.expect_response("**/preview/**"):
        held[0].continue_()
    expect(dealt.locator("#record")).to_have_text("Record this round")
    press(dealt)
    assert rounds(ledger) == [{"type": "round", "yes": ["Ben"]}]


def test_playing_by_keyboard(dealt, ledger):
    seat(dealt, "Ana").focus()
    for key in ["Space", "Tab", "Space", "Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Enter"]:
        dealt.keyboard.press(key)
    expect(dealt.locator("#outcome")).to_contain_text("Ana pays Ben 4")
    expect(dealt.locator("#record")).to_be_focused()


def test_the_tip_about_staying_awake_is_given_once(dealt):
    expect(dealt.locator("#trouble")).to_contain_text("keep this screen awake")
    dealt.reload()
    expect(dealt.locator("#record")).to_be_enabled()
    expect(dealt.locator("#trouble")).to_be_empty()


_FAULTS = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.offsetParent).map((each) => [each, each.getBoundingClientRect()]);
  const root = document.documentElement, faults = [];
  if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) faults.push("scrolls");
  for (const [each, box] of boxes("#table button, .onward a"))
    if (Math.min(box.width, box.height) < 56) faults.push(`small: ${each.textContent}`);
  for (const [each] of boxes(".name, #record"))
    if (each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight + 2)
      faults.push(`cut off: ${each.textContent}`);
  const parts = boxes(".seat, .pot, .progress, .say > *, .onward > *, .controls");
  for (const [one, a] of parts) for (const [other, b] of parts)
    if (one !== other && a.left < b.right && b.left < a.right
        && a.top + 1 < b.bottom && b.top + 1 < a.bottom)
      faults.push(`${one.className || one.id} covers ${other.className || other.id}`);
  for (const [word, a] of boxes(".says")) {
    const b = word.closest(".seat").querySelector(".won").getBoundingClientRect();
    if (b.width && a.right > b.left) faults.push(`Won covers ${word.textContent}`);
  }
  return faults;
}"""
LONG_NAMES = [f"Maximiliana Woodrow{letter}" for letter in "ABCDEFG"]


def test_seven_long_names_fit_every_tablet_either_way_up(page, ledger):
    stacks = [e.BuyIn(name, 100) for name in LONG_NAMES]
    opening = [*seated(LONG_NAMES, tokens_to_win=1, ante=100), *stacks, DEAL, SPOILED, DEAL]
    page.goto(ledger.add_night(*opening) + "table/")

    def check():
        for size in [(768, 1024), (820, 1180), (1024, 1366), (800, 1280)]:
            for width, height in (size, size[::-1]):
                page.set_viewport_size({"width": width, "height": height})
                page.evaluate(
                    "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
                )
                assert page.evaluate(_FAULTS) == [], (width, height)

    for name in LONG_NAMES:
        seat(page, name).click()
    for name in LONG_NAMES[:2]:
        page.click(f'[data-won="{name}"]')
    expect(page.locator("#preview")).to_be_visible()
    check()
    press(page)
    check()
    seat(page, LONG_NAMES[0]).click()
    expect(page.locator("#preview")).to_be_visible()
    expect(page.locator("#challenge")).to_be_visible()
    check()
    page.click("#challenge")
    seat(page, LONG_NAMES[1]).click()
    check()
    seat(page, LONG_NAMES[1]).click()
    press(page)
    check()
