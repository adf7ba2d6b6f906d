"""`SSG_SWEEP=1` asks for every case of the widest tests, where a plain run takes a few."""

import itertools
import os

IS_SWEEP = bool(os.environ.get("SSG_SWEEP"))


def pairs_of(many, few):
    """Every pair in a sweep. Otherwise each of the many comes once, and the few take turns."""
    return list(itertools.product(many, few) if IS_SWEEP else zip(many, itertools.cycle(few)))
