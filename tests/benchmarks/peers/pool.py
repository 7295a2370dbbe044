"""pool.py RUNS DEPTH, with trectools."""

import sys
from pathlib import Path

from trectools import TrecPoolMaker

paths = sorted(map(str, Path(sys.argv[1]).glob("*/*")))
pool = TrecPoolMaker().make_pool_from_files(paths, strategy="topX", topX=int(sys.argv[2])).pool
print("\n".join(f"{topic}\t{doc}" for topic, docs in pool.items() for doc in docs))
