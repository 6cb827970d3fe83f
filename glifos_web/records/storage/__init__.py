"""The database as a whole: where it is, opening and upgrading it, and its failures."""
