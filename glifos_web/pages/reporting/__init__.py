"""What the reports, the classes' pages and the downloads share."""
