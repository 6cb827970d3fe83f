"""What the wall may show of a room. Like the table, it lists what is public and nothing else."""

from typing import NamedTuple

from glifos_web.db.models import BallotStage, Room
from glifos_web.game.state import Phase
from glifos_web.votes import ballots, join_links, remotes, rooms
from glifos_web.votes.round_view import RoundView
from glifos_web.web import clock


class VotePanel(NamedTuple):
    join_link: join_links.JoinLink | None
    """How to join; None unless devices vote in the round on this wall."""
    locked: bool
    devices: int
    counts_hands: bool
    has_panel: bool
    ballot: ballots.Ballot | None
    voted: int
    hands: ballots.VoteCounts
    spread: ballots.VoteCounts
    """Empty until the teacher asks for it."""
    is_live: bool
    """A press or a vote can arrive at any moment."""
    polls_with: dict[str, int]
    most_hands: int = ballots.MAX_HANDS


def vote_panel_of(room: Room, round_view: RoundView) -> VotePanel:
    now, is_here = clock.now(), room.is_open and room.round_id == round_view.round_id
    join_link = join_links.for_pupils(room) if is_here else None
    has_panel = round_view.table.settings.mode.is_group and (room.hands or join_link is not None)
    ballot = round_view.ballot if has_panel else None
    cast = ballots.spread(ballot) if ballot and join_link else ballots.VoteCounts()
    hands = ballots.hands(ballot) if ballot and room.hands else ballots.VoteCounts()
    has_remote = is_here and remotes.is_paired(room, now)
    # "Play again" on the remote deals a round that this wall has to follow.
    follows = {"follows": 1} if has_remote and round_view.table.phase is Phase.OVER else {}
    return VotePanel(
        join_link=join_link,
        locked=room.locked,
        devices=rooms.headcount(room, now) if join_link else 0,
        counts_hands=room.hands,
        has_panel=has_panel,
        ballot=ballot,
        voted=cast.total(),
        hands=hands,
        spread=_shown(ballot, cast, hands) if ballot else ballots.VoteCounts(),
        is_live=has_remote or bool(join_link and ballot and ballot.is_open),
        polls_with={"activity": room.activity, **follows},
    )


def _shown(
    ballot: ballots.Ballot, cast: ballots.VoteCounts, hands: ballots.VoteCounts
) -> ballots.VoteCounts:
    """Hands stand in for a second vote, so they replace the first and give way to the second."""
    if ballot.step is BallotStage.SECOND_SHOWN:
        return cast or hands
    return hands or (cast if ballot.is_shown else ballots.VoteCounts())
