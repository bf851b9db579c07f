"""Going between values for views and values for places."""

import numpy as np

from ...arrays import Array


class Visits:
    """The runs of views that are of one place. They are few, so working on them is quicker than working on views."""

    def __init__(self, place: Array, places: int) -> None:
        self._starts = np.flatnonzero(np.diff(place, prepend=-1))
        self._lengths = np.diff(self._starts, append=len(place))
        self._place, self._places = place[self._starts], places
        self._share = 1 / np.bincount(place)[self._place]

    def sums(self, values: Array) -> Array:
        """(m,) -> (places,)"""
        return np.bincount(self._place, np.add.reduceat(values, self._starts), self._places)

    def maxima(self, values: Array) -> Array:
        """(m,) -> (places,)"""
        maxima = np.full(self._places, -np.inf, values.dtype)
        np.maximum.at(maxima, self._place, np.maximum.reduceat(values, self._starts))
        return maxima

    def spread(self, weights: Array) -> Array:
        """(places,) -> (m,) even shares, so that a well-visited place is no likelier than another."""
        return np.asarray(weights[self._place] * self._share, np.float32).repeat(self._lengths)
