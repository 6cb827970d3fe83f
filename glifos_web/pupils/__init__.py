"""Class lists and their reader, speakers and teams."""
