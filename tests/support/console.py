"""The console beside its wall, in a real browser."""

from tests.support.wall import Wall


def open_on_projector(stage):
    """From a stage's ready screen. Gives the console, which takes its place, and the new wall."""
    page = stage.page
    with page.context.expect_page() as opened:
        stage.button("Open on the projector").click()
    page.wait_for_selector("html[data-wall]:not([data-wall=closed])")
    opened.value.set_viewport_size(page.viewport_size)
    return Wall(page).wait_for("ready"), Wall(opened.value).wait_for("ready")


def in_both(console, wall, act):
    """Do something in either window that must bring a new screen to both."""
    wall.changes(lambda: console.changes(act))
    assert console.phase == wall.phase
    return wall
