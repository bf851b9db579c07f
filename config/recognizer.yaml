# Parameters of recognizer_node, at their defaults. Copy this file and pass it as params_file:=.
# The key is /** because a node's name does not match once the node is in a namespace.
/**:
  ros__parameters:
    # The file that `places train` wrote. The launch argument model:= overrides it.
    # model: /home/robot/office.npz

    # Below this confidence the answer is `unknown`. Left out, the model's own value is used.
    # `places evaluate` suggests one for your building.
    # threshold: 0.9

    # The number of frames whose posteriors are averaged. Left out, the model's own value is used.
    # window: 10

    # Frames beyond this rate are skipped before they are decoded. 0 takes every frame.
    max_rate_hz: 0.0

    # The place becomes `unknown` when the last usable frame is this old. Raise it for a camera below 1 Hz.
    timeout_s: 1.5

    # `auto` follows the camera's publisher. Otherwise raw or compressed, and reliable or best_effort.
    image_type: auto
    reliability: auto

    # Set to false to let a lifecycle manager configure and activate the node. Nav2's needs bond_timeout: 0.0.
    autostart: true
