"""Each teacher has a console of her own."""

from glifos_web.stage import wall
from tests.support.devices import poll
from tests.support.teacher import Stage, text


def test_a_console_follows_its_own_teacher(ana, ben):
    ana.start("Quetzal")
    anas = Stage(ana.client, "/console")
    # Ben signs in at the computer on which Ana left her wall open.
    ben.client.set_cookie(wall.COOKIE, "1")
    assert text(ben.page("/console").h1) == "No round is on the wall"
    ben.client.delete_cookie(wall.COOKIE)
    bens_stage = ben.start("5A")
    assert poll(ana.client, anas.page).status_code == 204
    assert Stage(ben.client, "/console").go_on().phase == bens_stage.reload().phase == "memorize"
    assert anas.reload().phase == "ready"
