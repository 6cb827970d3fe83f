"""Every name here is invented."""

from string import ascii_lowercase

from playwright.sync_api import expect

from tests.support.wall import accessibility_faults, wait_for_paint

GIVEN = ["Maya", "Liam", "Zoë", "Minh", "Maximiliane", "Sam", "João Pedro", "Vitória"]
FAMILY = ["Okafor", "Peña", "van der Berg", "Wolfeschlegel"]
EXPORT = "".join(f"{family};{given};a@example.org\n" for family in FAMILY for given in GIVEN)


def choose(page, content):
    file = {"name": "export.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("#file").set_input_files(file)


def open_list(page):
    page.goto("/")
    page.get_by_label("New class").fill("4B")
    page.get_by_role("link", name="Add a class list").click()
    expect(page.get_by_label("Class name")).to_have_value("4B")
    assert accessibility_faults(page) == []
    page.get_by_role("button", name="Go on to the names").click()
    page.wait_for_load_state()


def test_from_an_unclear_file_to_a_speaker_on_the_wall(page, wall):
    open_list(page)
    choose(page, b"a" * (2 * 2**20 + 1))
    expect(page.get_by_role("alert")).to_contain_text("larger than 2 MB")
    choose(page, b"Ruiz;Ana\nVidal;Leo\nAsh;Kim")
    expect(page.get_by_role("alert")).to_contain_text("Columns 1, 2")
    page.get_by_label("Given or whole names").select_option("2")
    expect(page.get_by_label("Kim", exact=True)).to_be_checked()
    page.get_by_label("Family names").select_option("1")
    page.get_by_label("Kim Ash").uncheck()
    assert accessibility_faults(page) == []
    wall.button("Add to the class").click()
    wall.button("Turn speakers on").click()
    wall.button("Turn speakers off").wait_for()
    page.wait_for_load_state()
    page.get_by_label("Ana Ruiz is absent").check()
    expect(page.locator("#attendance")).to_have_text("1 of 2 pupils are here today")
    assert accessibility_faults(page) == []
    page.get_by_role("link", name="Change or remove Leo Vidal").click()
    expect(page.get_by_label("Given name")).to_have_value("Leo")
    assert accessibility_faults(page) == []
    wall.start().to_question()
    expect(page.locator(".call")).to_have_text("Leo speaks for us")


def test_edited_text_and_absences_in_two_tabs(page, wall):
    open_list(page)
    page.get_by_label("Paste or type names").fill("Ana Ruiz\nBen Hall XYZ\nCy Ash\nDi Roy")
    wall.button("Preview the names").click()
    page.get_by_label("Di Roy").uncheck()
    wall.button("Edit as text").click()
    editor = page.get_by_label("One pupil on each line")
    expect(editor).to_have_value("Ana Ruiz\nBen Hall XYZ\nCy Ash")
    expect(page.get_by_label("Paste or type names")).to_be_hidden()
    assert accessibility_faults(page) == []
    editor.fill("Ana Ruiz\nBen Hall\nCy Ash\nPage")
    wall.button("Add to the class").click()
    page.wait_for_load_state()
    page.get_by_label("Paste or type names").fill("Not added yet")
    wall.button("Turn speakers on").dblclick(delay=150)
    expect(wall.button("Turn speakers off")).to_be_visible()
    expect(page.get_by_label("Paste or type names")).to_have_value("Not added yet")

    other = page.context.new_page()
    other.goto(page.url)
    page.get_by_label("Ana Ruiz is absent").check()
    expect(page.locator("#attendance")).to_contain_text("3 of 4")
    other.get_by_label("Page is absent").check()
    expect(other.locator("#attendance")).to_contain_text("2 of 4")
    expect(other.get_by_label("Ana Ruiz is absent")).to_be_checked()
    expect(other.locator(".deal button")).to_have_text(["2"])
    other.get_by_label("Ana Ruiz is absent").uncheck()
    expect(other.locator("#attendance")).to_contain_text("3 of 4")


def test_teams_fit_again_when_the_window_changes_its_shape(teacher, new_page):
    teacher.post("/classes/new/pupils", **{"class": "4B"})
    teacher.post("/classes/1/pupils", pupil=[f"Pupil{letter}" for letter in ascii_lowercase])
    page = new_page(viewport={"width": 800, "height": 600})
    page.goto(teacher.post("/classes/1/teams", teams=3).location)
    wait_for_paint(page)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.wait_for_function("() => innerWidth == 1280 && teams.scrollHeight <= teams.clientHeight")
    expect(page.locator(".team li").last).to_be_in_viewport(ratio=1)


def test_teams_fit_the_wall_and_start_round_stays_in_view(page, wall):
    open_list(page)
    page.get_by_label("Paste or type names").fill(f"Surname;First name;Mail\n{EXPORT}")
    wall.button("Preview the names").click()
    wall.button("Add to the class").click()
    page.get_by_role("link", name="Play with this class").click()
    page.wait_for_load_state()
    expect(wall.button("Start round")).to_be_in_viewport(ratio=1)
    page.get_by_role("radio", name="Competitive").check()
    expect(wall.button("Start round")).to_be_in_viewport(ratio=1)
    assert accessibility_faults(page) == []
    page.get_by_label("Questions").fill("23")
    for count in (2, 5, 8):
        wall.button(f"Deal {count} teams").click()
        expect(page.locator(".team")).to_have_count(count)
        page.set_viewport_size({"width": 800, "height": 600})
        expect(page.locator(".team li")).to_have_count(32)
        page.wait_for_function("() => teams.scrollHeight <= teams.clientHeight")
    assert accessibility_faults(page) == []
    wall.button("Start round").click()
    expect(wall.wait_for("ready").stage).to_contain_text("Team 8")
    expect(wall.stage).to_contain_text("24")
