"""index.html in real Chromium."""

import random

from playwright.sync_api import expect
from report.pages import cell, ops
from report.sample import HOSTILE, hostile, results, row, sample

from opconform import ids
from opconform.report import packing
from opconform.report.text import rerun_command
from opconform.results import Detail, Element, Results


def test_one_click_tells_what_broke_and_how_to_run_it_again(show):
    found = sample()
    page = show(found, sample(broken=False))
    expect(page.locator("h1")).to_contain_text("2 faults in 2 ops on 1 backend, 1 with new failures")
    expect(ops(page)).to_have_text(["pool", "elu", "tanh"])
    first = page.locator(".fault").first
    for text in ("pool backward", "new", "4 rows", "stride=[2,1]"):
        expect(first).to_contain_text(text)

    first.locator("h3 a").click()
    expect(page.locator(".finding")).to_have_text("Every failure has stride [2,1].")
    body = page.locator(".row[open]")
    expect(body.locator("tbody td")).to_have_text(["[1, 2]", "0.25", "0.75", "1.0e-6"])
    expect(body).to_contain_text("fail (was pass)")
    expect(body).to_contain_text("the stride is ignored")
    expect(body.get_by_role("img", name="2 of 6 regions are wrong").locator("span")).to_have_count(6)
    body.get_by_role("button", name="Copy").click()
    expect(body.get_by_role("button")).to_have_text("Copied")
    failure = next(r for r in found.results if r.status == "fail")
    assert page.evaluate("navigator.clipboard.readText()") == rerun_command(failure, found)


def test_a_row_shows_its_rule_its_resolution_and_large_integers(show):
    whole = {"symptom": "value", "rule": "gain", "message": "y: all values are 3.1% too large"}
    detail = Detail("y", [1], 1, [Element([0], str(2**53 + 1), float(2**53), 0.0)], ["1"])
    found = results(
        row("fail", ratio=3.1, resolution=0.0102, **whole),
        row("fail", check="backward", ratio=2.0, symptom="value", detail=detail),
    )
    page = show(found, view="op=pool&on=a&at=forward")
    body = page.locator(".row[open]")
    expect(body.locator(".message")).to_have_text(whole["message"])
    expect(body.locator(".findings dd")).to_have_text(["fail", "gain", "3.1", "1.02%"])
    expect(body.locator(".evidence")).to_have_count(0)
    page.locator(".tabs a").nth(1).click()
    expect(body.locator("tbody td")).to_have_text(["[0]", str(2**53 + 1), str(2**53), "0"])


def test_a_row_shows_its_traceback_as_text(show):
    frames = '  File "k.py", line 3, in <lambda>\n    x <b> y'
    raised = row("fail", symptom="exception", message="ValueError: no (at k.py:3)", traceback=frames)
    page = show(results(raised), view="op=pool&on=a&at=forward")
    expect(page.locator(".row[open] .traceback")).to_contain_text(frames)


def test_the_matrix_says_what_really_ran(show):
    page = show(sample())
    expect(cell(page, "pool", "a").locator(".mark")).to_have_text(["✓", "✕"])
    expect(cell(page, "pool", "a").locator(".judged")).to_have_text("16")
    expect(cell(page, "tanh", "b")).to_have_text("k?1†")
    expect(cell(page, "elu", "a").locator(".mark")).to_have_text(["…", ""])
    expect(cell(page, "elu", "b")).to_contain_text("unsupported")
    expect(page.locator(".matrix thead th").nth(1)).to_contain_text("CPU (CUDA source built for the host)")
    expect(page.locator(".notices")).to_contain_text("no driver; install one")
    cell(page, "pool", "b").click()
    expect(page.locator(".facets")).to_contain_text("fortran (copied: not tested)")


def test_two_faults_in_one_cell_are_told_apart(show):
    rows = [
        row("fail" if a == 2 or b == 2 else "pass", f"pool/a={a},b={b}/float32")
        for a in range(3)
        for b in range(3)
    ]
    page = show(results(*rows), view="op=pool&on=a")
    expect(page.locator(".finding")).to_have_text("Every case fails with a 2 or b 2.")


def test_nothing_judged_is_not_a_pass(show):
    page = show(results(row("inconclusive"), row("unsupported", "pool/float16")))
    expect(page.locator("h1")).to_contain_text("Nothing was checked")
    expect(page.locator("main .mark.pass")).to_have_count(0)


def test_filters_live_in_the_address(show):
    page = show(sample(), sample(broken=False))
    page.get_by_label("backends disagree").check()
    expect(ops(page)).to_have_text(["pool"])
    page.locator("summary", has_text="check").click()
    page.get_by_role("checkbox", name="forward").check()
    expect(page.get_by_text("No match")).to_be_visible()
    page.reload()
    expect(page.get_by_label("backends disagree")).to_be_checked()
    expect(page.get_by_text("No match")).to_be_visible()
    page.get_by_text("Clear filters").click()
    expect(ops(page)).to_have_count(3)

    page.get_by_label("Search").fill("ACTIVATIONS")
    expect(ops(page)).to_have_text(["elu", "tanh"])
    page.get_by_label("Search").fill("pool fortran")
    expect(cell(page, "pool", "a").locator(".small")).to_have_text("8")
    for view, shown in {"backend=gpu": ["pool"], "dtype=float64&backend=a": ["pool", "elu"]}.items():
        page.evaluate("view => location.hash = view", view)
        expect(ops(page)).to_have_text(shown)


def test_asking_for_passes_hides_no_failure(show):
    page = show(sample(), view="status=pass")
    expect(ops(page)).to_have_text(["elu", "pool"])
    expect(cell(page, "pool", "a").locator(".mark")).to_have_text(["✓", "✕"])


