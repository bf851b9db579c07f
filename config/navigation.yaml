# Parameters of navigation_node, at their defaults. Copy this file and pass it as params_file:=.
# The key is /** because a node's name does not match once the node is in a namespace.
/**:
  ros__parameters:
    # Speed limit, controller and planner for each place: see navigation_rules.yaml. The launch argument rules:=
    # overrides it. Left out, the node publishes none of the three.
    # rules: /home/robot/rules.yaml

    # Send initialpose once, at the first sure pose, unless the localiser has a pose by then.
    localize_at_start: false

    # A pose that came longer ago is not sent as initialpose. Raise it for a camera below 2 Hz.
    max_pose_age_s: 1.0

    # Nor is a pose with a larger standard deviation in x or y. Raise it for a large hall.
    max_deviation_m: 0.5

    # The name of the recogniser's node.
    recognizer: place_recognizer
