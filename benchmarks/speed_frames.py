"""The cost of one frame. The cases take turns, a few frames at a time, so that a busy moment weighs on all alike."""

import sys
import time
from itertools import count, cycle
from pathlib import Path

import cv2
import numpy as np
from speed_inputs import STEP_S, read_frames
from textbook import textbook_gist

from scene_place_recognition import Recognizer
from scene_place_recognition.errors import MissingExtraError
from scene_place_recognition.settings import PRESETS
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive

sys.path.append(str(Path(__file__).resolve().parents[1] / "test"))
from support.encodings import compressed_picture, raw_picture

VGA = (640, 480)
SIZES = ((320, 240), VGA, (1920, 1080), (3840, 2160))
ENCODINGS = ("rgb8", "bayer_rggb8", "yuyv", "nv12", "mono16", "jpeg")
ROUNDS, FRAMES = 12, 30


def costs_ms(cases):
    """`cases` maps a name to a function and its inputs. Returns the median, over the rounds, of the mean CPU time."""
    streams, rounds = {name: cycle(inputs) for name, (_, inputs) in cases.items()}, {name: [] for name in cases}
    for _ in range(ROUNDS):
        for name, (function, _) in cases.items():
            start_s = time.process_time()
            for _ in range(FRAMES):
                function(next(streams[name]))
            rounds[name].append(1000 * (time.process_time() - start_s) / FRAMES)
    return {name: float(np.median(times_ms)) for name, times_ms in rounds.items()}


def updating(model, step_s=STEP_S):
    recognizer, times_s = Recognizer.load(model), count(1, step_s)
    return lambda frame: recognizer.update(frame, next(times_s))


def report(inputs):
    cv2.setNumThreads(1)
    frames = read_frames(inputs.test, ROUNDS * FRAMES)
    _report_presets(inputs, [cv2.resize(frame, VGA) for frame in frames])
    _report_encodings(inputs.model("default"), frames[:FRAMES])


def _report_presets(inputs, frames):
    orb, tour = cv2.ORB_create(1000), drive(Building(), seed=1, fps=30)
    cases = {
        "textbook GIST": (textbook_gist, frames),
        "ORB, 1,000 features": (lambda frame: orb.detectAndCompute(frame, None), frames),
    }
    for preset in PRESETS:
        try:
            cases[preset] = updating(inputs.model(preset)), frames
        except MissingExtraError as error:
            print(f"Left out {preset}: {error}")
    video = [cv2.resize(tour.frame(row), VGA) for row in range(300, 300 + ROUNDS * FRAMES)]
    cases["default, rendered video at 30 Hz"] = updating(inputs.model("default"), 1 / 30), video
    print("\n| VGA frames at 5 Hz | ms | times as fast as the textbook |\n|---|---|---|")
    costs = costs_ms(cases)
    for name, cost_ms in costs.items():
        print(f"| {name} | {cost_ms:.2f} | {costs['textbook GIST'] / cost_ms:.1f} |", flush=True)


def _report_encodings(model, frames):
    print("\n| message to answer, ms (times VGA's) |", " | ".join(f"{w}x{h}" for w, h in SIZES), "|")
    print("|---" * (len(SIZES) + 1) + "|")
    for encoding in ENCODINGS:
        cases = {size: (updating(model), [_encode(frame, size, encoding) for frame in frames]) for size in SIZES}
        if encoding == "jpeg":
            cases |= {("decode", size): (_decode, pictures) for size, (_, pictures) in cases.items()}
        costs = costs_ms(cases)
        print(f"| {encoding} |", *(f"{costs[size]:.2f} ({costs[size] / costs[VGA]:.2f}) |" for size in SIZES))
    print("| a full JPEG decode alone |", *(f"{costs['decode', size]:.2f} |" for size in SIZES), flush=True)


def _encode(frame, size, encoding):
    frame = cv2.resize(frame, size)
    return compressed_picture(frame) if encoding == "jpeg" else raw_picture(frame, encoding)


def _decode(picture):
    return cv2.imdecode(np.frombuffer(picture.data, np.uint8), cv2.IMREAD_COLOR)
