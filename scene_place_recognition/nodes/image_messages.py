"""Outgoing pictures as messages."""

from array import array

from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import Header

from ..arrays import Array
from ..images import Picture


def image_message(frame: Picture | Array, header: Header) -> Image | CompressedImage:
    """Wrap an undecoded picture as it is, or a uint8 array: (height, width, 3) BGR or (height, width) grey."""
    if not isinstance(frame, Picture):
        height, width = frame.shape[:2]
        frame = Picture("bgr8" if frame.ndim == 3 else "mono8", frame.tobytes(), width, height, frame[0].size)
    data = array("B")  # rclpy checks any other type element by element
    data.frombytes(frame.data)
    if not frame.width:
        return CompressedImage(header=header, format=frame.encoding, data=data)
    return Image(
        header=header,
        encoding=frame.encoding,
        width=frame.width,
        height=frame.height,
        step=frame.step,
        is_bigendian=int(frame.is_bigendian),
        data=data,
    )
