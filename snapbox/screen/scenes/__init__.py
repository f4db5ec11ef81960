"""What each scene looks like: pure functions from a view and a moment to decals and motions."""
