import inspect
from importlib import import_module

import pytest
from live import LABS, PHONE, launch, native, open_lab, press, settled, write
from playwright.sync_api import expect

from lib.labs import folding

FOLDING = inspect.getsource(folding)
PICTURE = """
from lib.labs.view import Chart, View
def lab():
    crease = {"creases": ([0, 1], [0, 1])}
    chart = Chart("x", "y", (0, 1), (0, 1), {}, guides=crease, image=[[0], [0.5], [1]])
    return View([chart, chart], "Two pictures.")
"""
PIXELS = """async (element) => {
    const image = Object.assign(new Image(), {src: element.getAttribute("href")});
    await image.decode();
    const context = new OffscreenCanvas(1, 3).getContext("2d");
    context.drawImage(image, 0, 0);
    return [...context.getImageData(0, 0, 1, 3).data];
}"""
# Whenever a worker is asked something, each stopped one sends an event of this type.
LATE_EVENTS = """(type) => {
    const stopped = [];
    window.lateEvents = 0;
    window.Worker = class extends Worker {
        terminate() {
            super.terminate();
            stopped.push(this);
        }
        postMessage(request) {
            super.postMessage(request);
            for (const worker of stopped) queueMicrotask(() => {
                worker.dispatchEvent(new MessageEvent(type, {data: {fatal: true}}));
                lateEvents++;
            });
        }
    };
}"""


def run(lab, source):
    lab.locator("details").evaluate("details => details.open = true")
    write(lab, source)
    press(lab, "Run this code")


def swipe(page, element, across, down):
    """Drag a finger from a quarter of the way along the element."""
    element.evaluate("e => e.scrollIntoView({block: 'end', behavior: 'instant'})")
    page.evaluate("scrollBy({top: 100, behavior: 'instant'})")
    box, session = element.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 4, box["y"] + box["height"] / 2
    for i, kind in enumerate(["touchStart", *["touchMove"] * 10, "touchEnd"]):
        point = {"x": x + across * i / 10, "y": y + down * i / 10}
        touches = [] if kind == "touchEnd" else [point]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    page.evaluate("new Promise(requestAnimationFrame)")  # Touches arrive by the frame.


@pytest.mark.parametrize("name", LABS)
def test_a_lab_gives_the_native_numbers_and_follows_a_control(visit, violations, name):
    page, lab = open_lab(visit, name, 375, color_scheme="dark")
    assert not any("pyodide" in url or "codemirror" in url for url in page.requested)
    expect(lab.locator(".lab-size")).to_contain_text("MB")
    note, before = launch(lab), native(name)
    expect(note).to_have_text(before)

    module = import_module(f"lib.labs.{name}")
    defaults = inspect.signature(module.lab).parameters
    control, value = next(  # The first slider that can move left, and where it lands.
        (c.name, max(lower))
        for c in module.CONTROLS
        if not isinstance(c.values[0], str)
        and (lower := [v for v in c.values if v < defaults[c.name].default])
    )
    lab.locator(f"[name={control}]").press("ArrowLeft")
    after = native(name, **{control: value})
    assert after != before
    expect(note).to_have_text(after)
    assert float(page.url.split(f"{name}.{control}=")[1]) == value
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert violations(page) == []


def test_a_shared_address_opens_at_the_lab_and_names_its_settings(visit):
    page = visit("book/training.html?learning.width=4&learning.depth=<b>")
    hint = page.locator(".lab-shared")
    expect(hint).to_be_in_viewport()
    assert hint.inner_text().endswith("show. Units a layer: 4.")
    expect(launch(page)).to_have_text(native("learning", width=4))


def test_the_address_and_the_controls_agree(visit):
    page, lab = open_lab(visit, "folding")
    note, folds = launch(lab), lab.locator("[name=folds]")
    folds.press("ArrowLeft")
    page.locator("article h2 .headerlink").first.dispatch_event("click")
    folds.press("ArrowLeft")
    expect(note).to_have_text(native("folding", folds=2))
    page.go_back()
    expect(note).to_have_text(native("folding", folds=3))
    assert page.url.endswith(".html?folding.folds=3")

    press(lab, "Reset the controls")
    expect(note).to_have_text(native("folding"))
    assert page.url.endswith(".html")
    run(lab, FOLDING.replace("folds: int = 4", "folds: int = 6"))
    expect(note).to_have_text(native("folding", folds=6))
    assert page.url.endswith(".html?folding.code-edited=1&folding.folds=6")


