"""The card game Snap on a Raspberry Pi, refereed to the microsecond.

The public interface is the `snapbox` command and `snapbox.testing`. Every other module is private.
"""
