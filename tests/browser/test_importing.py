from playwright.sync_api import expect

from tests.support.accessibility import violations
from tests.support.sheets import SHEETS


def choose(page, label, value):
    with page.expect_response("**/import/"):
        page.get_by_label(label, exact=True).select_option(value)
    expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)


def test_importing_a_sheet_whose_columns_the_host_must_name(page):
    page.goto("/data/import/")
    sheet = "Wann;Wer;Wieviel\n3.4.2026;Jörg;-2,50\n3.4.2026;Ana;2,50".encode("cp1252")
    page.set_input_files("#file", {"name": "alt.csv", "mimeType": "text/csv", "buffer": sheet})
    expect(page.locator("#preview")).to_contain_text("Which column is which")
    for column, role in zip("ABC", ["date", "player", "net"], strict=True):
        choose(page, f"Column {column}", role)
    choose(page, "Dates", "dmy")
    expect(page.locator("#preview")).to_contain_text("3 April 2026: Jörg −$2.50, Ana +$2.50")
    page.click("button:text-is('Import')")
    expect(page.locator(".nights")).to_contain_text("Ana +$2.50")


def test_a_row_is_skipped_and_a_name_mapped_and_the_import_taken_back(page, ledger):
    page.goto("/data/import/")
    page.set_input_files("#file", SHEETS / "as-found" / "splitwise.csv")
    expect(page.locator("#preview")).to_contain_text("3 nights to add")
    pizza = page.locator("tr", has_text="Pizza").locator("select").get_attribute("aria-label")
    choose(page, pizza, "skip")
    page.get_by_label("Ben", exact=True).fill("Benjamin")
    page.keyboard.press("Enter")
    expect(page.locator("#preview")).to_contain_text("Benjamin −$16.00")
    assert (list(violations(page)), ledger.nights()) == ([], [])
    page.click("button:text-is('Import')")
    expect(page.locator(".nights li")).to_have_count(2)
    page.goto("/data/")
    page.click("text=Take this import back")
    expect(page.locator(".notice.success")).to_be_visible()
    assert ledger.nights() == []


def test_choosing_the_same_file_again_reads_it_again(page, tmp_path):
    page.goto("/data/import/")
    for won in (5, 6):
        (tmp_path / "a.csv").write_text(f"Date,Ana,Ben\n2026-03-13,{won},-{won}")
        with page.expect_file_chooser() as chooser:
            page.click("#file")
        chooser.value.set_files(tmp_path / "a.csv")
        expect(page.locator("#preview")).to_contain_text(f"Ana +${won}.00")
