"""Tells whether two options show the same picture, whatever their files are called."""

from contextlib import suppress
from urllib.parse import unquote

from ssg.chapter.reader import ChapterReader
from ssg.diagnostics import Place, Problem
from ssg.fingerprint import fingerprint
from ssg.syntax.addresses import is_remote
from ssg.syntax.tags import Token, walk


def picture_digests(reader: ChapterReader, tokens: list[Token], place: Place) -> tuple[str, ...]:
    urls = (token["attrs"]["url"] for token in walk(tokens) if token["type"] == "image")
    return tuple(_digest(reader, url, place) for url in urls)


def _digest(reader: ChapterReader, url: str, place: Place) -> str:
    with suppress(Problem):  # Embedding the picture reports that.
        if not is_remote(url):
            return fingerprint(reader.read_file(unquote(url), place).hex())
    return url
