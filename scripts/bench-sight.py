#!/usr/bin/env python3
"""Times `sight` beside libtcod's symmetric shadowcasting, on the same maps and from the same cells.

usage: bench-sight.py GAME     (needs numpy and tcod)

Both are timed in CPU time (user + system), in turns, and the best of five rounds counts. The game's start-up
and the cost of calling libtcod from Python are measured and subtracted.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tcod
from tcod.cffi import ffi, lib

ROUNDS = 5
# As in src/cli/sight.rs.
PRIME_STRIDE = 7919


class Case(NamedTuple):
    side: int
    density: float
    radius: int  # 0 is no limit
    views: int


CASES = [
    Case(25, 0.2, 9, 100_000),
    Case(100, 0.0, 0, 5_000),
    Case(100, 0.03, 0, 5_000),
    Case(100, 0.25, 0, 40_000),
    Case(100, 0.1, 10, 40_000),
    Case(1000, 0.1, 10, 100_000),
]
# libtcod clears the whole map for each view, so it gets fewer of them on a large one.
MOST_CELLS_CLEARED = 400_000_000


def game_seconds(game: str, path: Path, case: Case, views: int) -> float:
    radius = ["--radius", str(case.radius)] if case.radius else []
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([game, "sight", path, "--survey", str(views), *radius], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def libtcod_seconds(blocked: np.ndarray, cells: list[tuple[int, int]], radius: int) -> float:
    # Three bytes a cell: transparent, walkable, in view.
    flags = np.zeros((*blocked.shape, 3), dtype=bool)
    flags[..., 0] = ~blocked
    buffer = ffi.from_buffer("struct TCOD_MapCell*", flags)
    grid = ffi.new("struct TCOD_Map*", (blocked.shape[1], blocked.shape[0], blocked.size, buffer))
    compute, method = lib.TCOD_map_compute_fov, tcod.constants.FOV_SYMMETRIC_SHADOWCAST
    start = time.process_time()
    for x, y in cells:
        compute(grid, x, y, radius, True, method)
    seconds = time.process_time() - start
    assert flags[..., 2].any(), "libtcod saw nothing"
    return seconds


def measure(game: str, path: Path, case: Case) -> tuple[float, float]:
    """Microseconds a view: the game's, and libtcod's."""
    blocked = np.random.default_rng(1).random((case.side, case.side)) < case.density
    path.write_text("".join("".join(row) + "\n" for row in np.where(blocked, "#", ".")))
    clear = np.argwhere(~blocked)
    count = min(case.views, MOST_CELLS_CLEARED // blocked.size)
    cells = [(int(x), int(y)) for y, x in clear[np.arange(count) * PRIME_STRIDE % len(clear)]]
    rounds = [
        (
            game_seconds(game, path, case, case.views),
            game_seconds(game, path, case, 0),
            libtcod_seconds(blocked, cells, case.radius),
            libtcod_seconds(np.zeros((1, 1), dtype=bool), [(0, 0)] * count, 0),
        )
        for _ in range(ROUNDS)
    ]
    ours, start_up, theirs, calls = map(min, zip(*rounds))
    return 1e6 * (ours - start_up) / case.views, 1e6 * (theirs - calls) / count


def main(game: str) -> None:
    print(f"| Map | Blocked | Radius | Crazy Marbles, µs | tcod {tcod.__version__}, µs | Ratio |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for case in CASES:
            ours, theirs = measure(game, Path(folder, "map.txt"), case)
            setting = f"{case.side} × {case.side} | {case.density:.0%} | {case.radius or 'none'}"
            print(f"| {setting} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.1f} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
