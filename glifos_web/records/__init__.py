"""The database: classes, sessions, rounds and their move logs."""
