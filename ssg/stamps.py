"""How a file proves that ssg wrote it, and that nobody has since edited, copied or renamed it.

The proof is a digest of its contents, its path and the command that made it. A page ends with that, and
a media file is named by it. For any other file it goes in a receipt: see `native/output.py`.
"""

import hashlib
import posixpath
import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from ssg.source.story_files import normalized

SELF_NAMED = "[0-9a-f]" * 16 + ".*"
_STAMP = re.compile(rb"\n<!-- ssg ([0-9a-f]{16}) -->\n\Z")


def self_named(content: bytes, suffix: str, command: str) -> str:
    """A name for a file that only this command would give to these contents."""
    return f"{proof_of([content], suffix, command).decode()}{suffix}"


def names_itself(path: str, content: bytes, command: str) -> bool:
    name = posixpath.basename(path)
    return fnmatchcase(name, SELF_NAMED) and name == self_named(content, posixpath.splitext(name)[1], command)


def stamped(page: Sequence[bytes], path: str, command: str) -> Sequence[bytes]:
    """For HTML or Markdown, which can end with a comment."""
    pieces = list(map(_with_plain_newlines, page))
    return [*pieces, b"\n<!-- ssg %s -->\n" % proof_of(pieces, path, command)]


def as_published(pieces: Sequence[bytes], path: str, command: str) -> Sequence[bytes]:
    return stamped(pieces, path, command) if is_page(path) else pieces


def is_page(path: str) -> bool:
    return path.endswith(".html")


def is_stamped(content: bytes, path: str, command: str) -> bool:
    content = _with_plain_newlines(content)  # Git may have converted those of a published page.
    stamp = _STAMP.search(content, max(0, len(content) - 64))
    return stamp is not None and stamp[1] == proof_of([memoryview(content)[: stamp.start()]], path, command)


def proof_of(pieces: Iterable[bytes | memoryview], path: str, command: str) -> bytes:
    digest = hashlib.sha256(f"{command}\0{normalized(path).lower()}\0".encode())
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()[:16].encode()


def _with_plain_newlines(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n") if b"\r" in content else content
