"""The PDF that the site offers, once `make pdf` has made it."""

import re
import subprocess

import pytest
from bs4 import BeautifulSoup

from tools import SITE
from tools.editions import CHINESE, EDITIONS, ENGLISH
from tools.repository import repository


def made(edition):
    if not edition.has_pdf():
        pytest.skip(f"Run `make pdf EDITION={edition.code}` first.")
    return edition.pdf


def text_of(edition):
    return subprocess.check_output(["pdftotext", made(edition), "-"], encoding="utf-8")


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_the_site_offers_the_pdf(visit, edition):
    content = made(edition).read_bytes()
    page = visit(f"{edition.folder}book/ramps.html")
    address = page.get_by_role("link", name="PDF").evaluate("link => link.href")
    assert page.request.get(address).body() == content


def test_every_folded_answer_is_at_the_back_and_the_page_numbers_are_right():
    text = text_of(ENGLISH)
    front, back = text.split("\fSOLUTIONS\n")
    site = "".join(path.read_text("utf-8") for path in SITE.glob("book/*.html"))
    boxes = len(
        BeautifulSoup(site, "html.parser").select("details.dropdown:not(.listing)")
    )
    assert "Part I\n" in front and "Solution to Exercise" not in front
    assert len(re.findall(r"(?:solution|find) is on page", front)) == boxes
    assert back.count("The question is on page") == boxes

    sheets = text.split("\f")
    pages = sheets[next(i for i, s in enumerate(sheets) if "short path from" in s) :]
    asked = re.findall(
        r"Solution to (Exercise [\d.]+ ).*\n+The question is on page (\d+)", back
    )
    assert asked and all(title in pages[int(page) - 1] for title, page in asked)


def test_the_front_page_describes_a_pdf_and_gives_the_address():
    front = text_of(ENGLISH).split("\fPart I\n")[0]
    assert "This PDF shows" in front and "you can unfold" not in front
    assert repository().replace("-", "") in re.sub("[-\n]", "", front)


def test_each_proof_has_a_title():
    site = "".join(path.read_text("utf-8") for path in SITE.glob("book/*.html"))
    proofs = len(BeautifulSoup(site, "html.parser").select("div#proof"))
    assert len(re.findall("^\f?Proof$", text_of(ENGLISH), re.M)) == proofs > 0


def test_the_chinese_pdf_has_chinese_headings():
    text = text_of(CHINESE)
    english = (
        r"^(?:(?:Contents|Proof|Solutions)$|Solution to |"
        r"(?:Part|Chapter|Figure|Exercise|Theorem) [\dIV]+\b)"
    )
    assert re.findall(english, text, re.M | re.I) == []
    for heading in (
        "目录",
        "第一部分",
        "第1章",
        "图1.1",
        "定理5.1（",
        "练习1.1解答",
        "\n证明\n",
    ):
        assert heading in text.replace(" ", "")
