"""Rooms, the remote and votes."""
