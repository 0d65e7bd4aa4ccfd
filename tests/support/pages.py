"""The live table in a browser: the sizes of its pages, and how to tap them."""

import re

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 768}


def tap(page, *names):
    """Buttons and tabs by name, in the dialog if one is open."""
    for name in names:
        within = page.locator("dialog[open], body:not(:has(dialog[open]))")
        controls = within.locator("button, a, summary").filter(visible=True)
        ready(controls.filter(has_text=re.compile(rf"^\s*{re.escape(name)}\s*$")).first).click()


def ready(control):
    """A control takes no tap for a moment after its last."""
    return control.and_(control.page.locator(":not([aria-busy], [aria-busy] *)"))
