"""The forms that pick a plan and start an experiment."""

from collections.abc import Sequence

from flask_babel import gettext, lazy_gettext
from werkzeug.datastructures import MultiDict
from wtforms import Form, ValidationError

from glifos_web.game.plans import MAX_WORDS_LENGTH, Plan, PlanKind
from glifos_web.rounds.forms import NameField, NumberField, WordField
from glifos_web.stats.experiment import PAIRS, USUAL_PAIRS


class PlanForm(Form):
    """A plan's kind, and for one of the teacher's own, its words."""

    plan = WordField(PlanKind, lazy_gettext("Choose one of these plans."))
    words = NameField()

    @property
    def lacks_words(self) -> bool:
        return self.plan.data is PlanKind.OWN and not self.words.data

    @property
    def chosen(self) -> Plan:
        """Only for a valid form that does not lack words."""
        kind = self.plan.data
        return Plan(kind, self.words.data or "") if kind is PlanKind.OWN else Plan(kind)

    def validate_words(self, field: NameField) -> None:
        if self.plan.data is PlanKind.OWN and len(field.data or "") > MAX_WORDS_LENGTH:
            raise ValidationError(
                gettext("Say it in at most %(max)d characters.", max=MAX_WORDS_LENGTH)
            )


class ExperimentForm(Form):
    pairs = NumberField(lazy_gettext("Pairs of rounds"), PAIRS, default=USUAL_PAIRS)

    def __init__(self, sent: MultiDict[str, str], usual: Sequence[Plan], own_words: str) -> None:
        super().__init__(sent)
        self.sides = [
            PlanForm(sent, prefix=prefix, plan=plan.kind, words=own_words)
            for prefix, plan in zip("ab", usual, strict=True)
        ]

    @property
    def plans(self) -> tuple[Plan, Plan]:
        return self.sides[0].chosen, self.sides[1].chosen

    def is_valid(self) -> bool:
        """Validates the plans too, and leaves each message at its field."""
        is_valid = all([self.validate(), *map(_is_a_plan, self.sides)])
        if is_valid and len({str(plan).casefold() for plan in self.plans}) == 1:
            self.sides[1].plan.errors = [gettext("Choose two different plans.")]
            return False
        return is_valid


def _is_a_plan(side: PlanForm) -> bool:
    if side.validate() and side.lacks_words:
        side.words.errors = [gettext("Write the plan in a few words.")]
    return not side.errors
