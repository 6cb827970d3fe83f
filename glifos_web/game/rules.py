"""How moves and time change a round."""

from collections.abc import Callable, Iterable

from glifos_web.game.cards import Card, Deck
from glifos_web.game.moves import Action, IllegalMove, Move
from glifos_web.game.score import settles_turn
from glifos_web.game.settings import Settings
from glifos_web.game.state import Answer, Ending, Interrupted, Phase, Place, State

_MAIN_ACTION = {
    Phase.READY: Action.BEGIN,
    Phase.MEMORIZE: Action.COVER,
    Phase.QUESTION: Action.ANSWER,
    Phase.RESULT: Action.NEXT,
    Phase.REFILL: Action.COVER,
    Phase.PAUSED: Action.RESUME,
}


def deal(settings: Settings, deck: Deck) -> State:
    row = tuple(Place(card) for card in deck[: settings.row_size])
    return State(settings, row, deck[settings.row_size :])


def replay(settings: Settings, deck: Deck, log: Iterable[Move]) -> State:
    state = deal(settings, deck)
    for move in log:
        state = play(state, move)
    return state


def play(state: State, move: Move) -> State:
    state = at_time(state, move.at)
    if not is_legal(state, move.action):
        raise IllegalMove(f"{move.action} is not allowed in {state.phase}")
    return _EFFECTS[move.action](state, move)


def at_time(state: State, now: float) -> State:
    """Cover the cards if their time has run out. That takes no move, so looking never writes."""
    limit = state.time_limit
    if limit and now >= state.since + limit:
        return _cover(state, Move(Action.COVER, state.since + limit))
    return state


def legal_moves(state: State) -> frozenset[Action]:
    return frozenset(action for action in Action if is_legal(state, action))


def is_legal(state: State, action: Action) -> bool:
    if action is _MAIN_ACTION.get(state.phase):
        return True
    match action:
        case Action.UNDO:
            return state.before_answer is not None
        case Action.PAUSE:
            return state.phase not in (Phase.PAUSED, Phase.OVER)
        case Action.SHOW_AGAIN:
            return state.ending is None and _under_pause(state) is not Phase.READY
        case Action.END:
            return state.phase is not Phase.OVER
    return False


def undo_gives_look(state: State) -> bool:
    """Whether Undo would let the players see cards again that a later question can ask about.

    Once an answer's card has left the row, the new card has been shown, or the round is over and
    its report shows the whole row. After the last question, neither can help.
    """
    before = state.before_answer
    if before is None or before.turn == state.settings.questions:
        return False
    return (state.won, state.box) != (before.won, before.box)


def _begin(state: State, move: Move) -> State:
    return state._replace(phase=Phase.MEMORIZE, since=move.at)


def _cover(state: State, move: Move) -> State:
    if state.interrupted:
        return _resume(state, move)
    return state._replace(
        phase=Phase.QUESTION,
        since=move.at,
        turn=state.turn + 1,
        tries=0,
        drawn=state.deck[0],
        deck=state.deck[1:],
    )


def _answer(state: State, move: Move) -> State:
    answer = _judge(state, move)
    settled = settles_turn(answer, state.settings)
    return state._replace(
        phase=Phase.RESULT if settled else Phase.QUESTION,
        since=move.at,
        tries=answer.attempt,
        answers=(*state.answers, answer),
        before_answer=state,
        ending=_ending_after(answer, state.settings) if settled else None,
    )


def _judge(state: State, move: Move) -> Answer:
    drawn = _drawn(state)
    position, asked_for = drawn.question
    if move.said is not None and move.said not in asked_for.options:
        raise IllegalMove(f"{move.said} is not a {asked_for}")
    place = state.row[position - 1]
    return Answer(
        turn=state.turn,
        attempt=state.tries + 1,
        seat=state.seat,
        question=drawn.question,
        said=move.said,
        correct=move.said == place.card.face.value(asked_for),
        row=tuple([place.card.face for place in state.row]),
        replaced=place.replaced,
        drawn=drawn.face,
        card_age=state.turn - 1 - place.joined_after,
        seconds=state.elapsed(move.at),
        at=move.at,
        corrected=bool(state.undone) and state.undone[-1].turn == state.turn,
    )


def _ending_after(answer: Answer, settings: Settings) -> Ending | None:
    if not answer.correct and settings.mode.is_run:
        return Ending.MISSED
    return Ending.COMPLETED if answer.turn == settings.questions else None


def _next(state: State, move: Move) -> State:
    """The asked card leaves the row, and the drawn card takes its place."""
    drawn, won = _drawn(state), state.answers[-1].correct
    row = list(state.row)
    asked = row[drawn.question.position - 1].card
    row[drawn.question.position - 1] = Place(drawn, state.turn, replaced=asked.face)
    return state._replace(
        phase=Phase.OVER if state.ending else Phase.REFILL,
        since=move.at,
        row=tuple(row),
        drawn=None,
        won=(*state.won, asked) if won else state.won,
        box=state.box if won else (*state.box, asked),
    )


def _pause(state: State, move: Move) -> State:
    return _interrupt(state, Phase.PAUSED, move.at)


def _resume(state: State, move: Move) -> State:
    phase, elapsed = state.interrupted[-1]
    return state._replace(phase=phase, since=move.at - elapsed, interrupted=state.interrupted[:-1])


def _show_again(state: State, move: Move) -> State:
    if state.phase is Phase.PAUSED:
        state = _resume(state, move)
    if state.phase in (Phase.MEMORIZE, Phase.REFILL):
        # The whole row covers what was on show, so there is nothing to come back to.
        return _begin(state, move)._replace(assisted=True)
    return _interrupt(state, Phase.MEMORIZE, move.at)._replace(assisted=True)


def _undo(state: State, move: Move) -> State:
    assert state.before_answer is not None
    *kept, slip = state.answers
    return state.before_answer._replace(
        since=move.at - slip.seconds,
        answers=tuple(a._replace(corrected=True) if a.turn == slip.turn else a for a in kept),
        undone=(*state.undone, slip),
        before_answer=None,
        assisted=state.assisted,
    )


def _end(state: State, move: Move) -> State:
    while state.interrupted:
        state = _resume(state, move)
    if state.phase is Phase.RESULT:
        state = _next(state, move)
    if state.ending:
        return state
    return state._replace(phase=Phase.OVER, ending=Ending.STOPPED, before_answer=None)


def _interrupt(state: State, phase: Phase, now: float) -> State:
    waiting = Interrupted(state.phase, state.elapsed(now))
    return state._replace(phase=phase, since=now, interrupted=(*state.interrupted, waiting))


def _under_pause(state: State) -> Phase:
    return state.interrupted[-1].phase if state.phase is Phase.PAUSED else state.phase


def _drawn(state: State) -> Card:
    assert state.drawn is not None
    return state.drawn


_EFFECTS: dict[Action, Callable[[State, Move], State]] = {
    Action.BEGIN: _begin,
    Action.COVER: _cover,
    Action.ANSWER: _answer,
    Action.NEXT: _next,
    Action.PAUSE: _pause,
    Action.RESUME: _resume,
    Action.SHOW_AGAIN: _show_again,
    Action.UNDO: _undo,
    Action.END: _end,
}
