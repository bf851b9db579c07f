"""The model file: one .npz of plain arrays and a JSON header. docs/model.md gives the format."""

import hashlib
import json
import math
import zipfile
from collections import defaultdict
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

_UPGRADE = "upgrade scene_place_recognition"
_MOST_HEADER_BYTES = 2**23
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others without a limit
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
            name: Projection(**(values | archive.group(f"projections/{name}")))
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


def verify_file(path: Path) -> None:
    """Check every byte against its checksum, the table's too, without holding them in memory."""
    with _open(path) as archive:
        archive.verify()


class _Archive:
    """An open model file whose sizes and version have been checked."""

    def __init__(self, path: Path, members: zipfile.ZipFile) -> None:
        self._members = members
        if "header.npy" not in members.namelist():
            raise ModelError("not a model: it has no header")
        _check_entries([members.getinfo("header.npy")], _MOST_HEADER_BYTES)
        self.header = json.loads(self._read("header.npy").tobytes())
        _check_version(self.header)
        _check_entries(members.infolist(), _MOST_INFLATION * path.stat().st_size + _MOST_HEADER_BYTES)
        self._groups: dict[str, dict[str, str]] = defaultdict(dict)
        for name in members.namelist():
            group, _, key = name.removesuffix(".npy").rpartition("/")
            self._groups[group][key] = name
        self.settings = Settings(**self.header["settings"])
        site = (self.header["site"][entry.name] for entry in fields(Site))
        self.site = Site(*(tuple(value) if isinstance(value, list) else value for value in site))  # type: ignore[arg-type]
        checksums = [(member.filename, member.CRC) for member in members.infolist()]
        self.identity = hashlib.sha256(repr(checksums).encode()).hexdigest()[:12]

    def group(self, group: str) -> dict[str, Array]:
        return {key: self._read(name) for key, name in self._groups[group].items() if key}

    def learned(self) -> dict[str, Arrays]:
        return {name: self.group(f"learned/{name}") for name in self.settings.descriptors}

    def verify(self) -> None:
        if name := self._members.testzip():
            raise ModelError(f"damaged: {name!r:.80} fails its checksum")

    def _read(self, name: str) -> Array:
        with self._members.open(name) as member:
            np.lib.format.read_magic(member)
            shape, _, dtype = np.lib.format.read_array_header_1_0(member)
            size = self._members.getinfo(name).file_size
            fits = member.tell() + math.prod(shape) * dtype.itemsize == size and all(side <= size for side in shape)
            if not fits or dtype.kind not in "biuf":
                raise ModelError(f"damaged: {name!r:.80} does not hold the numbers that it declares")
            member.seek(0)
            return np.asarray(np.lib.format.read_array(member, allow_pickle=False))  # the last byte checks the sum


def _check_entries(entries: list[zipfile.ZipInfo], most_bytes: int) -> None:
    if (declared := sum(entry.file_size for entry in entries)) > most_bytes:
        raise ModelError(f"damaged: it declares {declared:,} bytes, far more than it can hold")
    if any(entry.compress_type not in _PACKINGS for entry in entries):
        raise ModelError("damaged, or packed again by a method other than deflate")


def _check_version(header: dict[str, Any]) -> None:
    version = header["version"]
    if type(version) is not int or version < 1:
        raise ModelError("damaged: its format has no number")
    if version > FORMAT_VERSION:
        raise ModelError(f"it has format {version!r:.20}, and this release reads format {FORMAT_VERSION}; {_UPGRADE}")
    if unknown := sorted(header["settings"].keys() - Settings.declarations().keys()):
        raise ModelError(f"it has the setting {unknown[0]!r:.80}, which this release does not know; {_UPGRADE}")


@contextmanager
def _open(path: Path) -> Iterator[_Archive]:
    """Whatever goes wrong while the file is read becomes one line that names it."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise ModelError(f"{path}: the model cannot be opened: {error.strerror}") from error
    try:
        with file, zipfile.ZipFile(file) as members:
            yield _Archive(path, members)
    except MissingExtraError:
        raise
    except PlacesError as error:
        raise ModelError(f"{path}: {error!s:.300}") from error
    except MemoryError as error:
        raise ModelError(f"{path}: too large for this computer's memory") from error
    except Exception as error:  # zipfile, numpy and json have many ways to object to a damaged file
        raise ModelError(f"{path}: damaged, or not a model ({' '.join(str(error).split())[:120]})") from error
