"""Brings a laptop's decks and pictures into the acting teacher's account."""

from collections.abc import Collection
from itertools import count

from sqlalchemy import Connection, insert, select, update

from glifos_web.db import owner
from glifos_web.db.engine import db
from glifos_web.db.models import OwnDeck, Picture, new_deck_key
from glifos_web.game.items import MAX_DECK_NAME_LENGTH
from glifos_web.rounds.classes import name_key


def bring_in(source: Connection) -> int:
    """Gives how many decks were added. One that differs from its copy here is added beside it."""
    teacher_id, own, added = owner.teacher_id(), _own_decks(), 0
    known = set(db.session.scalars(select(Picture.digest).where(owner.owns(Picture.teacher_id))))
    for digest, data in source.execute(select(Picture.digest, Picture.data)):
        if digest not in known:
            row = {"teacher_id": teacher_id, "digest": digest, "data": data}
            db.session.execute(insert(Picture).values(row))
    for key, name, items in source.execute(select(OwnDeck.key, OwnDeck.name, OwnDeck.items)):
        if all(deck.items != items for deck in own):
            key = new_deck_key() if any(deck.key == key for deck in own) else key
            name = free_name(name, [deck.name for deck in own])
            own.append(OwnDeck(teacher_id=teacher_id, key=key, name=name, items=items))
            db.session.add(own[-1])
            added += 1
    return added


def adopt() -> None:
    """Take over the decks from before these records had accounts."""
    names = [deck.name for deck in _own_decks()]
    for deck in db.session.scalars(select(OwnDeck).where(OwnDeck.teacher_id.is_(None))).all():
        deck.name, deck.teacher_id = free_name(deck.name, names), owner.teacher_id()
        names.append(deck.name)
    unowned = update(Picture).where(Picture.teacher_id.is_(None))
    db.session.execute(unowned.values(teacher_id=owner.teacher_id()))


def free_name(name: str, taken: Collection[str]) -> str:
    """`Verbs`, or else `Verbs (2)`."""
    keys = set(map(name_key, taken))
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (name[: MAX_DECK_NAME_LENGTH - len(ending)] + ending for ending in endings)
    return next(free for free in names if name_key(free) not in keys)


def _own_decks() -> list[OwnDeck]:
    return list(db.session.scalars(select(OwnDeck).where(owner.owns(OwnDeck.teacher_id))))
