"""What a request says about htmx."""

from flask import request


def is_swap() -> bool:
    """Whether a fragment is wanted, to go into a page that is already there."""
    return "HX-Request" in request.headers
