"""Programs that run inside the gpio-sim guest. Each prints what it saw; the tests judge it."""

import json


def report(result):
    # A serial port that is opened can send a stray byte first.
    print("\nRESULT", json.dumps(result))
