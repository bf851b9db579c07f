"""Finding a bag's cameras, and choosing one where the choice is clear."""

import re
from itertools import islice
from typing import Any

from ...errors import ImageError, RecordingError
from ...images import Picture, thumbnail
from ...images.picture import IS_DEPTH, IS_VIDEO
from ...wording import listed
from ..base import Camera
from .bag import Bag

_IMAGE_KINDS = ("sensor_msgs/Image", "sensor_msgs/CompressedImage")
_VIDEO_KINDS = (
    "ffmpeg_image_transport_msgs/FFMPEGPacket",
    "ffmpeg_image_transport/FFMPEGPacket",
    "foxglove_msgs/CompressedVideo",
    "theora_image_transport/Packet",
)
_FRAMES_TO_TRY = 30  # a camera's first frames are sometimes empty
_COLOUR = re.compile("rgb|bgr|yuv|yuy|uyvy|nv[12]|bayer")
_DEPTH_TOPIC = re.compile("depth|disparity", re.IGNORECASE)
_OWN_OUTPUT = "debug_image"


def find_cameras(bag: Bag) -> list[Camera]:
    """Describe every image topic, those that cannot be used too."""
    videos = [
        Camera(topic, "video", bag.counts[topic], 0, 0, f"this {IS_VIDEO}") for topic in bag.topics(*_VIDEO_KINDS)
    ]
    return [_inspect(bag, topic) for topic in bag.topics(*_IMAGE_KINDS)] + videos


def choose_camera(bag: Bag, cameras: list[Camera], topic: str | None) -> Camera:
    if not cameras:
        topics = listed(sorted(bag.counts), most=8)
        raise RecordingError(f"{bag.path}: no camera topic (sensor_msgs Image or CompressedImage) among {topics}")
    candidates = cameras if topic is None else _named(bag, cameras, topic)
    usable = [camera for camera in candidates if not camera.problem]
    if not usable:
        raise RecordingError(f"{bag.path}: no usable camera on {candidates[0].topic}: {candidates[0].problem}")
    usable = [camera for camera in usable if _base_topic(camera).split("/")[-1] != _OWN_OUTPUT] or usable
    if len({_base_topic(camera) for camera in usable}) > 1:
        raise RecordingError(f"{bag.path}: several cameras; choose one with --topic: {_describe(usable)}")
    # One camera, perhaps both raw and compressed. Recorders drop raw frames first, so take the fuller topic.
    return max(usable, key=lambda camera: (camera.frames, -len(camera.topic)))


def _named(bag: Bag, cameras: list[Camera], topic: str) -> list[Camera]:
    wanted = topic.strip("/")
    named = [camera for camera in cameras if camera.topic.strip("/") == wanted]
    named = named or [camera for camera in cameras if _base_topic(camera) == wanted]
    if not named:
        raise RecordingError(f"{bag.path}: no camera on {topic}; its image topics are {_describe(cameras)}")
    return named


def _inspect(bag: Bag, topic: str) -> Camera:
    camera = Camera(topic, "", bag.counts[topic], 0, 0, "its messages are damaged")
    for _, message in islice(bag.messages(topic), _FRAMES_TO_TRY):
        camera = _as_camera(topic, bag.counts[topic], message)
        if not camera.problem:
            break
    return camera


def _as_camera(topic: str, frames: int, message: Any) -> Camera:
    picture = Picture.from_message(message)
    try:
        thumbnail(picture, (8, 8))
    except ImageError as error:
        return Camera(topic, picture.encoding, frames, picture.width, picture.height, str(error))
    problem = f"this {IS_DEPTH}" if _is_depth_in_disguise(topic, picture.encoding) else ""
    return Camera(topic, picture.encoding, frames, *picture.size, problem)


def _is_depth_in_disguise(topic: str, encoding: str) -> bool:
    """RealSense calls its depth mono16. A depth camera's other streams are named for what they are."""
    after_depth = _DEPTH_TOPIC.split(topic.lower())[1:]
    if not after_depth or re.search("/(rgb|colou?r|infra|ir|left|right|mono)", after_depth[-1]):
        return False
    return encoding.startswith(("mono16", "png")) or not (_COLOUR.match(encoding) or "cam" in after_depth[-1])


def _base_topic(camera: Camera) -> str:
    return camera.topic.strip("/").removesuffix("/compressed")


def _describe(cameras: list[Camera]) -> str:
    return listed((f"{one.topic} ({one.encoding.strip()}, {one.frames} frames)" for one in cameras), most=20)
