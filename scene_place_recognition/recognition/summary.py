"""What a model file holds, in plain values."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from .model_file import load_model, verify_file


def summarise_model(path: Path) -> dict[str, Any]:
    """The facts that `places info` shows. It looks for damage in the whole file, which the recogniser does not."""
    model = load_model(path)
    verify_file(path)
    counts = np.bincount(model.views.place, minlength=len(model.places))
    return {
        "identity": model.identity,
        "places": list(model.places),
        "views": dict(zip(model.places, counts.tolist(), strict=True)),
        "drives": list(model.drives),
        "camera_size": list(model.camera_size),
        "views_with_pose": int(np.isfinite(model.views.pose[:, 0]).sum()),
        "pose_frame": model.pose_frame,
        "map_id": model.map_id,
        "settings": asdict(model.settings),
    }
