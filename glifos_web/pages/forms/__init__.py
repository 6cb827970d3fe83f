"""Reading and checking what a teacher types or uploads."""
