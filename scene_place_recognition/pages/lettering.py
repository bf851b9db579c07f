"""Place names in plots, whatever their length and script."""

from collections.abc import Iterable
from unicodedata import east_asian_width

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.ft2font import FT2Font

from .plotting import literal

LONGEST_LABEL = 28


def place_label(name: str) -> str:
    """A name as a label. A long one loses its middle, since names often differ only in a number at the end."""
    is_wide = any(east_asian_width(letter) in "WF" for letter in name)
    half = LONGEST_LABEL // (4 if is_wide else 2)
    return literal(name if len(name) <= 2 * half else f"{name[:half]}…{name[1 - half :]}")


def letter_in_installed_fonts(axes: Axes) -> None:
    """For a bitmap, give each row's label a font that has its letters. Where none has, number the row instead."""
    usual = font_manager.findfont(font_manager.FontProperties())
    upright = (font for font in font_manager.fontManager.ttflist if font.style == "normal")
    # "Last Resort" has every letter, but draws each as a box.
    others = [font.fname for font in upright if "Last Resort" not in font.name and font.weight in (400, "normal")]
    texts = []
    for row, label in zip(axes.get_yticks(), axes.get_yticklabels(), strict=True):
        font = _font_with(label.get_text(), [usual, *others])
        label.set_fontproperties(font_manager.FontProperties(fname=font or usual, size=label.get_fontsize()))
        texts.append(label.get_text() if font else f"place {row + 1:.0f}")
    axes.set_yticklabels(texts)


def _font_with(text: str, files: Iterable[str]) -> str | None:
    for file in files:
        font = FT2Font(file)
        if all(font.get_char_index(ord(letter)) for letter in text):
            return file
    return None
