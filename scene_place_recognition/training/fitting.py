"""Views -> a model."""

import numpy as np

from ..recognition.model import Model
from ..recognition.projection import Projection
from ..recognition.views import ViewTable
from ..settings import Settings


def fit(table: ViewTable, settings: Settings) -> Model:
    x = table.blocks["gist"].astype(np.float32)
    basis = np.linalg.eigh(np.cov(x.T))[1][:, ::-1][:, : settings.dimensions].astype(np.float32)
    projection = Projection(x.mean(0), basis)
    rows = np.sort(np.concatenate([
        r[np.unique(np.linspace(0, len(r) - 1, settings.views_per_place).astype(int))]
        for r in (np.flatnonzero(table.views.place == p) for p in np.unique(table.views.place))
    ]))
    features = projection(x)
    width = float(np.median(np.linalg.norm(np.diff(features, axis=0), axis=1))) / 2
    return Model(settings, table.learned, table.site, table.views[rows], {"gist": projection}, {"gist": features[rows]}, width)
