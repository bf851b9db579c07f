"""`place_label` in a bag: each message names the place from that moment on, or is empty for none."""

from itertools import groupby, pairwise

from ... import UNKNOWN
from ...errors import LabelError
from ...names import place_key, place_name
from ..labels.spans import Span, Spans
from .bag import Bag
from .namespaces import last_name, nearest

LABEL_TOPIC = "place_label"


def read_labels(bag: Bag, camera_topic: str) -> Spans | None:
    topics = nearest(bag, (t for t in bag.topics("std_msgs/String") if last_name(t) == LABEL_TOPIC), camera_topic)
    if not topics:
        return None
    if len(topics) > 1:
        raise LabelError(f"{bag.path}: {' and '.join(topics)} could both label this camera; give --labels instead")
    said = ((time_s, message.data) for time_s, message in bag.messages(topics[0]))
    changes = [next(repeats) for _, repeats in groupby(said, lambda entry: place_key(entry[1]))]
    spans = []
    for (start_s, text), (end_s, _) in pairwise([*changes, (bag.duration_s, "")]):
        if place_key(text) in ("", UNKNOWN):  # a bag cannot be edited, and whoever said "unknown" meant no place
            continue
        try:
            spans.append(Span(start_s, end_s, place_name(text)))
        except LabelError as error:
            raise LabelError(f"{bag.path}: {topics[0]} at {start_s:.1f} s: {error}") from None
    return Spans(spans, topics[0], bag.duration_s) if spans else None
