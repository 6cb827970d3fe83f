"""Long lists, a page at a time."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

from flask import request
from werkzeug.datastructures import MultiDict

Item = TypeVar("Item")


class Page(NamedTuple):
    number: int
    last: int
    size: int
    parameter: str

    @property
    def skip(self) -> int:
        return (self.number - 1) * self.size

    def of(self, items: Sequence[Item]) -> Sequence[Item]:
        return items[self.skip : self.skip + self.size]

    def url(self, number: int) -> str:
        """This address with another page, and its filters kept."""
        query = MultiDict(request.args)
        query[self.parameter] = str(number)
        return f"?{urlencode(list(query.items(multi=True)))}"


def asked_page(items: int, size: int, parameter: str = "page") -> Page:
    """The nearest page that exists, so that a bookmark outlives a deletion."""
    last = max(1, ceil(items / size))
    return Page(min(max(1, request.args.get(parameter, 1, int)), last), last, size, parameter)
