"""Glifos, a memory card game for the classroom."""

from glifos_web.app import create_app

__all__ = ["create_app"]