def test_a_finger_scrolls_over_a_slider_and_can_set_it_exactly(visit):
    page = visit(LABS["ramps"], **PHONE)
    note, slider = launch(page), page.locator(".lab [name=height1]")
    track = slider.locator("..")
    assert track.bounding_box()["width"] > 2 * int(slider.get_attribute("max"))
    page.get_by_role("button", name="Increase: Ramp 1: height").tap()
    expect(note).to_have_text(native("ramps", height1=0.55))

    swipe(page, track, 0, 0)  # A tap.
    tapped = float(slider.get_attribute("aria-valuetext"))
    assert -1.4 < tapped < -1
    swipe(page, track, 100, 0)
    dragged, y = slider.get_attribute("aria-valuetext"), track.bounding_box()["y"]
    assert float(dragged) > 0.5
    swipe(page, track, 3, -150)
    assert slider.get_attribute("aria-valuetext") == dragged
    assert track.bounding_box()["y"] < y - 50


def test_pause_rewind_and_start(visit):
    page = visit("book/training.html")
    note = launch(page)
    # Long rests between frames, so that pressing before the lab is idle always fails.
    usual = page.evaluate("Lab.FRAME_MS")
    page.evaluate("Lab.FRAME_MS = 1500")
    press(page, "Back to the beginning")
    assert "Step 0:" in settled(note)
    page.evaluate(f"Lab.FRAME_MS = {usual}")
    # In one go, so that the run cannot end between the two presses.
    page.locator("[data-do=toggle]").evaluate("b => (b.click(), b.click())")
    expect(note).to_contain_text("Step 20:")
    page.wait_for_timeout(500)
    assert "Step 20:" in note.inner_text()
    press(page, "Start")
    expect(note).to_have_text(native("learning"))


def test_an_endless_loop_shows_that_it_runs_and_can_be_left(visit):
    page, lab = open_lab(visit, "folding", 375)
    note, status = launch(lab), lab.locator(".lab-status")
    run(lab, "raise ValueError('<b>bold</b>')")
    expect(lab.locator(".lab-output")).to_contain_text("ValueError: <b>bold</b>")
    expect(note).to_contain_text("no result")

    run(lab, "while True: print('round and round')")
    expect(status).to_contain_text("still running")
    note.scroll_into_view_if_needed()
    expect(status).to_be_in_viewport()
    press(lab, "Stop")
    expect(status).to_contain_text("Stopped")
    expect(status).to_be_in_viewport()
    press(lab, "Restore the original")
    expect(note).to_have_text(native("folding"))

    write(lab, "while True: pass")
    shown = page.evaluate("""() => {
        const buttons = [...document.querySelectorAll(".lab button")];
        buttons.find((b) => b.textContent == "Run this code").click();
        const shown = document.querySelector(".lab-note").textContent;
        buttons.find((b) => b.textContent == "Restore the original").click();
        return shown;
    }""")
    assert "no result" in shown
    expect(note).to_have_text(native("folding"))
    expect(status).to_be_empty()


@pytest.mark.parametrize("event", ["error", "message"])
def test_a_stopped_python_cannot_answer_for_the_next(visit, event):
    page, lab = open_lab(visit, "folding")
    page.evaluate(LATE_EVENTS, event)
    note = launch(lab)
    run(lab, "while True: pass")
    press(lab, "Stop")
    press(lab, "Restore the original")
    assert settled(note) == native("folding")
    assert page.evaluate("lateEvents") > 0


def test_edited_code_survives_a_reload_and_waits_to_be_run(visit):
    page, lab = open_lab(visit, "folding")
    launch(lab)
    run(lab, FOLDING.replace("pieces, {1}", "bits, {1}"))
    page.reload()
    note = launch(lab)
    expect(lab.locator(".lab-status")).to_contain_text("Your edited code")
    expect(note).to_have_text(native("folding"))
    press(lab, "Run this code")
    expect(note).to_have_text(native("folding").replace("pieces", "bits"))


def test_charts_fit_their_room_and_pictures_are_the_right_way_up(visit):
    page, lab = open_lab(visit, "folding")
    note = launch(lab)
    run(lab, PICTURE)
    expect(note).to_have_text("Two pictures.")
    images = lab.locator(".lab-charts image")
    left, right = (image.bounding_box() for image in images.all())
    assert left["y"] == right["y"] and left["width"] == pytest.approx(left["height"])
    assert bytes(images.first.evaluate(PIXELS)).hex() == "9cc8e6fffffffffff6c9a0ff"

    # As when the sidebar opens: the room shrinks, and the window does not.
    lab.evaluate("lab => lab.style.width = '300px'")
    page.wait_for_function(
        "document.querySelector('.lab-charts [role=img]').width.baseVal.value < 300"
    )


def test_without_scripts_the_still_figure_stands(visit):
    page, lab = open_lab(visit, "folding", java_script_enabled=False)
    expect(page.locator("#fig-lab-folding img")).to_be_visible()
    expect(lab.locator("button")).to_have_count(0)
