"""Which pin serves what. The software and the drawings in hardware/ both take it from here.

Index 0 of each list is seat 1. Every button closes its pin to ground; a lamp is lit by a high.
"""

# A seat's button has the seat's number. These are shortcuts, and all can be done without them.
TABLE_BUTTON = 13
MENU_BUTTON = 14
NEXT_BUTTON = 15
CHANGE_BUTTON = 16
PREVIOUS_BUTTON = 17
LOWER_BUTTON = 18

# BCM numbers. GPIO 9 to 27 are pulled down at boot, so lamps there start dark.
PI_BUTTONS = tuple(range(4, 16))
PI_LAMPS = tuple(range(16, 28))
PI_TABLE_BUTTON = 2
PI_SHUTDOWN_BUTTON = 3
PI_GPIOS = range(28)
PI_RESERVED = {
    0: "a HAT's memory chip",
    1: "a HAT's memory chip",
    PI_SHUTDOWN_BUTTON: "the shutdown button",
}
PI_SERIAL_CONSOLE = (14, 15)
PI_SPI = (7, 8, 9, 10, 11)

# GP numbers. The extra buttons are the shortcuts: table, menu, next, change.
PICO_BUTTONS = tuple(range(12))
PICO_EXTRA_BUTTONS = (12, 13, 14, 15)
PICO_MARKER = 16  # the firmware stamps its own changes of this pin, so it stays unconnected
PICO_LAMP_LATCH = 17
PICO_LAMP_CLOCK = 18
PICO_LAMP_DATA = 19
PICO_SPI_INPUT = 20  # taken by the SPI that drives the lamps, so it stays unconnected
# Outputs of two chained 74HC595: 0 to 7 are QA to QH of the one that the Pico feeds.
PICO_LAMPS = tuple(range(12))

# What each input cannot tell apart: the tie window of the index-card game.
PI_TIE_WINDOW_US = 200
PICO_TIE_WINDOW_US = 20
