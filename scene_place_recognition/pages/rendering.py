"""Filling in a template. A page is one file that loads nothing, and whatever a user wrote stays text in it."""

import base64
from pathlib import Path

import cv2
from jinja2 import Environment, PackageLoader, StrictUndefined

from .. import __version__
from ..arrays import Array
from ..outputs import atomic_output

JPEG_QUALITY = 80


def jpeg_uri(image: Array) -> str:
    """A uint8 BGR or grey image as the `src` of an <img>."""
    jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
    return "data:image/jpeg;base64," + base64.b64encode(jpeg.tobytes()).decode()


def percent(share: float | None, decimals: int = 1) -> str:
    return "–" if share is None else f"{share:.{decimals}%}"


def clock(time_s: float) -> str:
    """Seconds as 4:05.2, or 1:04:05.2 from an hour on."""
    minutes, tenths = divmod(round(time_s * 10), 600)
    hours_and_minutes = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
    return f"{hours_and_minutes}:{tenths / 10:04.1f}"


def render_page(template: str, **context: object) -> str:
    """Fill in `templates/<template>`, which extends `base.html`."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(jpeg=jpeg_uri, percent=percent, clock=clock, thousands="{:,}".format)
    return environment.get_template(template).render(version=__version__, **context)


def write_page(output: Path, template: str, **context: object) -> None:
    page = render_page(template, **context)
    with atomic_output(output) as file:
        file.write(page.encode(errors="replace"))
