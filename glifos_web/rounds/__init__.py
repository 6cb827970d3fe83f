"""Starting and playing a round, sessions, the settings form and polling."""
