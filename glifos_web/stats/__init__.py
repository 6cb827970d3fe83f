"""Answers in, figures out. Nothing here knows Flask or the database."""
