"""Which items of a teacher's deck a page shows in the places of the six symbols.

A page of one round calls `use_items()`, much as it takes the class's language. The card macros and
the naming filters then need nothing more. A page of several rounds passes each round's items.
"""

from collections.abc import Sequence

from flask import g, url_for

from glifos_web.game.cards import Symbol
from glifos_web.game.items import Item

_PLACES = {symbol: place for place, symbol in enumerate(Symbol)}


def use_items(items: Sequence[Item]) -> None:
    g.round_items = items


def use_picture_endpoint(endpoint: str) -> None:
    """For devices, which cannot reach the teacher's pages."""
    g.picture_endpoint = endpoint


def page_items() -> Sequence[Item]:
    """Empty for the hieroglyphs."""
    items: Sequence[Item] = g.get("round_items", ())
    return items


def item_at(value: object, items: Sequence[Item] | None = None) -> Item | None:
    """The item in a symbol's place. None for a color, and with the hieroglyphs."""
    items = page_items() if items is None else items
    return items[_PLACES[value]] if items and isinstance(value, Symbol) else None


def picture_url(picture: str) -> str:
    """It depends on the picture alone, and so says nothing about where a card lies."""
    if "." in picture:
        return url_for("static", filename=f"img/decks/{picture}")
    return url_for(g.get("picture_endpoint", "decks.picture"), digest=picture)
