"""The live node over real DDS: frames answered, CPU beside a subscriber that does nothing, and latency.

Latency is from just before the camera's `publish` until a third process has the frame's `~/classification`. That needs
vision_msgs, which `make test-env` builds.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import node_rig as rig
import numpy as np
from vision_msgs.msg import Classification

from scene_place_recognition.nodes.sandbox import sandbox
from scene_place_recognition.nodes.topics import seconds

RATE_HZ = 30
WARM_UP_FRAMES = 30
PROFILE = str(Path(__file__).resolve().parents[1] / "config/fastdds_large_images.xml")
CASES = [  # the last item says whether the camera has the profile
    (640, 480, "raw", "reliable", False),
    (640, 480, "raw", "best_effort", True),
    (640, 480, "jpeg", "reliable", False),
    (1920, 1080, "raw", "reliable", False),
    (1920, 1080, "raw", "reliable", True),
    (1920, 1080, "raw", "best_effort", True),
    (1920, 1080, "jpeg", "reliable", False),
]


def watch(ros, program, numbers, duration_s):
    """`numbers()` lists the frames dealt with so far. Return those of the measured time, and the CPU ms for each."""
    ros.wait(lambda: len(numbers()) >= WARM_UP_FRAMES)
    first, cpu_before_s, end_s = len(numbers()), rig.cpu_s(program), time.monotonic() + duration_s
    ros.wait(lambda: time.monotonic() > end_s, duration_s + 1)
    seen = numbers()[first:]
    cpu_ms = 1000 * (rig.cpu_s(program) - cpu_before_s) / len(seen)
    program.interrupt()
    return seen, cpu_ms


def measure(folder, model, case, duration_s):
    width, height, kind, reliability, has_profile = case
    profile = {"FASTRTPS_DEFAULT_PROFILES_FILE": PROFILE, "FASTDDS_DEFAULT_PROFILES_FILE": PROFILE}
    latencies_ms = {}

    def on_answer(message):
        latencies_ms[int(message.header.frame_id)] = 1000 * (time.time() - seconds(message.header.stamp))

    def idle_cpu_ms(ros, buffers):
        idle = ros.run(sys.executable, rig.__file__, "idle", kind, reliability, buffers)
        return watch(ros, idle, lambda: idle.log.splitlines(), duration_s / 2)[1]

    with sandbox(folder) as ros:
        ros.node.create_subscription(Classification, "/place_recognizer/classification", on_answer, 100)
        ros.run(sys.executable, rig.__file__, "camera", *case[:4], RATE_HZ, env=profile if has_profile else None)
        idle_ms, reusing_ms = idle_cpu_ms(ros, "plain"), idle_cpu_ms(ros, "reusing")
        node = ros.run_node("recognizer_node", {"model": model, "threshold": 0.0}, {"image": rig.TOPIC})
        seen, node_ms = watch(ros, node, lambda: list(latencies_ms), duration_s)
    median_ms, worst_ms = np.percentile([latencies_ms[number] for number in seen], [50, 99])
    print(
        f"| {width}x{height} {kind} | {reliability}{', profile' * has_profile} "
        f"| {len(seen) / (seen[-1] - seen[0] + 1):.1%} | {node_ms:.1f} "
        f"| {idle_ms:.1f} | {reusing_ms:.1f} | {median_ms:.1f} | {worst_ms:.1f} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=15, help="how long the node is measured in each case")
    parser.add_argument("--model", type=Path, help="default: one trained on the rendered building")
    parser.add_argument("--cases", type=int, default=len(CASES), help="run only the first so many")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cases = CASES[: options.cases]
        print(f"This takes about {len(cases) * (2 * options.seconds + 10) / 60:.0f} min, and needs a quiet machine.\n")
        model = options.model or rig.train(Path(scratch))
        print("| camera | QoS | answered | node CPU ms | idle CPU ms | idle, reusing buffers | median ms | 99th ms |")
        print("|---|---|---|---|---|---|---|---|")
        for case in cases:
            measure(Path(scratch), model, case, options.seconds)


if __name__ == "__main__":
    main()
