"""The model, its file, and the recogniser that runs it. Nothing here knows of ROS or of recordings."""
