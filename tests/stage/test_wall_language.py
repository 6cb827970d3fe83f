"""Names that Glifos gave follow the wall's language, also in rounds from before it was chosen."""

from tests.support.teacher import text


def test_an_earlier_round_and_its_replay(teacher):
    match = teacher.start("", mode="competitive", player=["Team 1", "Owls"], questions=2).answer()
    teacher.start("", language="pt_BR")
    for wall in (match.reload().text, text(teacher.page(f"{match.url}/replay").main)):
        assert "Minha turma" in wall
        assert "Equipe 1" in wall
        assert "Team" not in wall
    assert "Owls" in match.text


def test_earlier_best_scores(teacher):
    teacher.play([True], mode="solitaire")
    stage = teacher.start(language="pt_BR").send(action="end")
    assert text(stage.page.select_one(".best-score")) == "1 Jogador 1"
