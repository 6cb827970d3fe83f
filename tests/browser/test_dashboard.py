from playwright.sync_api import expect


def test_picking_a_class_keeps_what_was_just_chosen(teacher, page):
    teacher.start("4B", row_size=4)
    teacher.start("5C")
    page.goto("/")
    page.get_by_label("Questions", exact=True).fill("20")
    page.get_by_role("link", name="4B", exact=True).click()
    expect(page.locator("#row_size")).to_have_value("4")
    expect(page.get_by_label("Questions", exact=True)).to_have_value("20")


def test_the_form_fits_a_small_laptop_or_says_that_there_is_more(new_page):
    page = new_page(viewport={"width": 1366, "height": 650})
    page.goto("/")
    more, below = page.get_by_text("More settings"), page.get_by_role("button", name="More below")

    def is_clear_of_the_bar(part):
        box = part.bounding_box()
        return box["y"] + box["height"] <= page.locator(".start .go").bounding_box()["y"]

    expect(below).to_be_hidden()
    assert is_clear_of_the_bar(more)
    page.goto("/?mode=competitive")
    below.click()
    expect(below).to_be_hidden()
    assert is_clear_of_the_bar(more)
