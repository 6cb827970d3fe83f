"""Small rounds with known cards."""

from glifos_web.game.cards import VALUES, Face, Feature, Question
from glifos_web.game.settings import Settings
from glifos_web.game.state import Answer
from glifos_web.stats.played import Played


def face(name):
    return Face(*(VALUES[word] for word in name.split()))


ROW = tuple(map(face, ["red bird", "blue eye", "green boat", "blue vase", "red hand", "red eye"]))


def answer(position=2, asked_for="color", said="blue", replaced=None, drawn="blue hand", **rest):
    question = Question(position, Feature(asked_for))
    usual = {"turn": 1, "attempt": 1, "seat": None, "card_age": 0, "seconds": 1, "at": 0}
    return Answer(
        question=question,
        said=said and VALUES[said],
        correct=said == ROW[(position - 1) % 6].value(question.asked_for),
        row=ROW * 2 if position > 6 else ROW,
        replaced=replaced and face(replaced),
        drawn=face(drawn),
        corrected=False,
        **usual | rest,
    )


def scored(correct, asked, **settings):
    answers = [answer()] * correct + [answer(said=None)] * (asked - correct)
    return Played(Settings(**settings), answers)