def test_an_opened_row_can_be_shared(show):
    page = show(sample(), view="op=pool&on=a")
    page.locator(".chip", has_text="float32").click()
    expect(page.locator(".row")).to_have_count(4)
    page.locator(".row summary").last.click()
    page.reload()
    expect(page.locator(".row[open] summary code")).to_have_text("pool/float32/in:fortran")


def test_the_keyboard_reaches_a_failure_and_returns(show):
    page = show(sample())
    page.keyboard.press("/")
    page.keyboard.type("o")
    expect(page.get_by_label("Search")).to_have_value("o")
    page.locator(".halves a").last.focus()
    for key in ("Tab", "ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("pool on a")
    expect(page.locator("h1")).to_be_focused()
    page.go_back()
    expect(cell(page, "pool", "a")).to_be_focused()


def test_an_ops_page_shows_a_narrow_pass(show):
    page = show(sample(), view="op=pool")
    expect(page.locator("pre")).to_have_text(["ref.windows(x).max(-1)", "a.pool(x)", "b.max(b.unfold(x))"])
    expect(page.locator(".bindings .badge")).to_have_text(["native", "composed"])
    expect(page.locator(".strip")).to_have_text(["5.0e5", "5.0e5", "0.01", "0.9 narrow"])
    page.locator(".strip").last.click()
    expect(page.locator(".row[open] .ratio")).to_have_text("0.9")


def test_changes_deviations_and_settings(show):
    old = sample(broken=False)
    old.results.append(row(case="gone/float32"))
    page = show(sample(), old, "view=changes")
    expect(page.locator("h2")).to_have_text(["New failures", "Lost coverage"])
    expect(page.locator("tbody tr").last).to_contain_text("gone forward")
    page.get_by_role("link", name="What ran").click()
    for text in ("Some CPU", "call_timeout=5", "numpy 2.1"):
        expect(page.locator("main")).to_contain_text(text)
    page.get_by_role("link", name="Known deviations").click()
    expect(page.locator(".deviations td:nth-child(n + 2)")).to_have_text(["It clips at 9.", "12", "1", "11"])
    page.get_by_role("link", name="tanh-saturates").click()
    cell(page, "tanh", "b").click()
    expect(page.locator(".row[open]")).to_contain_text("It clips at 9.")


def test_a_narrow_dark_window_keeps_its_headers(show):
    page = show(results(*(row(case=f"op{o}/float32", backend=f"b{b}") for o in range(60) for b in range(9))))
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator(".frame.wide")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.evaluate("scrollTo(0, 1e4), document.querySelector('.frame').scrollTo(1e4, 1e4)")
    expect(page.locator(".matrix thead th").last).to_be_in_viewport()
    expect(ops(page).last).to_be_in_viewport()


def test_text_stays_text(show):
    page = show(hostile(), results())
    for link in (".fault h3 a", ".crumbs a >> nth=1", *(f"header nav a >> nth={n}" for n in (1, 2, 3, 0))):
        before = page.locator("main").inner_text()
        page.locator(link).first.click()
        expect(page.locator("main")).not_to_have_text(before, use_inner_text=True)
        expect(page.locator("main")).to_contain_text(HOSTILE[:90])
        expect(page.locator("img")).to_have_count(0)
    page.locator(".fault h3 a").first.click()
    expect(page.locator(".message")).to_contain_text(HOSTILE[:90])
    assert page.evaluate("window.hacked") is None


def test_the_page_reads_ids_as_they_are_written(show):
    settings = {"eq": 'a/b,"c]=:', "pad": [[1, 2], [3, 4]], "eps": 1e-05}
    case = ids.Case("pool", "float16", settings, "fortran", "stepped", "large", "w", {"w": "float32"})
    page = show(results(row("fail", case.id, "jvp"), row(check="jvp")), view="op=pool&on=a")
    expected = [
        "float16",
        *(ids.spell(settings[n]) for n in sorted(settings)),
        "large@w",
        "fortran",
        "stepped",
        "float32",
    ]
    expect(page.locator(".chip.bad > span:first-child")).to_have_text(expected)


def test_a_bare_file_and_a_stale_link(show):
    page = show(Results(1, [row("fail", "<id>", op="f", ratio=float("inf"))]), view="op=gone")
    expect(page.locator("h1")).to_have_text("This report has no gone")
    page.locator(".crumbs a").click()
    cell(page, "f", "a").click()
    expect(page.locator(".command code")).to_have_text(
        "opconform run --backend a --case '<id>' --check forward"
    )


def test_when_notes_do_not_fit_each_item_keeps_its_first(show, monkeypatch):
    monkeypatch.setattr(packing, "ROOM", 5_000)
    noise = random.Random(0)
    rows = [
        row("fail", f"{op}/n={n}/float32", message=f"kept {noise.randbytes(200).hex()}")
        for op in ("early", "late")
        for n in range(40)
    ]
    page = show(results(*rows), view="op=late&on=a")
    expect(page.locator(".message")).to_contain_text("kept")
    page.locator(".row summary").last.click()
    expect(page.locator(".row").last).to_contain_text("results.json has them")


def test_a_models_row_shows_its_place_and_no_shell_command(show):
    found = sample()
    for each in found.results:
        each.module, each.source, each.call = "layers.7.<b>", "/src/net.py:12", "aten.elu.default(self=x)"
    found.runs[0].function = "check_model"
    page = show(found)
    page.locator(".fault h3 a").first.click()
    body = page.locator(".row[open]")
    expect(body.locator("summary")).to_contain_text("layers.7.<b>")
    for text in ("/src/net.py:12", "aten.elu.default(self=x)"):
        expect(body).to_contain_text(text)
    expect(body).not_to_contain_text("opconform run")
