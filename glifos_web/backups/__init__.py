"""Writing, validating, restoring and purging backups, and the check at start."""
