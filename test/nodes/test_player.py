from itertools import islice

import cv2
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CompressedImage, Image

from scene_place_recognition.nodes.topics import seconds
from scene_place_recognition.recordings import open_recording
from scene_place_recognition.simulation.bags import write_bag

ALWAYS_THERE = {"/rosout", "/parameter_events"}


def test_plays_the_camera_and_the_clock_and_nothing_else(ros, robot_tour, tmp_path):
    bag = write_bag(tmp_path / "drive", robot_tour, frames=islice(robot_tour.frames(), 6), jpeg=True)
    frames = list(open_recording(bag).frames())
    heard, ticks = ros.listen(CompressedImage, "/camera/image_raw/compressed"), ros.listen(Clock, "/clock")
    player = ros.run("places", "play", bag, "--loop", "--rate", 2, "--wait", 60)

    ros.wait(lambda: len(heard) >= 12)
    assert [(seconds(message.header.stamp), bytes(message.data)) for message in heard[6:12]] == [
        (frame.stamp_s, bytes(frame.picture.data)) for frame in frames
    ]
    clock_s = {seconds(tick.clock) for tick in ticks}
    assert (min(clock_s), max(clock_s)) == (frames[0].stamp_s, frames[-1].stamp_s)
    topics = {name for name, _ in ros.node.get_topic_names_and_types()}
    assert topics - ALWAYS_THERE == {"/camera/image_raw/compressed", "/clock"}
    assert player.interrupt() == 0


def test_plays_a_video_to_its_end(ros, robot_tour, tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "walk.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 30, (160, 120))
    for frame in islice(robot_tour.frames(), 8):
        video.write(frame)
    video.release()
    heard = ros.listen(Image, "/image")
    refused = ros.run("places", "play", tmp_path / "walk.avi", "--to", "no spaces")

    assert ros.run("places", "play", tmp_path / "walk.avi", "--wait", 60).wait() == 0
    ros.wait(lambda: len(heard) == 8)
    assert (heard[0].encoding, heard[0].width, heard[0].step, len(heard[0].data)) == ("bgr8", 160, 480, 57600)
    assert refused.wait() == 1 and "not a ROS 2 topic name" in refused.log
