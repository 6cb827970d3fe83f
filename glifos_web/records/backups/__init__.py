"""Writing, keeping, checking and restoring backups."""
