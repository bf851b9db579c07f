"""How well a signature tells "the same hallway, further on" from "another hallway"."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...arrays import Array
from ...descriptors.hmax.templates import unit

Curve = dict[int, float]


@dataclass(frozen=True)
class Scores:
    """By depth difference: the same/different AUC, and how often the nearest neighbour is the same hallway."""

    auc: Curve
    nearest_neighbour: Curve


def score(signatures: Array, differences: Iterable[int]) -> Scores:
    """Compare (hallways, depths, length) signatures by correlation, over every pair of depths that far apart."""
    by_depth = np.ascontiguousarray(unit(signatures - signatures.mean(axis=2, keepdims=True)).swapaxes(0, 1))
    is_same = np.eye(len(signatures), dtype=bool)
    scores = Scores({}, {})
    for difference in differences:
        correlations = by_depth[difference:] @ by_depth[:-difference].swapaxes(1, 2)  # (pairs, query, reference)
        scores.auc[difference] = round(auc(correlations[:, is_same], correlations[:, ~is_same]), 4)
        found = correlations.argmax(axis=2) == np.arange(len(signatures))
        scores.nearest_neighbour[difference] = round(float(found.mean()), 4)
    return scores


def auc(same: Array, different: Array) -> float:
    """The chance that a pair of the same hallway scores above a pair of different ones. A tie counts as half."""
    ranked = np.sort(different, axis=None)
    beaten = np.searchsorted(ranked, same, "left") + np.searchsorted(ranked, same, "right")
    return float(beaten.mean() / (2 * len(ranked)))
