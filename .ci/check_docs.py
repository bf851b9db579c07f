"""Check the manual: check_docs.py [PAGE...]

Relative links and their anchors must exist. The `places` commands of a page's sh blocks must succeed, in order, and
then its python blocks, as one script. Each page gets a fresh copy of the files that `make_files` writes. A block is
left out if the line before it is `<!-- not run: REASON -->`.
"""

import os
import re
import shutil
import sys
import sysconfig
import tempfile
from itertools import groupby, islice
from pathlib import Path

import cv2

from scene_place_recognition.nodes.sandbox import sandbox
from scene_place_recognition.settings import Settings
from scene_place_recognition.simulation.bags import write_bag
from scene_place_recognition.simulation.building import Building
from scene_place_recognition.simulation.drives import drive
from scene_place_recognition.training.build import build_model

ROOT = Path(__file__).resolve().parents[1]
BLOCK = re.compile(r"^(<!-- not run: [^\n]+ -->\n+)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)")
TIMEOUT_S = 300


def make_files(folder: Path) -> None:
    building = Building()
    tours = {f"{name}_drive": drive(building, seed) for seed, name in enumerate(["first", "second", "third"])}
    for name, tour in tours.items():
        write_bag(folder / name, tour)
    build_model([str(folder / "first_drive")], folder / "office.npz", Settings())

    tour = tours["first_drive"]
    visits = [list(visit) for _, visit in groupby(zip(tour.times_s, tour.places, strict=True), lambda pair: pair[1])]
    rows = [f"{visit[0][0]:.1f},{visit[-1][0]:.1f},{visit[0][1]}\n" for visit in visits if len(visit) > 1]
    (folder / "labels.csv").write_text("start,end,place\n" + "".join(rows))
    cv2.imwrite(str(folder / "frame.png"), frame := tour.frame(0))
    rate_hz = (len(tour) - 1) / tour.times_s[-1]
    video = cv2.VideoWriter(str(folder / "walk.mp4"), cv2.VideoWriter_fourcc(*"mp4v"), rate_hz, frame.shape[1::-1])
    for frame in islice(tour.frames(), 100):
        video.write(frame)
    video.release()


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text())


def broken_links(page: Path) -> list[str]:
    def anchors(target: Path) -> list[str]:
        headings = re.findall(r"^#+ (.+)", prose(target), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

    broken = []
    for path, anchor in LINK.findall(prose(page)):
        target = page.parent / (path or page.name)
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            broken.append(f"broken link: {path}#{anchor}".rstrip("#"))
    return broken


def commands(page: Path) -> list[list[str]]:
    blocks = [(language, code) for skipped, language, code in BLOCK.findall(page.read_text()) if not skipped]
    shell = "".join(code for language, code in blocks if language == "sh").replace("\\\n", "")
    script = "".join(code for language, code in blocks if language == "python")
    found = [["bash", "-o", "pipefail", "-c", line] for line in shell.splitlines() if line.startswith("places ")]
    return [*found, [sys.executable, "-c", script]] if script else found


def failed_commands(page: Path, files: Path) -> list[str]:
    path = {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    with tempfile.TemporaryDirectory() as scratch, sandbox(Path(scratch)) as ros:
        folder = shutil.copytree(files, Path(scratch, "files"))
        for command in commands(page):
            program = ros.run(*command, env=path, cwd=folder)
            if program.wait(TIMEOUT_S):
                return [f"{command[-1]}\n{program.log[-2000:]}"]
    return []


def main(pages: list[Path]) -> bool:
    failed = False
    with tempfile.TemporaryDirectory() as files:
        make_files(Path(files))
        for page in pages:
            faults = broken_links(page) + failed_commands(page, Path(files))
            print(f"{page.name}: {len(commands(page))} to run, {'FAILED' if faults else 'ok'}", *faults, sep="\n  ")
            failed |= bool(faults)
    return failed


if __name__ == "__main__":
    sys.exit(main([Path(page) for page in sys.argv[1:]] or [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]))
