"""The HTML page in a real browser."""

import shutil
from pathlib import Path

import pytest

from harness.cli import main
from tests.reports.folders import finding, write_campaign, write_hostile_campaign

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        pytest.skip("there is no Chromium on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", *OFFLINE])


@pytest.fixture
def page_of(browser):
    """Opens a report, which must load nothing else and log nothing."""
    page, events = browser.new_page(), []
    for event in ("console", "pageerror", "dialog", "request"):
        page.on(event, lambda what: events.append(what))

    def open_report(*words):
        main(["report", *words, "-o", "page.html"])
        page.goto(Path("page.html").resolve().as_uri())
        return page

    yield open_report
    page.close()
    assert len(events) == 1, events


def test_a_real_finding_shows_its_repro_graph_and_diff_and_the_repro_can_be_copied(page_of):
    main(["fuzz", "-n0", "--seed=1", "--fault=typecast-on-row-major", "--stop-on-first", "--out=a"])
    page = page_of("a")
    assert page.inner_text("h1").startswith("1 finding in")
    for part in (".graph .op", ".diff .added", ".diff .removed", ".plot polyline", ".heat td[title]"):
        assert page.locator(part).first.is_visible(), part
    Path("copied.mlir").write_text(page.inner_text(".repro"))
    assert main(["replay", "copied.mlir"]) == 1
    page.set_viewport_size({"width": 400, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 400


def test_the_wrong_elements_lie_between_the_tile_edges(page_of):
    write_campaign("a", findings=[finding()])
    page = page_of("a")
    assert page.locator(".planes figcaption").all_inner_texts() == ["plane 1 of 2"]
    assert page.get_attribute(".elements", "viewBox") == "0 0 96 64"
    assert page.get_attribute(".elements pattern", "width") == "32"
    box = page.locator("path.wrong").evaluate("e => (b => [b.x, b.y, b.width, b.height])(e.getBBox())")
    assert box == [32, 0, 32, 40]


def test_open_findings_are_unfolded_and_the_others_unfold_on_a_click(page_of):
    write_campaign("a", findings=[finding("old", id="1", status="fixed"), finding("fresh", id="2")])
    page = page_of("a", "--compare", "a")
    repros = page.locator(".repro").all()
    assert [repro.is_visible() for repro in repros] == [True, False]
    page.click("#findings a:text-is('1')")
    page.click(":target summary")
    assert repros[1].is_visible()
    assert page.locator("#rules li.s0").all_inner_texts() == ["silu 0"]


def test_names_from_a_file_stay_text(page_of):
    name = "\"'></pre></title></svg><img src=x onerror=alert(1)><script>alert(2)</script>{{ 7 * 7 }}"
    write_hostile_campaign("a", name)
    page = page_of("a")
    assert page.locator("img, script, [onerror]").count() == 0
    assert page.inner_text("summary b") == name
