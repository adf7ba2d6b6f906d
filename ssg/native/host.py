"""This computer as a host. Each native library is loaded only once a story needs it."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from ssg.host import BadTeX, Call, Host
from ssg.native.disk_store import DiskStore
from ssg.native.workers import in_processes, on_threads
from ssg.prepared import Prepared


def _with_script(script: str, work: Callable[[Call], Any]) -> Any:
    from ssg.native.v8 import with_script

    return with_script(script, work)


def _prepare_raster(content: bytes, keeps_pixels: bool) -> Prepared:
    from ssg.native.rasters import prepare_raster

    return prepare_raster(content, keeps_pixels)


def _to_mathml(tex: str, is_display: bool, macros: Mapping[str, str]) -> str:
    from math_core import LatexError

    try:
        return str(_converter(tuple(macros.items())).convert_with_local_state(tex, displaystyle=is_display))
    except LatexError as error:
        offset, _, reason = str(error).partition(": ")
        raise BadTeX(int(offset) if offset.isdecimal() else 0, reason) from None


@lru_cache(maxsize=8)
def _converter(macros: tuple[tuple[str, str], ...]) -> Any:
    from math_core import LatexToMathML

    return LatexToMathML(fancy_error=False, allow_unreliable_rendering=True, macros=dict(macros))


NATIVE = Host(
    on_threads=on_threads, with_script=_with_script, prepare_raster=_prepare_raster, to_mathml=_to_mathml
)
"""For a caller of the library. It writes nothing, and starts no process, which would run the caller again."""


def command_host(show_progress: Callable[[str], None], keeps_results: bool = True) -> Host:
    store = DiskStore() if keeps_results else None
    return NATIVE._replace(in_processes=in_processes, store=store, show_progress=show_progress)
