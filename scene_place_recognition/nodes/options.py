"""The recogniser node's parameters."""

from dataclasses import dataclass

from ..declarations import Declared, setting
from ..settings import Settings

AUTO = "auto"

_DEFAULTS = Settings()
_MODEL = Settings.declarations()


@dataclass(frozen=True)
class RecognizerOptions(Declared):
    model: str = setting("", "The model file. Setting it again loads the file again.")
    threshold: float = setting(
        _DEFAULTS.threshold, f"{_MODEL['threshold'].help} Default: the model's.", limits=_MODEL["threshold"].limits
    )
    window: int = setting(
        _DEFAULTS.window, f"{_MODEL['window'].help} Default: the model's.", limits=_MODEL["window"].limits
    )
    max_rate_hz: float = setting(
        0.0, "Frames beyond this rate are skipped before they are decoded. 0 takes every frame.", limits=(0, 1000)
    )
    timeout_s: float = setting(
        1.5, "The place becomes `unknown` when the last usable frame is this old.", limits=(0.2, 60)
    )
    image_type: str = setting(
        AUTO, "The camera's message type. `auto` follows the publisher.", choices=(AUTO, "raw", "compressed")
    )
    reliability: str = setting(
        AUTO, "The subscription's reliability. `auto` follows the publisher.", choices=(AUTO, "reliable", "best_effort")
    )
    autostart: bool = setting(True, "Configure and activate at once. Turn it off to use a lifecycle manager.")
