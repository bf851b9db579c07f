"""What the node's benchmarks share, and their two helper processes.

python node_rig.py camera WIDTH HEIGHT {raw,jpeg} {reliable,best_effort} RATE_HZ
python node_rig.py idle {raw,jpeg} {reliable,best_effort} {plain,reusing}
"""

import os
import sys
import time
from itertools import count
from pathlib import Path

import cv2
import rclpy
from rclpy.qos import QoSProfile
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import Header

from scene_place_recognition.images import Picture
from scene_place_recognition.images.buffers import reuse_large_buffers
from scene_place_recognition.nodes.camera import RELIABILITIES
from scene_place_recognition.nodes.image_messages import image_message
from scene_place_recognition.settings import Settings
from scene_place_recognition.simulation.bags import write_bag
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive
from scene_place_recognition.training.build import build_model

TOPIC = "/camera"
KINDS = {"raw": Image, "jpeg": CompressedImage}


def train(folder):
    bag = write_bag(folder / "drive", drive(Building(), seed=0))
    build_model([str(bag)], folder / "model.npz", Settings())
    return folder / "model.npz"


def messages(size, kind, frames):
    """That many frames of a second drive, there and back so that they can be played in a loop."""
    tour = drive(Building(), seed=1)
    pictures = [tour.frame(index, size) for index in range(frames // 2)]
    if kind == "jpeg":
        pictures = [Picture("jpeg", cv2.imencode(".jpg", picture)[1].tobytes()) for picture in pictures]
    return [image_message(picture, Header()) for picture in pictures + pictures[::-1]]


def qos(reliability):
    return QoSProfile(depth=1, reliability=RELIABILITIES[reliability])


def cpu_s(program):
    """User and system time of all of the process's threads."""
    fields = Path(f"/proc/{program.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def memory_mb(program):
    """Resident memory: the process's own, and shared pages such as libraries', which the kernel may take back."""
    _, resident, shared = map(int, Path(f"/proc/{program.pid}/statm").read_text().split()[:3])
    return [pages * os.sysconf("SC_PAGE_SIZE") / 1e6 for pages in (resident - shared, shared)]


def camera(node, width, height, kind, reliability, rate_hz):
    """Each frame is stamped as it is sent, and its frame_id is its number."""
    frames = messages((int(width), int(height)), kind, 40)
    publisher = node.create_publisher(KINDS[kind], TOPIC, qos(reliability))
    due_s = time.monotonic()
    for number in count():
        message = frames[number % len(frames)]
        message.header = Header(stamp=node.get_clock().now().to_msg(), frame_id=str(number))
        publisher.publish(message)
        due_s = max(due_s + 1 / float(rate_hz), time.monotonic() + 0.5 / float(rate_hz))  # a camera sends no bursts
        time.sleep(max(0, due_s - time.monotonic()))


def idle(node, kind, reliability, buffers):
    """Does nothing with a frame but write its number."""
    if buffers == "reusing":
        reuse_large_buffers()
    node.create_subscription(
        KINDS[kind], TOPIC, lambda message: print(message.header.frame_id, flush=True), qos(reliability)
    )
    rclpy.spin(node)


if __name__ == "__main__":
    rclpy.init(args=[])
    {"camera": camera, "idle": idle}[sys.argv[1]](rclpy.create_node(sys.argv[1]), *sys.argv[2:])
