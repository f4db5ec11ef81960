"""What each scene looks like: pure functions from a view and a moment to stamps and motions."""
