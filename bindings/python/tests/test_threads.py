import _thread
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mazewise
from mazewise import Contest, Maze, Puzzle, Router
from support import any_cell, costs_of, dijkstra


def test_threads_share_one_router():
    walls = mazewise.generate("loops", 41, seed=1).walls
    router = Router(walls)

    def check(seed):
        rng = np.random.default_rng(seed)
        start = tuple(rng.choice(np.argwhere(~walls)).tolist())
        settled = dijkstra(costs_of(walls), start)
        ends = [any_cell(rng, walls.shape) for _ in range(100)]
        paths = [router.path(start, end) for end in ends]
        expected = [settled.get(end, np.inf) for end in ends]
        assert [np.inf if path is None else len(path) - 1 for path in paths] == expected
        assert router.distances([(start, end) for end in ends]).tolist() == expected

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(check, range(12)))


def endless_count():
    field = Maze(np.zeros((40, 40)), start=(0, 0), exit=(39, 39))
    return lambda: field.count(time_limit=None, threads=2)


def endless_batch():
    router = Router(costs=np.random.default_rng(1).uniform(1, 9, (300, 300)))
    pairs = np.random.default_rng(2).integers(300, size=(500_000, 4))
    return lambda: router.distances(pairs)


def endless_puzzle():
    return lambda: Puzzle.generate("zip", 100, seed=1, time_limit=None)


def long_reading():
    text = (b"3,1," * 2_000 + b"2\n") * 20_000
    return lambda: mazewise.parse(text, costs=True)


def endless_contest():
    return lambda: Contest.generate("exact", 10**9, seed=1)


@pytest.mark.parametrize(
    "make", [endless_count, endless_batch, endless_puzzle, endless_contest, long_reading]
)
def test_ctrl_c_stops_long_work(make):
    """The timer can fire only if the work has released the GIL."""
    work = make()
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    deadline = time.monotonic() + 30
    while is_busy():
        assert time.monotonic() < deadline, "the work goes on"


def is_busy():
    before = time.process_time()
    time.sleep(0.1)
    return time.process_time() - before > 0.01
