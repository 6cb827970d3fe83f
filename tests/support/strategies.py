from random import Random

from hypothesis import strategies as st

from glifos_web.game.cards import shuffled_deck
from glifos_web.game.settings import Drawn, Mode, Settings


@st.composite
def deals(draw):
    """Settings of any mode, and a deck for them."""
    mode, row_size = draw(st.sampled_from(Mode)), draw(st.integers(3, 8))
    settings = Settings(
        mode=mode,
        memorize_seconds=draw(st.sampled_from([0, 3, 15])),
        refill_seconds=draw(st.sampled_from([0, 4])),
        questions=draw(st.sampled_from([1, 3, 12, 48 - row_size])),
        row_size=row_size,
        drawn=draw(st.sampled_from(Drawn)),
        players=tuple("ABCDEFGH"[: draw(st.sampled_from(mode.seats))]),
    )
    return settings, shuffled_deck(row_size, Random(draw(st.integers(0, 999))))
