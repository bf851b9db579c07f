"""A `Declared` dataclass as a node's ROS parameters."""

import os
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor, SetParametersResult
from rclpy.node import Node
from rclpy.parameter import Parameter

from ..declarations import Declaration, Declared
from ..errors import PlacesError

D = TypeVar("D", bound=Declared)


class Parameters(Generic[D]):
    """Declares one parameter for each field of `defaults`, and keeps `values` equal to them.

    A bad value at start-up raises SettingError. At run time `on_change(values, names)` is called with the would-be
    values and the names being set; it refuses them by raising a PlacesError. Without it, or for the names in
    `read_only`, nothing can be changed.
    """

    def __init__(
        self,
        node: Node,
        defaults: D,
        on_change: Callable[[D, set[str]], None] | None = None,
        read_only: Collection[str] = (),
    ) -> None:
        self._node = node
        self._on_change = on_change
        self._declarations = defaults.declarations()
        self._suggesting = False
        overrides = {name: _override(node, declaration) for name, declaration in self._declarations.items()}
        given = {name: value for name, value in overrides.items() if value is not None}
        self.values = replace(defaults, **given)
        self.given = set(given)
        """The names that the user has set, at start-up or since."""
        for name, declaration in self._declarations.items():
            descriptor = _describe(declaration, read_only=on_change is None or name in read_only)
            value = getattr(self.values, name)
            node.declare_parameter(name, list(value) if isinstance(value, tuple) else value, descriptor, True)
        node.add_on_set_parameters_callback(self._on_set)

    def suggest(self, **defaults: Any) -> None:
        """Replace the defaults of parameters that the user has not set, so that they read as the values in use."""
        fresh = {name: value for name, value in defaults.items() if name not in self.given}
        self.values = replace(self.values, **fresh)
        self._suggesting = True
        self._node.set_parameters([Parameter(name, value=value) for name, value in fresh.items()])
        self._suggesting = False

    def _on_set(self, parameters: list[Parameter]) -> SetParametersResult:
        changes = {each.name: each.value for each in parameters if each.name in self._declarations}
        if not changes or self._suggesting or self._on_change is None:
            return SetParametersResult(successful=True)
        before = self.values, self.given
        try:
            self.values, self.given = replace(self.values, **changes), self.given | set(changes)
            self._on_change(self.values, set(changes))
        except PlacesError as error:
            self.values, self.given = before
            self._node.get_logger().warning(f"Refused: {error}")
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)


def to_path(value: str) -> Path:
    """A parameter that names a file. No shell has expanded its `~`."""
    return Path(os.path.expanduser(value))  # `Path.expanduser` raises RuntimeError for a slip such as `~office.npz`


def _override(node: Node, declaration: Declaration) -> Any:
    """The value from the command line or a parameter file, or None."""
    value = node.declare_parameter(declaration.name, None, ParameterDescriptor(dynamic_typing=True)).value
    node.undeclare_parameter(declaration.name)
    if isinstance(declaration.default, tuple) and isinstance(value, str):  # one item, written without brackets
        return [value] if value else []
    return value


def _describe(declaration: Declaration, read_only: bool) -> ParameterDescriptor:
    # The declaration checks the type: unlike rclpy, it takes `threshold: 1` for a float.
    descriptor = ParameterDescriptor(description=declaration.help, dynamic_typing=True, read_only=read_only)
    if declaration.choices:
        descriptor.additional_constraints = f"One of: {', '.join(declaration.choices)}"
    if declaration.limits:
        low, high = declaration.limits
        if isinstance(declaration.default, float):
            descriptor.floating_point_range = [FloatingPointRange(from_value=float(low), to_value=float(high))]
        else:
            descriptor.integer_range = [IntegerRange(from_value=int(low), to_value=int(high))]
    return descriptor
