"""The files that a browser needs: our own in `web/`, and the libraries that the package's build fetched."""

from pathlib import Path

from ssg.diagnostics import WrongCall

WEB = Path(__file__).parent / "web"
LIBRARIES = WEB.parent.parent / "_generated/editor"


def front_end_files() -> dict[str, Path]:
    """By address. A bundle takes the place of the file of ours that lists what goes into it."""
    if not (LIBRARIES / "libraries.js").exists():
        raise WrongCall(
            "This copy of ssg has no editor, because its libraries could not be fetched from npm when it was "
            "installed. Install it again while you are online, or from a wheel. Every other command works."
        )
    files = ((folder, file) for folder in (WEB, LIBRARIES) for file in sorted(folder.rglob("*.*")))
    return {file.relative_to(folder).as_posix(): file for folder, file in files if file.suffix != ".ts"}
