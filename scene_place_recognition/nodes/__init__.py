"""The ROS 2 nodes: messages in, messages out. This is the only code that imports rclpy."""
