"""Which place the robot was in at each moment: from spans of time, or from areas of the map."""
