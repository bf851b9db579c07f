"""Filters over time. Each has `update(evidence, dt_s)` and `reset()`."""
