"""Warns of a page that is too large for a host."""

import heapq
from collections.abc import Mapping

from ssg import limits
from ssg.diagnostics import Place, Report

# From the largest down. docs/guide/publishing.md lists these too.
_HOSTS = (
    (
        100 * limits.MEGABYTE,
        "GitHub refuses a file over 100 MB, and Netlify Drop may stall on one over 10 MB",
    ),
    (10 * limits.MEGABYTE, "Netlify Drop may stall on a file over 10 MB, and it is slow on a phone"),
)


def warn_of_weight(name: str, size: int, parts: Mapping[tuple[str, Place], int], report: Report) -> None:
    """`parts` has the bytes that each chapter and media file adds to it, by path and place."""
    trouble = next((trouble for limit, trouble in _HOSTS if size > limit), None)
    if not trouble:
        return
    heaviest = heapq.nlargest(3, parts, key=lambda part: parts[part])
    listed = ", ".join(f"{part[0]} ({parts[part] / limits.MEGABYTE:.2f} MB)" for part in heaviest)
    message = f"{name} is {size / limits.MEGABYTE:.1f} MB. {trouble}." + f" Heaviest: {listed}." * (
        len(parts) > 1
    )
    cure = "Make sound and video smaller, build with --media-folder, or split the story into a shelf."
    report.warning("heavy-page", heaviest[0][1], message, cure)
