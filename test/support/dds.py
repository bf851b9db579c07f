"""Stand-ins for the rest of a robot, on the `ros` fixture's own node. Import this after `importorskip("rclpy")`."""

import time

from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState, GetState
from rcl_interfaces.srv import GetParameters, SetParameters
from rclpy.parameter import Parameter, parameter_value_to_python
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.time import Time
from sensor_msgs.msg import Image
from std_msgs.msg import Float32, Header, String

from scene_place_recognition.nodes.image_messages import image_message

EVERY_LATCHED = QoSProfile(depth=1000, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def stamp(seconds):
    return Time(seconds=int(seconds), nanoseconds=round(seconds % 1 * 1e9)).to_msg()


def pause(ros, duration_s):
    """Listen for a while: only for showing that something does not happen."""
    end_s = time.monotonic() + duration_s
    ros.wait(lambda: time.monotonic() > end_s)


class Camera:
    def __init__(self, ros, topic="/camera", kind=Image, reliable=True):
        reliability = ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT
        qos = QoSProfile(depth=1, reliability=reliability)
        self.ros = ros
        self.publisher = ros.node.create_publisher(kind, topic, qos)
        self.time_s = 1000.0

    def send(self, frame, time_s=None):
        """Publish a BGR array or a Picture, by default a fifth of a second after the last."""
        self.time_s = self.time_s + 0.2 if time_s is None else time_s
        self.publisher.publish(image_message(frame, Header(stamp=stamp(self.time_s), frame_id="camera")))

    def close(self):
        self.ros.node.destroy_publisher(self.publisher)


class RemoteNode:
    """Another process's parameters and lifecycle."""

    def __init__(self, ros, name):
        self.ros, self.name = ros, name

    def set(self, name, value):
        """Return the result, with `successful` and `reason`."""
        parameter = Parameter(name, value=value).to_parameter_msg()
        return self.ros.call(SetParameters, f"{self.name}/set_parameters", parameters=[parameter]).results[0]

    def get(self, name):
        return parameter_value_to_python(
            self.ros.call(GetParameters, f"{self.name}/get_parameters", names=[name]).values[0]
        )

    def transition(self, label):
        return self.ros.call(ChangeState, f"{self.name}/change_state", transition=Transition(label=label)).success

    def state(self):
        return self.ros.call(GetState, f"{self.name}/get_state").current_state.label


class LiveRecognizer(RemoteNode):
    """A `recognizer_node` process, and everything heard from it on `~/place` and `~/confidence`."""

    def __init__(self, ros, model, namespace="", image="/camera", env=None, **parameters):
        super().__init__(ros, f"{namespace}/place_recognizer")
        self.places = ros.listen(String, f"{self.name}/place", EVERY_LATCHED)
        self.confidences = ros.listen(Float32, f"{self.name}/confidence")
        remap = {"image": image, "__ns": namespace or "/"}
        self.program = ros.run_node("recognizer_node", {"model": model, **parameters}, remap, env=env)

    @property
    def place(self):
        return self.places[-1].data if self.places else None

    def connect(self, camera, frame):
        """Send `frame` until it is answered, since the two ends of a topic discover each other at different times."""
        heard = len(self.confidences)

        def answered():
            camera.send(frame)
            pause(self.ros, 0.1)
            return len(self.confidences) > heard

        self.ros.wait(answered)
        self.state()  # by its reply, the node has dealt with any frame still on the way
        pause(self.ros, 0.1)

    def show(self, camera, frames, times_s=None):
        """Send each frame once the last one has been answered, so that none is dropped. Return their confidences."""
        heard = len(self.confidences)
        for count, frame in enumerate(frames):
            camera.send(frame, None if times_s is None else times_s[count])
            self.ros.wait(lambda count=count: len(self.confidences) > heard + count)
        return [message.data for message in self.confidences[heard:]]

    def wait_for(self, place):
        self.ros.wait(lambda: self.place == place)
