"""The rules. No clock, I/O, thread or global random: time and chance are passed in."""
