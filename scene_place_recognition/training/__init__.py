"""Labelled frames -> a table of views -> a model."""
