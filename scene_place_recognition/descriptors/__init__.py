"""A frame -> named blocks of numbers. The descriptor `name` is the class `Name` in this package's module `name`."""

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec

from ..arrays import Array
from ..errors import SettingError
from ..settings import Settings
from .base import Arrays, Descriptor
from .change import is_blank

Blocks = dict[str, Array]


def descriptor_class(name: str) -> type[Descriptor]:
    """Import a descriptor only when a model uses it, since some need optional libraries."""
    if name.isidentifier() and find_spec(f".{name}", __name__):
        found = getattr(import_module(f".{name}", __name__), name.title().replace("_", ""), None)
        if isinstance(found, type) and issubclass(found, Descriptor):
            return found
    raise SettingError(f"there is no descriptor named {name!r}")


class Describer:
    """All the descriptors of a model."""

    def __init__(self, settings: Settings, learned: Mapping[str, Arrays]) -> None:
        self.descriptors = {
            name: descriptor_class(name)(settings, learned.get(name, {})) for name in settings.descriptors
        }

    def __call__(self, thumbnail: Array) -> Blocks:
        """One block for each descriptor that sees something. A blank frame gives none at all."""
        if is_blank(thumbnail):
            return {}
        blocks = ((name, descriptor.describe(thumbnail)) for name, descriptor in self.descriptors.items())
        return {name: block for name, block in blocks if block is not None}
