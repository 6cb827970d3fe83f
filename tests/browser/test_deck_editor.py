from playwright.sync_api import expect

from tests.browser.test_deck_play import BROKEN
from tests.support.decks import SIX, picture_file
from tests.support.wall import accessibility_faults, wait_for_paint


def add_picture(page, card, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=f"Add picture : {card}").click()
    chooser.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": content})


def test_a_deck_is_typed_given_a_picture_and_saved(page):
    page.goto("/decks/new")
    page.get_by_label("Name", exact=True).fill("Our week")
    cards = page.get_by_label("Cards", exact=True)
    cards.fill(f"{SIX}\n9×9 =")
    page.get_by_role("button", name="Line 7").click()
    page.keyboard.type("responsabilidade")
    expect(page.get_by_role("img", name="responsabilidade")).to_be_visible()
    wait_for_paint(page)
    assert page.locator(".item-text").evaluate_all(BROKEN) == []

    add_picture(page, "river", bytes(20 * 2**20 + 1))
    expect(page.get_by_role("alert")).to_contain_text("larger than 20 MB")
    add_picture(page, "river", b"<svg/>")
    expect(page.get_by_role("alert")).to_contain_text("SVG")
    for card in ("river", "pão"):
        add_picture(page, card, picture_file(kind="JPEG"))
        page.get_by_role("button", name=f"Remove picture : {card}").wait_for()
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Remove picture : pão").click()
    expect(page.locator(".card img")).to_have_count(1)

    cards.fill(cards.input_value().replace("river", "lake"))
    page.get_by_role("button", name="Save deck").dblclick()
    expect(page.locator(".latest h3")).to_have_text("Our week")
    assert accessibility_faults(page) == []
    page.get_by_role("link", name="Edit or share").click()
    picture = page.get_by_role("img", name="lake").locator("img")
    expect(picture).to_have_js_property("naturalWidth", 64)
