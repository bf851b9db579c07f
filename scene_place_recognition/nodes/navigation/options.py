"""The navigation node's parameters."""

from dataclasses import dataclass

from ...declarations import Declared, setting


@dataclass(frozen=True)
class NavigationOptions(Declared):
    recognizer: str = setting("place_recognizer", "The name of the recogniser's node.")
    rules: str = setting("", "A YAML table of speed limit, controller and planner for each place. Empty for none.")
    localize_at_start: bool = setting(
        False, "Send `initialpose` once, at the first sure pose, unless the localiser has a pose by then."
    )
    max_pose_age_s: float = setting(1.0, "A pose that came longer ago is not sent as `initialpose`.", limits=(0.1, 60))
    max_deviation_m: float = setting(
        0.5, "Nor is a pose with a larger standard deviation in x or y. RViz gives its own 0.5.", limits=(0.1, 100)
    )
