"""The experiment of Ko, Leibo and Poggio: knowing a new hallway again from further down it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Array
from ...progress import Progress
from ...simulation.hallways import DEPTHS, STIMULI, Stimulus, Walk
from .layers import Layer, see
from .scoring import Curve, Scores, score

DIFFERENCES = range(1, DEPTHS)
WIDEST = DIFFERENCES[-1]
_TEMPLATE_COUNTS = (5, 10, 20, 50, 100, 200)
_EXAMPLES = 3


@dataclass(frozen=True)
class Outcome:
    """The results for one stimulus. `examples` is (hallways, depths, side, side): a few of the new hallways."""

    architectures: dict[str, Scores]
    rbf: dict[str, Curve]
    controls: dict[str, Curve]
    template_counts: dict[str, Curve]
    """The AUC at the widest depth difference, by the number of templates."""
    examples: Array

    @property
    def auc(self) -> dict[str, Curve]:
        return {name: scores.auc for name, scores in self.architectures.items()}

    @property
    def nearest_neighbour(self) -> dict[str, Curve]:
        return {name: scores.nearest_neighbour for name, scores in self.architectures.items()}

    @property
    def all_aucs(self) -> dict[str, Curve]:
        return {**self.auc, **{f"{name}, RBF": curve for name, curve in self.rbf.items()}, **self.controls}

    def figures(self) -> dict[str, dict[str, Curve]]:
        return {key: getattr(self, key) for key in ("auc", "nearest_neighbour", "rbf", "controls", "template_counts")}


@dataclass(frozen=True)
class Experiment:
    seed: int
    templates: int
    hallways: int
    main: Outcome
    harder: Outcome

    def as_json(self) -> dict[str, Any]:
        setup = {"seed": self.seed, "templates": self.templates, "hallways": self.hallways}
        return {**setup, **self.main.figures(), "harder": self.harder.figures()}


def run_experiment(seed: int, templates: int, hallways: int, progress: Progress | None = None) -> Experiment:
    """Learn from `templates` hallways seen at every depth, then test on `hallways` others, for each stimulus."""
    rng = np.random.default_rng(seed)
    outcomes = {name: run_stimulus(stimulus, templates, hallways, rng, progress) for name, stimulus in STIMULI.items()}
    return Experiment(seed, templates, hallways, **outcomes)


def run_stimulus(
    stimulus: Stimulus, templates: int, hallways: int, rng: np.random.Generator, progress: Progress | None = None
) -> Outcome:
    walk = Walk(stimulus.walk)
    familiar, new = ([stimulus.scatter(rng) for _ in range(count)] for count in (templates, hallways))
    c1, raw_c2 = see(walk, familiar, new, rng, progress)
    z_scored_c2 = raw_c2.z_scored()
    c2 = z_scored_c2.whitened()
    outcome = Outcome({"A": score(c2.new, DIFFERENCES)}, {}, {}, {}, np.array([*map(walk.render, new[:_EXAMPLES])]))
    _test_pooling(outcome, "B", c1, rng)
    _test_pooling(outcome, "C", c2, rng)
    outcome.controls["A, not whitened"] = _auc(z_scored_c2.new)
    outcome.controls["C, not whitened"] = _auc(_pool(z_scored_c2.matches("dot")))
    return outcome


def _test_pooling(outcome: Outcome, name: str, layer: Layer, rng: np.random.Generator) -> None:
    """Add the results of the architecture that pools this layer over perspective."""
    outcome.rbf[name] = _auc(_pool(layer.matches("rbf")))
    matches = layer.matches("dot")
    signatures = _pool(matches)
    outcome.architectures[name] = score(signatures, DIFFERENCES)
    unpooled = matches.reshape(*matches.shape[:2], -1)
    shuffled = unpooled.take(rng.permutation(unpooled.shape[2]), axis=2).reshape(matches.shape)
    outcome.controls[f"{name}, shuffled groups"] = _auc(_pool(shuffled))
    outcome.controls[f"{name}, no pooling"] = _auc(unpooled)
    templates = len(layer.templates)
    counts = [count for count in _TEMPLATE_COUNTS if count < templates] + [templates]
    outcome.template_counts[name] = {count: score(signatures[..., :count], [WIDEST]).auc[WIDEST] for count in counts}


def _pool(matches: Array) -> Array:
    """The poster's final layer: for each template, its best match over all its depths."""
    return np.asarray(matches.max(axis=3))


def _auc(signatures: Array) -> Curve:
    return score(signatures, DIFFERENCES).auc
