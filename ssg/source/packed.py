"""A zip that someone has brought, such as a workbook."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from ssg import limits
from ssg.diagnostics import Place, Problem


def is_zip(content: bytes) -> bool:
    return content.startswith(b"PK\3\4")


@contextmanager
def opened_zip(content: bytes, file: str, code: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile reads no more than the size that an entry declares.
            if sum(entry.file_size for entry in archive.infolist()) > limits.BROUGHT_FILE_BYTES:
                most = limits.BROUGHT_FILE_BYTES // limits.MEGABYTE
                raise Problem(
                    "limit", Place(file), f"Unpacked, this is over the limit of {most} MB.", "Split it."
                )
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        message = "This file is damaged or cut short, or needs a password."
        raise Problem(code, Place(file), message, "Save or download it again.") from None
