"""`SSG_SWEEP=1` asks for every case of the widest tests, where a plain run takes a few."""

import os

IS_SWEEP = bool(os.environ.get("SSG_SWEEP"))
