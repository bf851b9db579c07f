"""`navigation_node`: what the recogniser says, turned into what Nav2 listens to. It never sees an image or a model."""

from .node import main

__all__ = ["main"]
