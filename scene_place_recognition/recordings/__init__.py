"""Bags, videos and image folders as timed frames, with their labels and poses."""

from .base import Frame, IndexedRecording, Recording
from .drives import Drive, open_drives, split_argument
from .opening import open_recording

__all__ = ["Drive", "Frame", "IndexedRecording", "Recording", "open_drives", "open_recording", "split_argument"]
