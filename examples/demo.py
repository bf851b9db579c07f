"""The main job from end to end, in a rendered building: demo.py [FOLDER]

Two drives are recorded into bags. The builder node makes a model from the first. The second is played over DDS to the
recogniser node, and this script is the subscriber.
"""

import shutil
import sys
from pathlib import Path

import numpy as np
from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState
from rclpy.qos import qos_profile_sensor_data
from rosgraph_msgs.msg import Clock
from std_msgs.msg import String

from scene_place_recognition import UNKNOWN
from scene_place_recognition.nodes.sandbox import Program, Sandbox, sandbox
from scene_place_recognition.nodes.topics import LATCHED, seconds
from scene_place_recognition.simulation.bags import START_NS, write_bag
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import Tour, drive

RATE = 8  # times real time
SIZE = (320, 240)
MIN_SHARE_RIGHT = 0.7
# Each run deletes and rewrites these, so they have names that no real bag in FOLDER would have.
TRAINING_BAG, TEST_BAG = "demo_training_drive", "demo_test_drive"


def record(folder: Path) -> Tour:
    building = Building()
    tours = {TRAINING_BAG: drive(building, seed=0), TEST_BAG: drive(building, seed=1)}
    for name, tour in tours.items():
        shutil.rmtree(folder / name, ignore_errors=True)
        write_bag(folder / name, tour, size=SIZE, jpeg=True)
        print(f"{folder / name}: {len(tour)} frames, {tour.times_s[-1]:.0f} s")
    return tours[TEST_BAG]


def replay(ros: Sandbox, folder: Path, tour: Tour) -> float:
    """Print each place as it is heard, and return the share of the drive for which it was the true one."""
    clock = ros.listen(Clock, "/clock", qos_profile_sensor_data)
    places = ros.listen(String, "/place_recognizer/place", LATCHED)
    parameters = {"model": folder / "model.npz", "use_sim_time": True, "autostart": False}
    ros.run_node("recognizer_node", parameters, {"image": "/camera/image_raw/compressed"})
    player = ros.run("places", "play", folder / TEST_BAG, "--rate", RATE, "--wait", 60)
    # The player starts once the recogniser subscribes, so activate that only when this script can hear them both.
    ros.wait(lambda: places and ros.node.count_publishers("/clock"))
    for label in ("configure", "activate"):
        ros.call(ChangeState, "/place_recognizer/change_state", transition=Transition(label=label))

    right, shown = [], None
    while ros.wait(lambda: clock or player.poll() is not None) and clock:
        time_s = seconds(clock.pop(0).clock) - START_NS / 1e9
        truth = tour.places[np.abs(tour.times_s - time_s).argmin()]
        place = places[-1].data if places else UNKNOWN
        if place != shown:
            print(f"{time_s:5.1f} s  heard {place:<9} (truly in {truth})", flush=True)
            shown = place
        right.append(place == truth)
    finish(player)
    return float(np.mean(right))


def finish(program: Program) -> str:
    if program.wait():
        sys.exit(program.log)
    return program.log


def main(folder: Path) -> None:
    (folder / "logs").mkdir(parents=True, exist_ok=True)
    model, training, second = folder / "model.npz", folder / TRAINING_BAG, folder / TEST_BAG
    print("1. Rendering two drives through a building")
    tour = record(folder)
    with sandbox(folder / "logs") as ros:
        print("\n2. Building a model from the first, with model_builder_node", flush=True)
        plain_log = {"RCUTILS_CONSOLE_OUTPUT_FORMAT": "{message}"}
        print(finish(ros.run_node("model_builder_node", {"recordings": training, "model": model}, env=plain_log)))
        print(f"3. Playing the second to recognizer_node at {RATE} times real time", flush=True)
        share = replay(ros, folder, tour)
        print(f"\n4. Scoring. The subscriber had the true place {share:.0%} of the time. Frame by frame:", flush=True)
        outputs = ["-o", folder / "report.html", "--timeline", folder / "timeline.png"]
        print(finish(ros.run("places", "evaluate", model, second, "--training", training, *outputs)), end="")
    if share < MIN_SHARE_RIGHT:
        sys.exit(f"That is too little: see the nodes' logs in {folder / 'logs'}")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "demo"))
