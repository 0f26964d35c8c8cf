"""What the tests of the labs and of the exercises share."""

import re
from importlib import import_module

from playwright.sync_api import expect

from lib.labs.view import View
from tools import ROOT

PHONE = {"width": 375, "has_touch": True, "is_mobile": True}
# The punctuation that begins a line after a formula, at any of many widths.
LOOSE_PUNCTUATION = """() => {
    const article = document.querySelector("article"), loose = new Set();
    const pairs = [...article.querySelectorAll("span.math")].flatMap(formula => {
        if (!/^[.,;:)，。；：）、]/.test(formula.nextSibling?.data ?? "")) return [];
        const mark = new Range();
        mark.setStart(formula.nextSibling, 0);
        mark.setEnd(formula.nextSibling, 1);
        return [[[...formula.querySelectorAll(".base")].at(-1), mark]];
    });
    for (let width = 280; width < 380; width += 4) {
        article.style.width = `${width}px`;
        for (const [end, mark] of pairs) {
            const [a, b] = [end, mark].map(part => part.getBoundingClientRect());
            if (b.left < a.right - 5) loose.add(end.textContent + mark);
        }
    }
    article.style.width = "";
    return pairs.length ? [...loose] : ["There is no formula to try."];
}"""


def pages_with(directive):
    """The address of a page for each argument that the directive has in the book."""
    return {
        name: f"book/{path.stem}.html"
        for path in sorted((ROOT / "book").glob("*.md"))
        for name in re.findall(rf"\{{{directive}\}} (\w+)", path.read_text("utf-8"))
    }


LABS, EXERCISES = pages_with("lab"), pages_with("write-it")


def native(name, **values):
    result = import_module(f"lib.labs.{name}").lab(**values)
    return result.note if isinstance(result, View) else list(result)[-1].note


def press(box, name):
    box.get_by_role("button", name=name, exact=True).click()


def open_lab(visit, name, *size, **options):
    page = visit(LABS[name], *size, **options)
    return page, page.locator(f".lab[data-name={name}]")


def launch(box):
    """Make the one lab in this box or page live, and give its note."""
    press(box, "Make this figure live")
    expect(box.locator(".lab-note")).not_to_be_empty()
    return box.locator(".lab-note")


def settled(note):
    """What the note says once its lab is not busy. A step may still follow Pause."""
    expect(note).to_have_attribute("aria-busy", "false")
    return note.inner_text()


def write(box, code):
    """Replace all the code in the editor, as by pasting."""
    editor = box.get_by_role("textbox", name="Python code")
    editor.press("ControlOrMeta+a")
    editor.page.keyboard.insert_text(code)


def exercise(visit, **options):
    page = visit(EXERCISES["descent_step"], **options)
    return page, page.locator(".write-it[data-name=descent_step]").first


def code_in(box):
    expect(box.get_by_role("textbox")).to_be_visible()
    box.scroll_into_view_if_needed()
    return "\n".join(box.locator(".cm-line").all_text_contents())
