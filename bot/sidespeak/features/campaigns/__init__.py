"""Starting and running a campaign and its game sessions."""
