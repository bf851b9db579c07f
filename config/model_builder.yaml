# Parameters of model_builder_node. Copy this file and pass it as params_file:=.
/**:
  ros__parameters:
    # Bags, videos or image folders. `kitchen=PATH` gives one name to a whole recording.
    # recordings: [/home/robot/monday, /home/robot/tuesday]

    # The model file to write.
    # model: /home/robot/office.npz

    # Labels files, for recordings that have no place_label topic.
    # labels: [/home/robot/monday.csv, /home/robot/tuesday.csv]

    # The camera topic, if the recordings have several.
    # topic: /camera/color/image_raw

    # The named set of settings to start from. Each flag of `places train` that changes a setting is
    # a parameter too: --views-per-place is views_per_place.
    preset: default
