"""Reading and scrolling the HTML replay in a browser."""

import re


def on_stage(page, name):
    return page.locator("#cast li", has_text=name).first


def scroll_to(page, words):
    page.get_by_text(re.compile(words)).first.evaluate(
        "p => scrollBy(0, p.getBoundingClientRect().top - innerHeight * 0.4)"
    )


def printed_pages(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf()))
