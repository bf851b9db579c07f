"""Make docs/demo.jpg from what `make demo` wrote: readme_picture.py [FOLDER]

It shows a frame from the longest stay in each place with the recogniser's answer, above the demo's timeline.
"""

import sys
from itertools import groupby
from pathlib import Path

from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from scene_place_recognition import UNKNOWN, Recognizer
from scene_place_recognition.images import preview
from scene_place_recognition.pages.plotting import INK
from scene_place_recognition.recordings import open_recording

OUTPUT = Path(__file__).resolve().parents[1] / "docs/demo.jpg"
GAP, CAPTION = 12, 48


def examples(folder: Path) -> list:
    recognizer, longest = Recognizer.load(folder / "model.npz"), {}
    frames = open_recording(folder / "demo_test_drive").frames()
    answered = [(frame, recognizer.update(frame.picture, frame.stamp_s)) for frame in frames]
    for place, stay in groupby(answered, lambda pair: pair[1].place):
        longest[place] = max(longest.get(place, []), list(stay), key=len)
    return [stay[len(stay) // 3] for place, stay in longest.items() if place != UNKNOWN]


def main(folder: Path) -> None:
    timeline, shown = Image.open(folder / "timeline.png"), examples(folder)
    step = (timeline.width - GAP) // len(shown)
    tiles = [Image.fromarray(preview(frame.picture, step - GAP)[..., ::-1]) for frame, _ in shown]
    bottom = GAP + tiles[0].height
    sheet = Image.new("RGB", (timeline.width, bottom + CAPTION + timeline.height), "white")
    sheet.paste(timeline, (0, bottom + CAPTION))
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype(findfont("DejaVu Sans"), 24)
    for column, (tile, (_, answer)) in enumerate(zip(tiles, shown, strict=True)):
        left = GAP + column * step
        sheet.paste(tile, (left, GAP))
        pen.text((left + tile.width / 2, bottom + 6), f"{answer.place}  {answer.confidence:.2f}", INK, font, "ma")
    sheet.save(OUTPUT, quality=80, subsampling=0, optimize=True)
    print(f"Wrote {OUTPUT}: {OUTPUT.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "demo"))
