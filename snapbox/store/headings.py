"""Tells a table's titles and header from its cards. No file says which is which."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from snapbox.store.delimited import Row

_SURE = """front, question, answer, prompt, term, definition, translation, meaning, vocabulary,
    vocab, column, field, recto, verso, reponse, terme, traduction, vocabulaire, pregunta,
    respuesta, termino, definicion, traduccion, significado, anverso, reverso, kesyon, repons,
    tradiksyon, frage, antwort, vorderseite, begriff, ubersetzung"""
"""One of these makes a header."""
_LIKELY = """back, side, face, card, rank, match, word, text, picture, image, photo, file, name,
    number, numeral, digit, letter, sum, total, result, product, fact, problem, solution, value,
    time, table, addition, multiplication, equation, expression, fraction, decimal, percent,
    percentage, country, capital, city, state, flag, element, symbol, formula, animal, sound, baby,
    colour, color, shape, date, year, event, verb, noun, infinitive, present, past, tense,
    participle, singular, plural, opposite, synonym, antonym, example, uppercase, lowercase, upper,
    lower, case, left, right, first, second, third, source, target, pinyin, romaji, kanji, reading,
    character, roman, mot, nom, nombre, pays, capitale, calcul, resultat, somme, produit, carte,
    palabra, imagen, foto, pais, numero, suma, resultado, producto, mo, imaj, wort, bild, land,
    hauptstadt, english, french, spanish, german, italian, portuguese, dutch, polish, russian,
    ukrainian, greek, latin, arabic, hebrew, hindi, chinese, japanese, korean, welsh, irish,
    turkish, haitian, creole, anglais, francais, espagnol, allemand, ingles, espanol, frances,
    aleman, kreyol, ayisyen, angle, franse, panyol, englisch, deutsch, franzosisch, italiano,
    portugues, nederlands, polski, cymraeg, en, fr, es, de, ht"""
"""A row of nothing but these is a header."""
_ASIDES = """#, no, nr, id, tag, note, comment, hint, category, topic, unit, lesson, chapter, level,
    remarque, nota, comentario"""
"""A column under one of these holds no faces."""
_FILLERS = {"the", "in", "of", "or", "a", "b", "c", "d", "la", "le", "el"}


def _listed(words: str) -> set[str]:
    return {word + s for word in words.replace(",", " ").split() for s in ("", "s")}


_SURE_WORDS, _ASIDE_WORDS = _listed(_SURE), _listed(_ASIDES)
_HEADING_WORDS = _SURE_WORDS | _ASIDE_WORDS | _listed(_LIKELY)


def without_headings(rows: Sequence[Row]) -> tuple[list[Row], list[tuple[Row, str]]]:
    """The rows of cards, and the others, each with why it was taken for no card."""
    is_wide = 2 * sum(len(_filled(row)) > 1 for row in rows) >= len(rows)
    body: list[Row] = []
    others = []
    for row in rows:
        first, *more = _filled(row)
        if first.startswith("# ") or (first.startswith("#") and is_wide and not more):
            others.append((row, "It is a comment"))
        elif is_wide and not more:
            others.append((row, "It has only one face" if body else "It is taken for a title"))
        else:
            body.append(row)
    headers = list(_headers(body))
    if not headers:
        return body, others
    header, body = headers[-1], body[len(headers) :]
    others += [(row, "It is taken for a title") for row in headers[:-1]]
    others += [
        (row, "It is taken for a header") for row in (header, *body) if row.cells == header.cells
    ]
    asides = {at for at, cell in enumerate(header.cells) if _words(cell) <= _ASIDE_WORDS}
    asides &= {at for at, cell in enumerate(header.cells) if _words(cell)}
    if asides and len(_filled(header)) - len(asides) >= 2:
        names = ", ".join(repr(header.cells[at]) for at in sorted(asides))
        others.append((header, f"No faces are taken from under {names}"))
    else:
        asides = set()
    cards = [
        row._replace(cells=tuple(cell for at, cell in enumerate(row.cells) if at not in asides))
        for row in body
        if row.cells != header.cells
    ]
    return [row for row in cards if any(row.cells)], others


def _headers(rows: Sequence[Row]) -> Iterator[Row]:
    """The header, after any rows of a title that has several cells."""
    if len(rows) < 3:
        return
    # In a list of languages, say, such words are the cards.
    if 2 * sum(map(_is_named_like_a_header, rows[1:50])) < len(rows[1:50]):
        for index, row in enumerate(rows[:3]):
            if _is_named_like_a_header(row) and (not index or _is_surely_header(row, rows[:index])):
                yield from rows[: index + 1]
                return
    if _stands_out(rows[0], rows[1:]):
        yield rows[0]


def _is_surely_header(row: Row, above: Sequence[Row]) -> bool:
    """Below other rows, it must be wider than they are, or they must be labels such as `Class:`."""
    return (
        all(
            len(_filled(each)) < len(_filled(row)) or any(cell.endswith(":") for cell in each.cells)
            for each in above
        )
        and len(_filled(row)) > 1
    )


def _is_named_like_a_header(row: Row) -> bool:
    cells = [_words(cell) for cell in _filled(row)]
    known = [bool(words) and words <= _HEADING_WORDS for words in cells]
    is_sure = any(ok and words & _SURE_WORDS for ok, words in zip(known, cells, strict=True))
    return not any(map(_is_file, row.cells)) and (all(known) or is_sure)


def _stands_out(first: Row, rest: Sequence[Row]) -> bool:
    """Plain words over a column of numbers or pictures, or capitals over small letters."""

    def columns_of(kind: Callable[[str], bool]) -> list[bool]:
        return [
            sum(kind("".join(row.cells[at : at + 1])) for row in rest) > 0.9 * len(rest)
            for at, cell in enumerate(first.cells)
            if cell
        ]

    if any(_has_digit(cell) or _is_file(cell) or len(cell) < 3 for cell in _filled(first)):
        return False
    is_capitalised = all(cell[0].isupper() for cell in _filled(first)) and len(rest) > 2
    return any(columns_of(_has_digit) + columns_of(_is_file)) or (
        is_capitalised and all(columns_of(lambda cell: cell[:1].islower()))
    )


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _words(cell: str) -> set[str]:
    """Without case, accents, or the numbering of `Side 1`."""
    bare = "".join(
        c for c in unicodedata.normalize("NFD", cell.lower()) if not unicodedata.combining(c)
    )
    return set(re.findall(r"[^\W\d_]+|^#$", bare)) - _FILLERS


def _has_digit(cell: str) -> bool:
    return any(map(str.isnumeric, cell))


def _is_file(cell: str) -> bool:
    return bool(re.search(r"\w\.(jpe?g|png|gif|webp|avif|bmp|tiff?)$", cell, re.IGNORECASE))
