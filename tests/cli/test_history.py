import csv
import io
import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from snapbox.cli.history import history
from snapbox.errors import SnapboxError
from snapbox.game.events import Ended, Slapped, Turned, Won
from snapbox.store import database
from tests.store.played import played, save


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path))
    return tmp_path


@pytest.fixture
def evening(folder):
    given_up = (*played(2)[:20], Ended(played(2)[20].at_us, (), "given-up"))
    games = [played(1), given_up, played(3)[:30]]
    save(folder, *games)
    return games


def run(*arguments):
    return CliRunner().invoke(history, arguments, catch_exceptions=False)


def test_with_no_games_each_form_is_empty_and_nothing_is_created(folder):
    assert (run().stdout, "No games" in run().stderr) == ("", True)
    assert json.loads(run("--json").stdout) == []
    assert run("--csv").stdout.count("\n") == 1
    assert list(folder.iterdir()) == []


def test_the_table_has_a_line_a_game(evening):
    heading, won, given_up, unfinished = run().stdout.splitlines()
    assert heading.split()[:2] == ["id", "started"]
    assert won.endswith(f"seat {evening[0][-1].winners[0]} won")
    assert won.split()[3:7] == ["party", "4", "0", "2:00"]
    assert given_up.endswith("not finished (given up)")
    assert unfinished.endswith("not finished")


def test_json_says_which_games_were_finished(evening):
    games = json.loads(run("--json").stdout)
    assert [(game["id"], game["finished"]) for game in games] == [(1, True), (2, False), (3, False)]
    assert games[0]["winners"] == list(evening[0][-1].winners)
    assert games[0]["turns"] == sum(isinstance(event, Turned) for event in evening[0])
    assert (games[2]["people"], games[2]["bots"]) == ([1, 2, 3], [4])


def test_csv_has_every_slap_with_its_stamp(evening):
    rows = list(csv.DictReader(io.StringIO(run("--csv").stdout)))
    assert [(row["game"], row["seat"], row["stamp_us"], row["verdict"]) for row in rows] == [
        (str(number), str(event.seat), str(event.at_us), event.verdict)
        for number, game in enumerate(evening, 1)
        for event in game
        if isinstance(event, Slapped)
    ]
    winners = [event.seat for game in evening for event in game if isinstance(event, Won)]
    assert [int(row["seat"]) for row in rows if row["outcome"] == "won"] == winners


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]])
def test_a_damaged_file_is_named_and_left_where_it_is(folder, form):
    (folder / "games.db").write_bytes(b"garbage")
    result = CliRunner().invoke(history, form)
    assert (result.stdout, "games.db is damaged" in str(result.exception)) == ("", True)
    assert [path.name for path in folder.iterdir()] == ["games.db"]


def test_every_form_names_a_spoilt_game_and_goes_on(folder, evening):
    with database.writing(folder) as file:
        file.execute("UPDATE games SET summary = '{' WHERE id = 1")
    table, as_json, sheet = results = [run(), run("--json"), run("--csv")]
    assert [line.split()[0] for line in table.stdout.splitlines()] == ["id", "2", "3"]
    assert [game["id"] for game in json.loads(as_json.stdout)] == [2, 3]
    assert {row["game"] for row in csv.DictReader(io.StringIO(sheet.stdout))} == {"2", "3"}
    for result in results:
        assert (result.exit_code, result.stderr.count("\n")) == (0, 1)
        assert "game 1 is damaged" in result.stderr


def test_a_file_with_a_damaged_header_is_named_read_and_left_as_it_is(folder, evening):
    whole = run("--csv").stdout
    path = folder / "games.db"
    path.write_bytes(damaged := bytes(100) + path.read_bytes()[100:])
    result = run("--csv")
    assert (result.stdout, path.read_bytes()) == (whole, damaged)
    assert "games.db is damaged" in result.stderr


def test_json_and_csv_together_are_refused():
    with pytest.raises(SnapboxError, match="Choose one"):
        run("--json", "--csv")


@pytest.mark.parametrize("form", [[], ["--csv"]])
def test_a_closed_pipe_ends_it_quietly(evening, form):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-c", "from snapbox.cli.history import history; history()", *form]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert result.stderr == b""
