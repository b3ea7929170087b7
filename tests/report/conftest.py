import pytest
from harness import need, program
from playwright.sync_api import expect, sync_playwright

from opconform.report import write

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program("chromium"), args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )


@pytest.fixture
def visit(browser, tmp_path):
    """Opens the report in `tmp_path` afresh. A script error or a request for anything else fails the test."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, index, problems = context.new_page(), (tmp_path / "index.html").as_uri(), []
    page.on("pageerror", problems.append)
    page.on("request", lambda request: request.url.startswith(index) or problems.append(request.url))

    def open_report(view=""):
        page.goto("about:blank")
        page.goto(f"{index}#{view}")
        expect(page.locator("h1")).to_be_visible()
        return page

    yield open_report
    context.close()
    assert not problems


@pytest.fixture
def show(visit, tmp_path):
    def write_and_open(found, baseline=None, view=""):
        write(found, tmp_path, baseline)
        return visit(view)

    return write_and_open
