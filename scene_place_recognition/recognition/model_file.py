"""The model file."""

import json
import zlib
from dataclasses import asdict
from pathlib import Path

import numpy as np

from ..errors import ModelError
from ..outputs import atomic_output
from ..settings import Settings
from .model import Model
from .projection import Projection
from .views import Site, Views, ViewTable


def save_model(path: Path, model: Model, table: ViewTable) -> None:
    header = {"settings": asdict(model.settings), "site": asdict(model.site), "width": model.width}
    arrays = {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}
    arrays |= {f"views/{k}": v for k, v in vars(model.views).items()}
    arrays |= {f"table/{k}": v for k, v in vars(table.views).items()}
    for name in model.settings.descriptors:
        arrays |= {f"learned/{name}/{k}": v for k, v in model.learned[name].items()}
        arrays |= {f"{k}/{name}": v for k, v in vars(model.projections[name]).items()}
        arrays |= {f"features/{name}": model.features[name], f"blocks/{name}": table.blocks[name]}
    with atomic_output(path) as file:
        np.savez(file, **arrays)


def load_model(path: Path) -> Model:
    try:
        with np.load(path) as file:
            header = json.loads(file["header"].tobytes())
            settings = Settings(**header["settings"])
            names = settings.descriptors
            return Model(
                settings,
                {n: {k.split("/")[2]: file[k] for k in file if k.startswith(f"learned/{n}/")} for n in names},
                Site(**{k: tuple(v) if isinstance(v, list) else v for k, v in header["site"].items()}),
                Views(*(file[f"views/{k}"] for k in ("drive", "time_s", "place", "pose"))),
                {n: Projection(file[f"mean/{n}"], file[f"basis/{n}"]) for n in names},
                {n: file[f"features/{n}"] for n in names},
                header["width"],
                f"{zlib.crc32(file['header'].tobytes()):08x}",
            )
    except Exception as error:
        raise ModelError(f"{path}: not a model: {error}") from error


def load_table(path: Path) -> ViewTable:
    model = load_model(path)
    with np.load(path) as file:
        views = Views(*(file[f"table/{k}"] for k in ("drive", "time_s", "place", "pose")))
        blocks = {n: file[f"blocks/{n}"] for n in model.settings.descriptors}
    return ViewTable(model.settings, model.learned, model.site, views, blocks)
