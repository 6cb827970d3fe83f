"""Teachers' own decks, the ready-made ones, and their pictures."""
