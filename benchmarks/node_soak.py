"""Many frames through the live node, with camera restarts, bad frames, stamp jumps and model reloads among them.

It fails if the node dies, or if its own memory after the first fifth varies by more than 5%.
"""

import argparse
import copy
import random
import sys
import tempfile
from itertools import cycle, product
from pathlib import Path

import node_rig as rig
import numpy as np
from geometry_msgs.msg import PoseWithCovarianceStamped
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from sensor_msgs.msg import Image
from std_msgs.msg import Float32

from scene_place_recognition.nodes.sandbox import sandbox

ROUNDS = 50  # each has a new camera and a reloaded model
BAD_SHARE = 0.01
JUMP_SHARE = 0.005
MAX_SPREAD = 0.05
RESEND_S = 0.2
DEBUG_EVERY = 5  # rounds; drawing the debug image costs more than all the rest


def play_round(ros, publisher, frames, answers, target, rng):
    """Send each frame when the last has been answered, until there have been `target` answers."""
    time_s = 1e9
    for message in cycle(frames):
        heard = len(answers)
        if heard >= target:
            return
        time_s = rng.choice([0, time_s, time_s / 2, 2e9]) if rng.random() < JUMP_SHARE else time_s + 1 / 30
        message.header.stamp.sec, message.header.stamp.nanosec = int(time_s), int(time_s % 1 * 1e9)
        bad = rng.random() < BAD_SHARE
        if bad:
            message = copy.copy(message)
            message.data = message.data[: rng.randrange(500)]
        publisher.publish(message)
        try:
            ros.wait(lambda heard=heard: len(answers) > heard, 0.01 if bad else RESEND_S)
        except TimeoutError:  # a bad frame, or the node has yet to find this camera
            if ros.programs[0].poll() is not None:
                sys.exit(f"The node died:\n{ros.programs[0].log}")


def soak(ros, model, total):
    """Return the node's own and shared memory in MB after each round."""
    frames = {kind: rig.messages((320, 240), kind, 600) for kind in rig.KINDS}
    answers = ros.listen(Float32, "/place_recognizer/confidence")
    ros.node.create_subscription(PoseWithCovarianceStamped, "/place_recognizer/pose", lambda _: None, 1)
    node = ros.run_node("recognizer_node", {"model": model}, {"image": rig.TOPIC})
    reload = [Parameter("model", value=str(model)).to_parameter_msg()]
    rng, memory_mb = random.Random(0), []
    for number, (reliability, kind) in zip(range(ROUNDS), cycle(product(rig.RELIABILITIES, rig.KINDS))):
        publisher = ros.node.create_publisher(rig.KINDS[kind], rig.TOPIC, rig.qos(reliability))
        debug_topic = "/nothing" if number % DEBUG_EVERY else "/place_recognizer/debug_image"
        viewer = ros.node.create_subscription(Image, debug_topic, lambda _: None, 1)
        play_round(ros, publisher, frames[kind], answers, total * (number + 1) // ROUNDS, rng)
        ros.node.destroy_subscription(viewer)
        ros.node.destroy_publisher(publisher)
        assert ros.call(SetParameters, "/place_recognizer/set_parameters", parameters=reload).results[0].successful
        memory_mb.append(rig.memory_mb(node))
    print(f"{len(answers)} frames answered; exit status {node.interrupt()}")
    return memory_mb


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=50_000)
    total = parser.parse_args().frames
    with tempfile.TemporaryDirectory() as scratch:
        model = rig.train(Path(scratch))
        with sandbox(Path(scratch)) as ros:
            memory_mb = soak(ros, model, total)
    own_mb, shared_mb = np.transpose(memory_mb)
    print("Own MB after each round:", *(f"{mb:.1f}" for mb in own_mb))
    print("Shared MB after each round:", *(f"{mb:.0f}" for mb in shared_mb))
    warm_mb = own_mb[ROUNDS // 5 :].tolist()
    spread = max(warm_mb) / min(warm_mb) - 1
    print(f"Own memory after warm-up: {min(warm_mb):.1f} to {max(warm_mb):.1f} MB, a spread of {spread:.1%}")
    sys.exit(spread > MAX_SPREAD)


if __name__ == "__main__":
    main()
