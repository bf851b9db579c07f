"""What the lower layers of HMAX make of the template hallways and of the new ones."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Array
from ...descriptors.hmax.c1 import C1, flatten
from ...descriptors.hmax.c2 import C2, sample_patches
from ...descriptors.hmax.templates import Templates
from ...descriptors.hmax.whitening import Whitening
from ...progress import Progress, shown
from ...simulation.hallways import DEPTHS, SIDE, Walk
from ...training.workers import process_map

BANDS = 4
PATCH_SIDES = (4, 8, 12)
PATCHES_PER_SIDE = 100
WHITENED_DIMENSIONS = 100
_PATCH_SOURCES = 20


@dataclass(frozen=True)
class Layer:
    """One layer's features of every view, as (hallways, depths, length) for each of the two sets of hallways."""

    templates: Array
    new: Array

    def z_scored(self) -> "Layer":
        """Like `whitened`, this takes its statistics from the templates alone."""
        mean, deviation = self.templates.mean(axis=(0, 1)), self.templates.std(axis=(0, 1))
        scale = deviation + 0.05 * deviation.mean()  # patches of bare wall match every view equally well
        return Layer((self.templates - mean) / scale, (self.new - mean) / scale)

    def whitened(self) -> "Layer":
        samples = np.concatenate(self.templates)
        whitening = Whitening.fit(samples, min(WHITENED_DIMENSIONS, len(samples) // 2))
        return Layer(whitening(self.templates), whitening(self.new))

    def matches(self, similarity: str) -> Array:
        """The poster's penultimate layer: (hallways, depths, templates, depths) similarities of view to view."""
        stored = Templates(np.concatenate(self.templates), similarity)
        similarities = stored.similarities(stored.scores(np.concatenate(self.new)))
        return similarities.reshape(len(self.new), DEPTHS, len(self.templates), DEPTHS)


def see(
    walk: Walk, templates: list[Array], new: list[Array], rng: np.random.Generator, progress: Progress | None
) -> tuple[Layer, Layer]:
    """Render hallways, given as the centres of their bumps, and return their C1 and their C2."""
    c1 = C1((SIDE, SIDE), BANDS)
    sources = [c1(view) for bumps in templates[:_PATCH_SOURCES] for view in walk.render(bumps)[::3]]
    c2 = C2([sample_patches(sources, side, PATCHES_PER_SIDE, rng) for side in PATCH_SIDES], "rbf")

    def both_layers(view: Array) -> tuple[Array, Array]:
        maps = c1(view)
        return flatten(maps), c2(maps)

    hallways = templates + new
    views = (view for bumps in hallways for view in walk.render(bumps))
    seen = process_map(both_layers, shown(views, "hallways", len(hallways) * DEPTHS, progress))
    lower, upper = (np.reshape(rows, (len(hallways), DEPTHS, -1)) for rows in zip(*seen, strict=True))
    return Layer(*np.split(lower, [len(templates)])), Layer(*np.split(upper, [len(templates)]))
