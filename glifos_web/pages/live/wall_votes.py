"""What the wall may show of a room. Like the table, it lists what is public and nothing else."""

from typing import NamedTuple

from glifos_web.db.models import BallotStage, Room
from glifos_web.game.state import Phase
from glifos_web.pages.live import doorway
from glifos_web.pages.live.scene import Scene
from glifos_web.records.devices import remotes, rooms, votes
from glifos_web.web import clock


class Audience(NamedTuple):
    way: doorway.Way | None
    """How to join; None unless devices vote in the round on this wall."""
    locked: bool
    devices: int
    counts_hands: bool
    has_panel: bool
    ballot: votes.Ballot | None
    voted: int
    hands: votes.Spread
    spread: votes.Spread
    """Empty until the teacher asks for it."""
    is_live: bool
    """A press or a vote can arrive at any moment."""
    polls_with: dict[str, int]
    most_hands: int = votes.MAX_HANDS


def audience_of(room: Room, scene: Scene) -> Audience:
    now, is_here = clock.now(), room.is_open and room.round_id == scene.round_id
    way = doorway.for_pupils(room) if is_here else None
    has_panel = scene.table.settings.mode.is_group and (room.hands or way is not None)
    ballot = scene.ballot if has_panel else None
    cast = votes.spread(ballot) if ballot and way else votes.Spread()
    hands = votes.hands(ballot) if ballot and room.hands else votes.Spread()
    has_remote = is_here and remotes.is_paired(room, now)
    # "Play again" on the remote deals a round that this wall has to follow.
    follows = {"follows": 1} if has_remote and scene.table.phase is Phase.OVER else {}
    return Audience(
        way=way,
        locked=room.locked,
        devices=rooms.headcount(room, now) if way else 0,
        counts_hands=room.hands,
        has_panel=has_panel,
        ballot=ballot,
        voted=cast.total(),
        hands=hands,
        spread=_shown(ballot, cast, hands) if ballot else votes.Spread(),
        is_live=has_remote or bool(way and ballot and ballot.is_open),
        polls_with={"activity": room.activity, **follows},
    )


def _shown(ballot: votes.Ballot, cast: votes.Spread, hands: votes.Spread) -> votes.Spread:
    """Hands stand in for a second vote, so they replace the first and give way to the second."""
    if ballot.step is BallotStage.SECOND_SHOWN:
        return cast or hands
    return hands or (cast if ballot.is_shown else votes.Spread())
