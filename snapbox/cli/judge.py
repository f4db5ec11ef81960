"""`snapbox judge`."""

import codecs
from collections.abc import Iterator
from itertools import count
from typing import IO

import click

from snapbox.cli.cases import outcome, read_case
from snapbox.errors import SnapboxError

LONGEST_LINE = 10_000_000


@click.command()
@click.argument("file", type=click.File("rb"))
def judge(file: IO[bytes]) -> None:
    """Judge the games in a JSON Lines FILE (- for standard input), and print each outcome."""
    lines = _lines(file)
    for number in count(1):
        try:
            line = next(lines, None)
            if line is None:
                return
            if line.strip():
                click.echo(outcome(read_case(line)))
        except SnapboxError as error:
            raise SnapboxError(f"line {number}: {error.cause}", error.cure) from None


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    room = len(codecs.BOM_UTF8) + LONGEST_LINE + len(b"\r\n") + 1
    while line := file.readline(room):
        if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise SnapboxError("the file is in UTF-16", "Save it as UTF-8")
        # On any line, because files get joined.
        line = line.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n")
        if len(line) > LONGEST_LINE:
            raise SnapboxError("it is over 10 MB", "Put each case on a line of its own")
        yield line
