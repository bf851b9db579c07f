"""Faults in what a user gave us. Each message is one line that names the file and the cause."""


class PlacesError(Exception):
    """The base of every error that is shown to a user without a traceback."""


class ImageError(PlacesError):
    """A frame cannot be decoded, or is not a camera picture."""


class RecordingError(PlacesError):
    """A bag, video or image folder cannot be read."""


class LabelError(PlacesError):
    """Labels are missing, malformed or contradictory."""


class ModelError(PlacesError):
    """A model file cannot be read, or the views cannot make a model."""


class SettingError(PlacesError):
    """A setting has the wrong type or is out of range."""


class OutputError(PlacesError):
    """A result cannot be written."""


class MissingExtraError(PlacesError):
    """An optional library or a download is needed and is not there."""
