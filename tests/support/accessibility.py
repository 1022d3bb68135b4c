from axe_playwright_python.sync_playwright import Axe

AXE = Axe().axe_script
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The dark theme changes only colours, and these are all of WCAG's rules that look at those.
RULES_BY_THEME = {"light": WCAG, "dark": ["color-contrast", "link-in-text-block"]}
FIND = "async (runOnly) => (await axe.run({ runOnly, resultTypes: ['violations'] })).violations"


def violations(page):
    """In both themes, with everything that folds unfolded."""
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    page.evaluate(AXE)
    for theme, rules in RULES_BY_THEME.items():
        page.evaluate("(theme) => (document.documentElement.dataset.theme = theme)", theme)
        for found in page.evaluate(FIND, rules):
            yield page.url, theme, found["id"], found["nodes"][0]["html"][:120]
