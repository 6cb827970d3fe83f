"""A teacher's room, and the pupils' devices in it."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, func, select, update
from sqlalchemy.orm import joinedload

from glifos_web.db import owner, tokens
from glifos_web.db.engine import db, writing
from glifos_web.db.expiry import has_expired
from glifos_web.db.models import SCHOOL_DAY, Device, Remote, Room, Round
from glifos_web.web import clock, rate_limit

MAX_DEVICES = 200
# A longer key would make the QR code too fine to scan from the back row.
KEY_BYTES = 8

_LAPTOPS_ROOM = select(Room).where(Room.teacher_id.is_(None)).order_by(Room.id).limit(1)
_TEACHERS_ROOM = select(Room).where(Room.teacher_id == bindparam("teacher_id"))
_HAS_DEVICE = (
    Device.room_id == Room.id,
    Device.digest == bindparam("digest"),
    Device.expires_at > bindparam("now"),
    Room.is_open,
)
_ROOM_OF_DEVICE = select(Room).where(*_HAS_DEVICE).options(joinedload(Room.round))
_VERSION = select(Room.revision, Round.moves).outerjoin(Room.round).where(*_HAS_DEVICE)
_HEADCOUNT = select(func.count()).where(
    Device.room_id == bindparam("room_id"), Device.expires_at > bindparam("now")
)
_BUMP_VERSION = (
    update(Room)
    .where(Room.id == bindparam("room_id"))
    .values(activity=Room.activity + 1, revision=Room.revision + bindparam("screens"))
)


class Locked(Exception):
    """The teacher lets no more devices in."""


class Full(Exception):
    """The room has MAX_DEVICES."""


def find_room() -> Room | None:
    """None until the teacher first switches something on."""
    if teacher_id := owner.teacher_id():
        return db.session.scalar(_TEACHERS_ROOM, {"teacher_id": teacher_id})
    return db.session.scalar(_LAPTOPS_ROOM)


def get_or_create_room() -> Room:
    with writing():
        room = find_room() or Room(teacher_id=owner.teacher_id())
        db.session.add(room)
        db.session.flush()
    return room


def bump_version(room: Room, *, new_screen: bool = True) -> None:
    """Tell the polls of a change. It also locks the room's row, so a room's writers take turns."""
    db.session.connection().execute(_BUMP_VERSION, {"room_id": room.id, "screens": int(new_screen)})
    if new_screen:
        db.session.refresh(room, ["revision", "activity"])


def open_up(room: Room, now: datetime) -> None:
    """After a restart, the devices that were in the room carry on where they were."""
    with writing():
        bump_version(room)
        _forget_expired(now)
        if not room.is_open and not headcount(room, now):
            stop_voting(room)
        if not room.is_open and room.round and not room.round.class_session.is_open(now):
            room.round_id = None
        room.is_open = True


def suspend(room: Room) -> None:
    with writing():
        bump_version(room)
        room.is_open = False


def close(room: Room, now: datetime) -> None:
    with writing():
        suspend(room)
        stop_voting(room)
        db.session.execute(delete(Remote).where(Remote.room_id == room.id))
        room.round_id = None
        _forget_expired(now)


def start_voting(room: Room) -> None:
    if room.code is None:
        change_code(room)


def change_code(room: Room) -> None:
    """Every device has to join again, which is how a stranger is put out."""
    with writing():
        stop_voting(room)
        room.code, room.key = tokens.unused_code(Room.code), tokens.new_token(KEY_BYTES)


def stop_voting(room: Room) -> None:
    with writing():
        bump_version(room)
        db.session.execute(delete(Device).where(Device.room_id == room.id))
        room.code, room.key, room.locked = None, None, False


def set_locked(room: Room, locked: bool) -> None:
    with writing():
        bump_version(room)
        room.locked = locked


def set_hands(room: Room, hands: bool) -> None:
    with writing():
        bump_version(room)
        room.hands = hands


def set_cards(room: Room, handed_out: int) -> None:
    with writing():
        bump_version(room)
        room.cards = handed_out


def set_stage_hidden(room: Room, round_id: int, hidden: bool) -> None:
    """Only the stage of the room's own round has a say."""
    with writing(round_id):
        of_round = update(Room).where(Room.id == room.id, Room.round_id == round_id)
        db.session.execute(of_round.values(stage_hidden=hidden, activity=Room.activity + 1))


def set_current_round(room: Room, round_: Round) -> None:
    if room.is_open and room.round_id != round_.id:
        with writing():
            bump_version(room)
            room.round_id = round_.id
        db.session.refresh(room)


def move_to(round_: Round) -> Room | None:
    """Take the teacher's room to a round that they started or made a move in. Never for a GET."""
    room = find_room()
    if room and not (round_.mode.is_solo and _has_class_on_the_wall(room)):
        set_current_round(room, round_)
    return room


def with_code(code: int) -> Room | None:
    return db.session.scalar(select(Room).where(Room.is_open, Room.code == code))


def with_key(key: str) -> Room | None:
    if not (key.isascii() and key.isprintable() and key):
        return None
    return db.session.scalar(select(Room).where(Room.is_open, Room.key == key))


def admit(room: Room, token: str, now: datetime) -> None:
    """Let a device in, or raise Locked or Full. One that is already in may always come back."""
    # The room's row keeps the count right, so other rooms need not wait while a class joins.
    with writing(room.round_id or 0):
        bump_version(room, new_screen=False)
        if of_device(token, now) is not room:
            if room.locked:
                raise Locked
            if headcount(room, now) >= MAX_DEVICES:
                raise Full
        digest = tokens.digest(token)
        db.session.merge(Device(digest=digest, room_id=room.id, expires_at=now + SCHOOL_DAY))


def announce_change(room: Room) -> None:
    """Have the room's screens read their counts again."""
    with writing(room.round_id or 0):
        bump_version(room, new_screen=False)


def of_device(token: str, now: datetime) -> Room | None:
    return db.session.scalar(_ROOM_OF_DEVICE, {"digest": tokens.digest(token), "now": now})


def current_version(
    token: str, now: datetime, connection: Connection | None = None
) -> tuple[int, int] | None:
    """The revision of a device's room and the moves of its round: all that an idle poll reads."""
    device = {"digest": tokens.digest(token), "now": now}
    row = (connection or db.session.connection()).execute(_VERSION, device).first()
    return (row.revision, row.moves or 0) if row else None


def headcount(room: Room, now: datetime) -> int:
    found = db.session.connection().execute(_HEADCOUNT, {"room_id": room.id, "now": now})
    return found.scalar_one()


def _has_class_on_the_wall(room: Room) -> bool:
    """Then a pupil's solitaire on another screen must not take the devices."""
    if room.round is None or room.round.mode.is_solo or room.stage_hidden:
        return False
    return room.round.class_session.is_open(clock.now())


def _forget_expired(now: datetime) -> None:
    db.session.execute(delete(Device).where(has_expired(Device.expires_at, now, SCHOOL_DAY)))
    db.session.execute(delete(Remote).where(has_expired(Remote.expires_at, now, SCHOOL_DAY)))
    rate_limit.forget_expired(now)
