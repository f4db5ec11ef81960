"""A scoreboard in the terminal: snapbox play --events - | python3 examples/scoreboard.py"""

import json
import sys
from collections import Counter

races: Counter[int] = Counter()
for line in sys.stdin:
    event = json.loads(line)
    if event["event"] == "deal":
        races = Counter(dict.fromkeys(event["seats"], 0))
    elif event["event"] in ("snap", "snap-pot"):
        races[event["seat"]] += 1
        print("  ".join(f"seat {seat}: {won}" for seat, won in sorted(races.items())), flush=True)
    elif event["event"] == "end":
        print("Winners:", *event["winners"], flush=True)
