#!/usr/bin/env python3
"""mazewise beside OR-Tools CP-SAT and Graphillion, on exact-length questions that it generates.

    pip install ortools==9.15.6755 graphillion==2.1 networkx
    cargo build --release && python3 benches/peers.py

Each solver gets one thread and the same time limit, and all that decide a question must agree.
mazewise is timed as a whole process. The peers' times leave out the interpreter's start, and they
get the maze already cut down to the cells that a path can use. It runs on Linux and macOS.
"""
import argparse
import json
import multiprocessing
import os
import subprocess
import sys
import time
from collections import Counter
from statistics import geometric_mean

import networkx
from graphillion import GraphSet, Universe
from ortools.sat.python import cp_model

KINDS = [["random", "--walls", "10"], ["random", "--walls", "20"], ["random", "--walls", "30"], ["rooms"], ["loops"]]
SIDES = [9, 17, 33, 65]


def usable_graph(maze, steps):
    cells = {(r, c): x for r, row in enumerate(maze.split()) for c, x in enumerate(row) if x != "#"}
    start, end = (next(cell for cell, x in cells.items() if x == mark) for mark in "SE")
    graph = networkx.Graph(((r, c), other) for r, c in cells for other in [(r + 1, c), (r, c + 1)] if other in cells)
    there, back = (networkx.single_source_shortest_path_length(graph, cell) for cell in (start, end))
    graph = graph.subgraph(cell for cell in there if there[cell] + back[cell] <= steps).copy()
    closed = networkx.compose(graph, networkx.Graph([(start, end)]))
    block = next(block for block in networkx.biconnected_components(closed) if {start, end} <= block)
    return graph.subgraph(block), start, end


def by_cp_sat(graph, start, end, steps):
    """One circuit, closed by an arc from the end to the start, with the count of each colour fixed."""
    model, number = cp_model.CpModel(), {cell: index for index, cell in enumerate(graph)}
    skipped = {cell: model.new_bool_var("") for cell in graph if cell not in (start, end)}
    arcs = [(number[a], number[b], model.new_bool_var("")) for a in graph for b in graph[a] if a != end and b != start]
    loops = [(number[cell], number[cell], flag) for cell, flag in skipped.items()]
    model.add_circuit([*arcs, *loops, (number[end], number[start], True)])
    for colour, wanted in enumerate([steps // 2 + 1, (steps + 1) // 2]):
        cells = [cell for cell in graph if (sum(cell) + sum(start)) % 2 == colour]
        model.add(sum(1 - skipped.get(cell, 0) for cell in cells) == wanted)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # The default of 1 decides fewer of these questions.
    solver.parameters.linearization_level = 0
    return solver.solve(model) != cp_model.INFEASIBLE


def by_graphillion(graph, start, end, steps):
    Universe.set_universe(sorted(tuple(sorted(edge)) for edge in graph.edges), traversal="as-is")
    paths = GraphSet.paths(start, end)
    return steps <= len(next(paths.max_iter())) and bool(paths.cost_eq(dict.fromkeys(Universe.edge_universe(), 1), steps))


def within(limit, work):
    """What `work` returns and its seconds, or None if it passes the limit."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=lambda: sender.send(timed(work)))
    child.start()
    result = receiver.recv() if receiver.poll(limit) else None
    child.kill()
    child.join()
    return result


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", default=os.path.join(os.path.dirname(__file__), "../target/release/mazewise"))
    parser.add_argument("--limit", type=float, default=5, help="seconds for one question")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()

    def mazewise(*arguments, maze=""):
        return subprocess.run([options.binary, *map(str, arguments)], input=maze, capture_output=True, text=True).stdout

    def ask(command, maze, *flags):
        return json.loads(mazewise(command, "-", "--json", "--threads", 1, "--time-limit", options.limit, *flags, maze=maze))

    speedups = []
    print("side  questions  mazewise  CP-SAT  Graphillion")
    for side in SIDES:
        decided = Counter()
        for kind in KINDS:
            maze = mazewise("gen", "maze", "--size", side, "--seed", options.seed, "--kind", *kind)
            shortest, best = ask("route", maze)["steps"], ask("longest", maze)["steps"]
            for steps in (shortest + 6, best - (best - shortest) // 20 * 2, best, best + 2):
                status, ours = timed(lambda: ask("exact", maze, "--steps", steps)["status"])
                question = *usable_graph(maze, steps), steps
                results = {peer: within(options.limit, lambda: peer(*question)) for peer in (by_cp_sat, by_graphillion)}
                fastest = min((result[1] for result in results.values() if result), default=0)
                results[mazewise] = status != "unknown" and (status == "found", ours)
                if len({result[0] for result in results.values() if result}) > 1:
                    sys.exit(f"the solvers disagree on {steps} steps in\n{maze}")
                decided.update(solver for solver, result in results.items() if result)
                speedups += [fastest / ours] if fastest >= 0.05 else []
        print(f"{side:4}  {4 * len(KINDS):9}  {decided[mazewise]:8}  {decided[by_cp_sat]:6}  {decided[by_graphillion]:11}", flush=True)
    print(f"{geometric_mean(speedups):.0f}x the faster peer, on the {len(speedups)} questions where that needs 50 ms or more")

    def count_by_graphillion():
        Universe.set_universe(sorted(networkx.grid_2d_graph(13, 13).edges), traversal="as-is")
        return str(GraphSet.paths((0, 0), (12, 12)).len())

    square = mazewise("gen", "maze", "--kind", "random", "--walls", 0, "--size", 13)
    (count, ours), (expected, theirs) = timed(lambda: ask("count", square)["count"]), timed(count_by_graphillion)
    assert count == expected
    print(f"counting the open 13x13: mazewise {ours:.2f} s, Graphillion {theirs:.1f} s")


if __name__ == "__main__":
    main()
