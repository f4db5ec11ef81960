"""`snapbox history`: the saved games, as a table, as JSON, or slap by slap for a spreadsheet."""

import csv
import json
import sys
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import click

from snapbox.errors import SnapboxError
from snapbox.game.rules import SECOND
from snapbox.store import places
from snapbox.store.archive import Entry, SlapRow, entries, game_lines, slap_rows
from snapbox.store.database import DamagedError

_ROW = "{:>5}  {:<16}  {:<11}  {:>6}  {:>4}  {:>7}  {:>5}  {}"


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the games as a JSON array.")
@click.option("--csv", "as_csv", is_flag=True, help="Print every slap, for a spreadsheet.")
def history(as_json: bool, as_csv: bool) -> None:
    """List the saved games, oldest first."""
    if as_json and as_csv:
        raise SnapboxError("--json and --csv cannot go together", "Choose one")
    folder = places.games_folder()
    rest = entries(folder)
    first = next(rest, None)  # so that nothing is printed if the file cannot be read
    games = chain([first], rest) if first else ()
    if as_json:
        _print_json(games)
    elif as_csv:
        _print_csv(folder, games)
    elif first:
        _print_table(games)
    else:
        click.echo(f"No games have been saved in {click.format_filename(folder)} yet.", err=True)
    sys.stdout.flush()  # here, where click deals with a closed pipe


def _print_table(games: Iterable[Entry]) -> None:
    print(_ROW.format("id", "started", "preset", "people", "bots", "minutes", "races", "result"))
    for game in games:
        summary = game.summary
        minutes, seconds = divmod(summary.played_us // SECOND, 60)
        table = (summary.preset, len(summary.people), len(summary.bots))
        play = (f"{minutes}:{seconds:02}", summary.races, _result(game))
        print(_ROW.format(game.id, f"{game.started:%Y-%m-%d %H:%M}", *table, *play))


def _result(game: Entry) -> str:
    summary = game.summary
    if game.behind:
        return "not saved to the end"
    if not summary.is_finished:
        return "not finished" + " (given up)" * bool(summary.ending)
    winners = [f"{seat}{' (bot)' * (seat in summary.bots)}" for seat in summary.winners]
    return f"seats {', '.join(winners)} shared" if len(winners) != 1 else f"seat {winners[0]} won"


def _print_json(games: Iterable[Entry]) -> None:
    before = "[\n  "
    for game in games:
        print(before + json.dumps(_described(game)), end="")
        before = ",\n  "
    print("[]" if before.startswith("[") else "\n]")


def _described(game: Entry) -> dict[str, object]:
    summary = game.summary
    return {
        "id": game.id,
        "finished": summary.is_finished,
        "started": game.started.isoformat(),
        "preset": summary.preset,
        "people": summary.people,
        "bots": summary.bots,
        "seconds": summary.played_us / SECOND,
        "turns": summary.turns,
        "races": summary.races,
        "winners": summary.winners,
        "ending": "not-saved" if game.behind else summary.ending,
    }


def _print_csv(folder: Path, games: Iterable[Entry]) -> None:
    sheet = csv.writer(sys.stdout, lineterminator="\n")
    sheet.writerow(("game", "started", *SlapRow._fields))
    damage = None
    for game in games:
        started = f"{game.started:%Y-%m-%d %H:%M:%S}"
        try:
            slaps = slap_rows(game_lines(folder, game.id))
        except DamagedError as error:
            damage = damage or error  # the games after it are still worth having
        else:
            sheet.writerows((game.id, started, *slap) for slap in slaps)
    if damage:
        raise damage
