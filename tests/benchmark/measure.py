"""Data to time things on, and the timing itself."""

import random
import subprocess
import sys
import time

# A child inherits its parent's peak memory, so commands start from this small go-between.
LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(status, time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def data(rows, features, wrong=0.05):
    """Normal inputs, 0/1 labels from a plane with a share flipped, and noisy amounts."""
    rng = random.Random(rows + features)
    plane = [rng.gauss(0, 1) for _ in range(features)]
    inputs = [[round(rng.gauss(0, 1), 6) for _ in plane] for _ in range(rows)]
    nets = [sum(w * a for w, a in zip(plane, x)) for x in inputs]
    labels = [int((net > 0) != (rng.random() < wrong)) for net in nets]
    return inputs, labels, [round(net + rng.gauss(0, 1), 6) for net in nets]


def best_times(*works, rounds=7):
    """Each one's best time. They take turns, so that a busy moment hits them alike."""
    times = [[] for _ in works]
    for _ in range(rounds):
        for work, seen in zip(works, times):
            began = time.perf_counter()
            work()
            seen.append(time.perf_counter() - began)
    return [min(seen) for seen in times]


def process(*arguments):
    """Seconds and peak megabytes (on Linux) of one Python process."""
    command = [sys.executable, "-S", "-c", LAUNCHER, sys.executable, *map(str, arguments)]
    status, seconds, kilobytes = subprocess.check_output(command).split()
    assert int(status) == 0, arguments
    return float(seconds), int(kilobytes) / 1024


def duration(seconds):
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def ratio(ours, theirs, better="faster", worse="slower"):
    return f"{theirs / ours:.2f}× {better}" if ours < theirs else f"{ours / theirs:.2f}× {worse}"
