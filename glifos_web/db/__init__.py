"""The database: its engine, the one way to write, the tables and their migrations."""
