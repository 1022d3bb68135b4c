from axe_playwright_python.sync_playwright import Axe

WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}


def violations(page):
    """In both themes, with everything that folds unfolded."""
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    page.evaluate(Axe().axe_script)
    for theme in ("light", "dark"):
        page.evaluate("(theme) => (document.documentElement.dataset.theme = theme)", theme)
        for found in page.evaluate("async (rules) => (await axe.run(rules)).violations", WCAG):
            yield page.url, theme, found["id"], found["nodes"][0]["html"][:120]
