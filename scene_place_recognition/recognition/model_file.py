"""The model file: one .npz of plain arrays and a JSON header. docs/model.md gives the format."""

import hashlib
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import Array
from ..descriptors.base import Arrays
from ..errors import MissingExtraError, ModelError, PlacesError
from ..outputs import atomic_output
from ..settings import Settings
from .kernels import Kernels
from .model import Model
from .model_checks import check_model, check_table
from .projection import Projection
from .views import Site, Views, ViewTable

FORMAT_VERSION = 1

_MOST_HEADER_BYTES = 2**24
_MOST_INFLATION = 8  # we store arrays as they are, and descriptors hardly compress if someone repacks the file
_PROJECTION_ARRAYS = ("turns", "mean", "basis")
_KERNEL_ARRAYS = ("features", "offsets", "twins")


def save_model(path: Path, model: Model, table: ViewTable) -> None:
    """Write the model with the table that it was fitted to. An existing file is replaced only by a whole one."""
    header = {
        "version": FORMAT_VERSION,
        "settings": asdict(model.settings),
        "site": asdict(model.site),
        "projections": {name: {"weight": p.weight, "is_unit": p.is_unit} for name, p in model.projections.items()},
        "width": model.kernels.width,
    }
    groups = {
        "views": vars(model.views),
        "kernels": {key: getattr(model.kernels, key) for key in _KERNEL_ARRAYS},
        **{f"projections/{n}": {k: getattr(p, k) for k in _PROJECTION_ARRAYS} for n, p in model.projections.items()},
        **{f"learned/{name}": arrays for name, arrays in model.learned.items()},
        "table/views": vars(table.views),
        "table/blocks": table.blocks,
    }
    arrays: dict[str, Any] = {f"{group}/{key}": array for group, one in groups.items() for key, array in one.items()}
    with atomic_output(path) as file:
        np.savez(file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)


def load_model(path: Path) -> Model:
    """Read what the recogniser needs, and leave the table of views on the disk."""
    with _open(path) as archive:
        header = archive.header
        projections = {
            name: Projection(**archive.group(f"projections/{name}"), **values)
            for name, values in header["projections"].items()
        }
        kernels = Kernels(**archive.group("kernels"), width=header["width"])
        views = Views(**archive.group("views"))
        model = Model(archive.settings, archive.learned(), archive.site, views, projections, kernels, archive.identity)
        check_model(model)
    return model


def load_table(path: Path) -> ViewTable:
    """Read every view with its descriptors, to fit it again."""
    with _open(path) as archive:
        views, blocks = Views(**archive.group("table/views")), archive.group("table/blocks")
        table = ViewTable(archive.settings, archive.learned(), archive.site, views, blocks)
        check_table(table)
    return table


class _Archive:
    """An open model file whose sizes and version have been checked."""

    def __init__(self, path: Path, members: zipfile.ZipFile) -> None:
        self._members = members
        if "header.npy" not in members.namelist():
            raise ModelError("not a model: it has no header")
        declared = sum(member.file_size for member in members.infolist())
        too_large = declared > _MOST_INFLATION * path.stat().st_size + _MOST_HEADER_BYTES
        if too_large or members.getinfo("header.npy").file_size > _MOST_HEADER_BYTES:
            raise ModelError(f"damaged: it declares {declared:,} bytes, far more than it can hold")
        self.header = json.loads(self._read("header.npy").tobytes())
        if self.header["version"] != FORMAT_VERSION:
            raise ModelError(
                f"it has format {self.header['version']!r:.20}, and this release reads format {FORMAT_VERSION}; "
                "upgrade scene_place_recognition"
            )
        self.settings = Settings(**self.header["settings"])
        site = (self.header["site"][entry.name] for entry in fields(Site))
        self.site = Site(*(tuple(value) if isinstance(value, list) else value for value in site))  # type: ignore[arg-type]
        checksums = [(member.filename, member.CRC) for member in members.infolist()]
        self.identity = hashlib.sha256(repr(checksums).encode()).hexdigest()[:12]

    def group(self, group: str) -> dict[str, Array]:
        names = (name for name in self._members.namelist() if name.startswith(f"{group}/"))
        return {name.removeprefix(f"{group}/").removesuffix(".npy"): self._read(name) for name in names}

    def learned(self) -> dict[str, Arrays]:
        return {name: self.group(f"learned/{name}") for name in self.settings.descriptors}

    def _read(self, name: str) -> Array:
        with self._members.open(name) as member:
            array: Array = np.lib.format.read_array(member, allow_pickle=False)
            if member.read(1):  # reading to the end also has the checksum checked
                raise ValueError(f"{name} is longer than it says")
        return array


@contextmanager
def _open(path: Path) -> Iterator[_Archive]:
    """Whatever goes wrong while the file is read becomes one line that names it."""
    try:
        with zipfile.ZipFile(path) as members:
            yield _Archive(path, members)
    except MissingExtraError:
        raise
    except PlacesError as error:
        raise ModelError(f"{path}: {error}") from error
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError) as error:
        raise ModelError(f"{path}: the model cannot be opened: {error.strerror}") from error
    except MemoryError as error:
        raise ModelError(f"{path}: damaged, or too large for this computer's memory") from error
    except Exception as error:  # zipfile, numpy and json have many ways to object to a damaged file
        raise ModelError(f"{path}: damaged, or not a model ({' '.join(str(error).split())[:120]})") from error
