"""Firmware for stock MicroPython on a Pico. It stamps and ships; the host debounces and judges.

MicroPython has no `typing`, so only built-in types are used in annotations.
"""
