"""Prints docs/settings.md from the declarations: python test/support/settings_page.py > docs/settings.md"""

from dataclasses import asdict

from scene_place_recognition.declarations import KINDS
from scene_place_recognition.settings import FITTING_SETTINGS, PRESETS, Settings

PAGE = """\
<!-- Made by test/support/settings_page.py. Edit that file or settings.py. -->
# Settings

No setting needs to be given. A model stores all that shaped it, so training and the robot cannot disagree, and
`places info MODEL` shows them. The nodes' own parameters are in [The nodes](node.md#parameters).

| Where | Which | How |
|---|---|---|
| `places train` | all | flags, which override the preset: `--views-per-place 100`, `--descriptors gist,tone` |
| `model_builder_node` | all | parameters of the same names |
| `places edit` | those marked *edit* | the same flags; the recordings are not needed |
| `places predict`, `places evaluate`, the node, Python | `threshold`, `window` | for that run only |

```sh
places edit office.npz -o careful.npz --threshold 0.95
```

## Reference

| Name | Default | Takes | Meaning |
|---|---|---|---|
{reference}

## Presets

`--preset NAME` starts from one of these. `paper` is the method of Torralba and Sinha; [`hmax`](hallways.md) and
[`network`](network.md) have pages of their own.

| Preset | Differences from the defaults |
|---|---|
{presets}
"""


def _shown(value):
    return ",".join(value) if isinstance(value, tuple) else f"{value:g}" if isinstance(value, float) else value


def _reference_row(declared):
    takes = KINDS[type(declared.default)]
    if declared.limits:
        takes += ", {:g} to {:g}".format(*declared.limits)
    if declared.choices:
        takes = " or ".join(f"`{choice}`" for choice in declared.choices)
    mark = " *edit*" * (declared.name in FITTING_SETTINGS)
    return f"| `{declared.name}`{mark} | `{_shown(declared.default)}` | {takes} | {declared.help} |"


def _preset_row(name):
    changes = [(key, value) for key, value in asdict(PRESETS[name]).items() if value != getattr(Settings(), key)]
    return f"| `{name}` | {', '.join(f'`{key}={_shown(value)}`' for key, value in changes) or 'none'} |"


def settings_page():
    return PAGE.format(
        reference="\n".join(map(_reference_row, Settings.declarations().values())),
        presets="\n".join(map(_preset_row, PRESETS)),
    )


if __name__ == "__main__":
    print(settings_page(), end="")
