"""Where devices reach a room, for the teacher's pages to show."""

from typing import Any, NamedTuple

from flask import current_app, url_for

from glifos_web.db.models import Remote, Room
from glifos_web.votes.listener import Listener


class JoinLink(NamedTuple):
    """A keypad's address, the code to enter there, and a link that does both."""

    address: str
    code: int
    link: str


def listener() -> Listener | None:
    """None where the join pages are part of this application, or cannot be served at all."""
    return current_app.extensions.get("listener")


def can_open() -> bool:
    return listener() is not None or "join" in current_app.blueprints


def is_reachable(room: Room) -> bool:
    second = listener()
    return room.is_open and (second.address is not None if second else can_open())


def for_pupils(room: Room) -> JoinLink | None:
    if room.code is None or not is_reachable(room):
        return None
    return _join_link("join.keypad", room.code, key=room.key)


def for_remote(remote: Remote) -> JoinLink | None:
    if remote.code is None or not is_reachable(remote.room):
        return None
    return _join_link("remote.keypad", remote.code)


def _join_link(endpoint: str, code: int, **values: Any) -> JoinLink:
    address = _url(endpoint).partition("://")[2].rstrip("/")
    return JoinLink(address, code, _url(endpoint, code=code, **values))


def _url(endpoint: str, **values: Any) -> str:
    if public_url := current_app.config.get("PUBLIC_URL"):
        return f"{public_url}{url_for(endpoint, **values)}"
    second = listener()
    if second is None:
        return url_for(endpoint, _external=True, **values)
    return second.app.url_map.bind(second.address or "").build(
        endpoint, values, force_external=True
    )
