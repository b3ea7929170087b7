"""index.html does not lose its reader."""

import pytest
from playwright.sync_api import expect
from report.pages import cell, move, ops, settled, tick
from report.sample import hostile, results, row, sample

from opconform.results import OpInfo, RunInfo

OPENED = ".row[open] summary code"


def afresh(page, visit):
    return visit(page.url.partition("#")[2])


@pytest.mark.parametrize(("field", "value"), [("dtype", "float32"), ("check", "forward"), ("status", "pass")])
@pytest.mark.parametrize("clicks", [False, True])
def test_the_address_keeps_the_opened_case_under_any_filter(show, visit, field, value, clicks):
    page = show(sample(), view="op=pool&on=a")
    if clicks:
        page.locator(".row summary", has_text="pool/stride=[2,1]/float64/in:fortran").click()
    case = page.locator(OPENED).inner_text()
    tick(page, field, value)
    expect(page.locator(OPENED)).to_have_text(case)
    expect(page.locator(".cases h2").first).to_contain_text("of backward, which the filters leave out")
    expect(afresh(page, visit).locator(OPENED)).to_have_text(case)
    page.get_by_text("Clear filters").click()
    expect(page.get_by_text("filters leave out")).to_have_count(0)
    expect(page.locator(OPENED)).to_have_text(case)


def test_a_closed_row_stays_closed(show, visit):
    page = show(sample(), view="op=pool&on=a")
    page.locator(".row[open] summary").click()
    expect(afresh(page, visit).locator(".row")).to_have_count(8)
    expect(page.locator(".row[open]")).to_have_count(0)


def test_back_undoes_one_filter_at_a_time(show):
    page = show(sample())
    tick(page, "backend", "a")
    page.get_by_label("Search").press_sequentially("activ")
    tick(page, "dtype", "float64")
    expect(ops(page)).to_have_text(["elu"])
    page.go_back()
    expect(ops(page)).to_have_text(["elu", "tanh"])
    expect(page.get_by_label("Search")).to_have_value("activ")
    page.go_back()
    expect(page.get_by_label("Search")).to_have_value("")
    expect(page.locator(".matrix thead th")).to_have_count(1)
    page.go_back()
    expect(page.locator(".matrix thead th")).to_have_count(3)
    page.go_forward()
    expect(page.locator("[name=backend][value=a]")).to_be_checked()


def test_show_more_and_back_keep_the_place(show):
    page = show(results(*(row("fail", f"op{n:02}/float32") for n in range(60))))
    more = page.locator(".faults .more")
    more.scroll_into_view_if_needed()
    before = page.evaluate("scrollY")
    more.click()
    links = page.locator(".fault h3 a")
    expect(links.nth(6)).to_be_focused()
    assert page.evaluate("scrollY") == before

    links.nth(45).scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    assert place > 1000
    links.nth(45).click()
    expect(page.locator("h1")).to_have_text("op45 on a")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(links.nth(45)).to_be_focused()
        assert page.evaluate("scrollY") == place


def test_back_returns_to_a_row_far_down_and_into_a_wide_matrix(show, visit):
    grid = [row(case=f"op{o:02}/float32", backend=f"b{b:02}") for o in range(60) for b in range(15)]
    page = show(results(*grid, *(row(case=f"op59/n={n:03}/float32", backend="b14") for n in range(120))))
    cell(page, "op59", "b14").click()
    page.locator(".cases .more").click()
    page.locator(".row summary").last.click()
    page.get_by_role("link", name="What ran").click()
    page.go_back()
    expect(page.locator(OPENED)).to_have_text("op59/n=119/float32")
    address = page.url
    page.go_back()
    expect(cell(page, "op59", "b14")).to_be_focused()
    expect(cell(page, "op59", "b14")).to_be_in_viewport()
    expect(visit(address.partition("#")[2]).locator(OPENED)).to_be_in_viewport()


def test_the_first_tab_skips_to_the_results(show):
    page = show(sample(), view="op=pool&dtype=float32")
    address, skip = page.url, page.get_by_role("link", name="Skip to the results")
    expect(skip).not_to_be_in_viewport()
    page.keyboard.press("Tab")
    expect(skip).to_be_focused()
    expect(skip).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_be_focused()
    assert page.url == address


def test_the_focus_follows_each_link(show):
    page = show(sample(), sample(broken=False))
    for link, focused in (
        (".fault h3 a", ".row[open] > summary"),
        (".tabs a", "h1"),
        (".crumbs a", ".matrix a[aria-label^='pool on a;']"),
        ("header nav a >> nth=1", "h1"),
        (".changes a", ".row[open] > summary"),
    ):
        page.locator(link).first.press("Enter")
        expect(settled(page).locator(focused)).to_be_focused()


def long_names():
    word = "a_name_that_has_no_place_to_break" * 3
    found = sample()
    found.results += [row("fail", f"{word}/{word}={word}/float32", backend=word, variant=word, cause=word)]
    found.results += [row(backend=f"backend-{n}") for n in range(8)]
    found.ops[word] = OpInfo(word, word, word, word, {word: [word]})
    found.runs = [RunInfo(word, notices=[word], settings={"ops": [word]})]
    return found


@pytest.mark.parametrize("make", [long_names, hostile])
def test_nothing_scrolls_sideways_on_a_phone(show, make):
    page = show(results(row()))
    page.set_viewport_size({"width": 375, "height": 700})
    page = show(make(), sample(broken=False))
    links = page.locator(".fault h3 a, .matrix th a, header nav a")
    views = links.evaluate_all("links => links.map(link => link.hash)")
    assert len(views) > 5
    for view in views:
        assert move(page, view).evaluate("document.documentElement.scrollWidth") == 375, view
    move(page, "").locator(".menu summary").first.click()
    page.locator("[name=backend]").last.check()
    assert settled(page).evaluate("document.documentElement.scrollWidth") == 375
