"""Rendered worlds: a building for the demo and the tests, and the hallways of Ko, Leibo and Poggio."""
