"""Parts of index.html, for the tests that drive it."""


def cell(page, op, backend):
    return page.locator(f".matrix a[aria-label^='{op} on {backend};']")


def ops(page):
    return page.locator(".matrix .op th")


def facts(holder):
    """The names and texts of its description lists."""
    holder.locator("dd").first.wait_for()
    return dict(zip(holder.locator("dt").all_inner_texts(), holder.locator("dd").all_inner_texts()))


def settled(page):
    page.wait_for_selector("main[aria-busy=false]")
    return page


def move(page, view):
    """As when the reader edits the address."""
    page.evaluate("view => { location.hash = view }", view)
    return settled(page)


def tick(page, field, value):
    page.locator(f".menu[data-field={field}] summary").click()
    page.locator(f"[name={field}][value={value}]").click()
    page.keyboard.press("Escape")
    settled(page)
