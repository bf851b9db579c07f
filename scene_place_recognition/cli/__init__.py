"""The `places` command: one module for each verb, which parses, calls and prints."""
