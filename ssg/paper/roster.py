"""The list of players, read as spreadsheets save it."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ssg import limits
from ssg.diagnostics import Place, Problem, Report, nearest
from ssg.source.tables import Row, as_field, read_table
from ssg.source.volumes import Location

_TAKEN_NAMES = re.compile(r"answers|book|index|(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)
_MOST_NAME_BYTES = 100
_SAVE_AS_CSV = 'Save it from the spreadsheet as "CSV UTF-8", and name that file.'
_SUMMARY = re.compile(
    r"((grand|sub|class)[ -]?)?(sum|count|average|gesamt(summe|ergebnis)?|summe|anzahl|totale?s?|totaal"
    r"|suma|soma|somme|moyenne|promedio|média|razem|celkem|итого|всего|合計|合计)"
    r"( (geral|général|general|players|pupils|students))?[\W\d]*",
    re.I,
)
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


class Entry(NamedTuple):
    place: Place
    fields: dict[str, str]
    file_name: str


def read_roster(roster: Location, defaults: Mapping[str, str], report: Report) -> list[Entry]:
    file = str(roster)
    if file.lower().endswith(_WORKBOOKS):
        raise Problem("players", Place(file), "This is a workbook, not a CSV file.", _SAVE_AS_CSV)
    header, *rows = _table(roster.text(report), file)
    columns = _columns(header, defaults, file, report)
    rows = _players_among(rows, header, columns["name"], file, report)
    entries: dict[str, Entry] = {}
    for row in rows:
        place = Place(file, row.line)
        given = {
            field: row.cells[index] if index < len(row.cells) else "" for field, index in columns.items()
        }
        name = given["name"]
        if any(row.cells[len(header.cells) :]):
            message = "This row has more cells than the header."
            report.error("players", place, message, "Put a value that holds a comma in double quotes.")
        elif not name:
            report.error("players", place, "This player has no name.", "Fill it in, or remove the row.")
        elif name.casefold() in entries:
            message = f'"{name}" is already on line {entries[name.casefold()].place.line}.'
            report.error("players", place, message, "Tell the two apart, as in Sam B. and Sam K.")
        else:
            for field in (field for field, value in given.items() if not value):
                message = f'{name} has no {field}, so the story\'s own "{defaults[field]}" is used.'
                report.warning("players", place, message, "Fill in the cell.")
            fields = {**defaults, **{field: value for field, value in given.items() if value}}
            entries[name.casefold()] = Entry(
                place, fields, _file_name(name, (one.file_name for one in entries.values()))
            )
    if not rows:
        raise Problem(
            "players",
            Place(file, header.line),
            "There are no players below the header.",
            "Add a row for each.",
        )
    return list(entries.values())


def _players_among(rows: list[Row], header: Row, names: int, file: str, report: Report) -> list[Row]:
    """Without the sums at the foot of a spreadsheet, or its headings where they are repeated."""
    players = [row for row in rows if row.cells != header.cells]
    while players:
        line, cells = players[-1]
        name = "".join(cells[names : names + 1])
        title = name if name and not name.isdecimal() else next(filter(None, cells))
        if not _SUMMARY.fullmatch(title):
            break
        message = f'"{title}" looks like a sum and not a player, so it gets no packet.'
        report.warning(
            "players", Place(file, line), message, "Remove the row, or move it up if it is a player."
        )
        players.pop()
    return players


def _table(text: str, file: str) -> list[Row]:
    table = read_table(text, file, lambda headings: "name" in headings, "players")
    if not table:
        cure = 'Begin with a row of headings, one of which is "name".'
        raise Problem("players", Place(file), "This list has no name column.", cure)
    if len(table) > limits.PLAYERS + 1:
        raise Problem(
            "limit", Place(file), f"This list is over the limit of {limits.PLAYERS} players.", "Split it."
        )
    return [Row(line, [" ".join(cell.split()) for cell in cells]) for line, cells in table]


def _columns(header: Row, defaults: Mapping[str, str], file: str, report: Report) -> dict[str, int]:
    known = {as_field(field): field for field in (*defaults, "name")}
    headings = [as_field(cell) for cell in header.cells]
    columns: dict[str, int] = {}
    misspelt = set()
    place = Place(file, header.line)
    for index, heading in enumerate(headings):
        if heading in known and known[heading] in columns:
            report.error("players", place, f'There are two "{known[heading]}" columns.', "Remove one.")
        elif heading in known:
            columns[known[heading]] = index
        elif meant := nearest(heading, set(known) - set(headings), cutoff=0.75):
            message = f'The column "{header.cells[index]}" is ignored.'
            report.warning("players", place, message, f'Did you mean "{known[meant]}"?')
            misspelt.add(known[meant])
    if missing := [field for field in defaults if field not in columns and field not in misspelt]:
        listed = ", ".join(f'{field} ("{defaults[field]}")' for field in missing)
        message = f"These columns are missing, so every player gets the story's own value: {listed}."
        report.warning("players", place, message, "Add a column for each, with that heading.")
    return columns


def _file_name(name: str, others: Iterable[str]) -> str:
    """Safe on every system, in the output folder itself, and unlike any other in it."""
    stem = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]', "_", name).encode()[:_MOST_NAME_BYTES].decode(errors="ignore")
    stem = stem.strip(". ") or "player"
    if _TAKEN_NAMES.fullmatch(stem):
        stem = f"player {stem}"
    taken = {other.casefold() for other in others}
    candidates = (f"{stem}{f' {number}' * (number > 1)}.html" for number in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)
