"""ROS 1 and ROS 2 bags. They are only ever read, and their files, not their metadata, say what they hold."""
