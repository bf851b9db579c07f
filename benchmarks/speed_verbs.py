"""The wall time and peak memory of each verb, start-up included, on drives of growing size."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from speed_frames import VGA, costs_ms, updating
from speed_inputs import STEP_S, read_frames

PLACES = Path(sys.executable).with_name("places")
SIZES = ((200, 2), (3100, 16), (31_000, 160))
HUGE = (300_000, 500)
TWO_CORE_FRAMES = 9000

# A small process of its own starts the command, because a child's peak memory counts its parent's at the fork.
TIMER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000)
"""


def run(*arguments, cores=2):
    """Seconds, and the megabytes of the largest process."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    command = [sys.executable, "-c", TIMER, PLACES, *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as log:
        try:
            output = subprocess.check_output(command, stderr=log, preexec_fn=lambda: os.sched_setaffinity(0, allowed))
        except subprocess.CalledProcessError:
            log.seek(0)
            sys.exit(log.read())
    return tuple(map(float, output.split()))


def verbs(bag):
    model = bag.with_suffix(".npz")
    return {
        "info": ("info", bag),
        "train": ("train", bag, "-o", model),
        "predict": ("predict", model, bag, "-o", bag.with_suffix(".csv")),
        "evaluate": ("evaluate", model, bag, "-o", bag.with_suffix(".html")),
        "landmarks": ("landmarks", bag, "-o", bag.with_suffix(".html")),
        "label": ("label", bag, "-o", bag.with_suffix(".html")),
    }


def report(inputs, usual, huge):
    if usual:
        print(f"\n`places --help` takes {min(run('--help')[0] for _ in range(5)):.2f} s")
        _report_cores(inputs.long_drive(TWO_CORE_FRAMES, 40, VGA))
    _report_sizes(inputs, [*(SIZES if usual else SIZES[1:2]), *[HUGE] * huge])


def _report_cores(bag):
    print(
        f"\n| {TWO_CORE_FRAMES:,} VGA JPEG frames | one core, s | two, s | gain | times real time |\n"
        + "|---" * 5
        + "|"
    )
    for verb in ("train", "predict"):
        one_s, two_s = (min(run(*verbs(bag)[verb], cores=cores)[0] for _ in range(2)) for cores in (1, 2))
        real = TWO_CORE_FRAMES * STEP_S / two_s
        print(f"| {verb} | {one_s:.1f} | {two_s:.1f} | {one_s / two_s:.2f} | {real:.0f} |", flush=True)


def _report_sizes(inputs, sizes):
    names, cases = list(verbs(inputs.folder)), {}
    print("\n| frames, places |", " | ".join(names), "| model, MB |\n" + "|---" * (len(names) + 2) + "|")
    for frames, places in sizes:
        bag = inputs.long_drive(frames, places)
        cells = ["{:.1f} s, {:.0f} MB".format(*run(*arguments)) for arguments in verbs(bag).values()]
        model = bag.with_suffix(".npz")
        print(f"| {frames:,}, {places} |", " | ".join(cells), f"| {model.stat().st_size / 1e6:.0f} |", flush=True)
        cases[frames, places] = updating(model), read_frames(bag, 360)
    costs = costs_ms(cases)
    print("\n| frames, places | update, ms | times that of 3,100 |\n|---|---|---|")
    for (frames, places), cost_ms in costs.items():
        print(f"| {frames:,}, {places} | {cost_ms:.2f} | {cost_ms / costs[SIZES[1]]:.2f} |")
