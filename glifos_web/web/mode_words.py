"""What each mode is called, and how it is explained."""

from typing import NamedTuple

from flask_babel import LazyString
from flask_babel import lazy_gettext as _

from glifos_web.game.settings import Mode


class ModeWords(NamedTuple):
    name: LazyString
    summary: LazyString
    """Under its name on the dashboard."""
    paper_rule: LazyString
    """On the paper deck's rule sheet."""


MODE_WORDS = {
    Mode.COOPERATIVE: ModeWords(
        _("Cooperative"),
        _("The class talks and gives one answer."),
        _("Talk, and give one answer. Win as many cards as you can together."),
    ),
    Mode.CHALLENGE: ModeWords(
        _("Final challenge"),
        _("Together, all the way without a miss."),
        _("Play together, until the first miss. Can you get through the whole deck?"),
    ),
    Mode.COMPETITIVE: ModeWords(
        _("Competitive"),
        _("2 to 8 players or teams take turns."),
        _(
            "Take turns clockwise, youngest first. Whoever answers peeks at the card. After a miss "
            "it stays hidden, and the next players may each try once. The most cards win."
        ),
    ),
    Mode.SOLITAIRE: ModeWords(
        _("Solitaire"),
        _("One player, until the first miss."),
        _("Play alone, until the first miss. Your score is the cards that you won."),
    ),
}
