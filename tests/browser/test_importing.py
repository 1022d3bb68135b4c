from playwright.sync_api import expect


def test_importing_a_sheet_whose_columns_the_host_must_name(page):
    page.goto("/data/import/")
    sheet = "Wann;Wer;Wieviel\n3.4.2026;Jörg;-2,50\n3.4.2026;Ana;2,50".encode("cp1252")
    page.set_input_files("#file", {"name": "alt.csv", "mimeType": "text/csv", "buffer": sheet})
    expect(page.locator("#preview")).to_contain_text("Which column is which")
    for heading, role in [
        ("Wann", "date"),
        ("Wer", "player"),
        ("Wieviel", "net"),
        ("Dates", "dmy"),
    ]:
        with page.expect_response("**/import/"):
            page.get_by_label(heading).select_option(role)
        expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
    expect(page.locator("#preview")).to_contain_text("3 April 2026: Jörg −$2.50, Ana +$2.50")
    page.click("button:text-is('Import')")
    expect(page.locator(".nights")).to_contain_text("Ana +$2.50")
