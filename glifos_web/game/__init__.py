"""The rules of Glifos: a state and a move go in, a state comes out.

Nothing here reads a clock or a file. Times arrive with the moves, as seconds since the epoch.
"""
