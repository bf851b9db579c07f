"""The labelling page in a real browser, from `places label` to the file that training reads."""

import re

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from support.bag_writing import image, label, write_mcap
from support.encodings import compressed_picture

from scene_place_recognition.cli.main import main
from scene_place_recognition.recordings import open_drives

expect = pytest.importorskip("playwright.sync_api").expect


def walk(rooms, seconds_each, rate_hz=5):
    """The camera pans slowly over a texture for each room."""
    frames = seconds_each * rate_hz
    for visit, room in enumerate(rooms):
        rng = np.random.default_rng(room)
        wall = cv2.resize(rng.integers(0, 256, (*rng.integers(3, 40, 2), 3), np.uint8), (110, 72))
        views = [image(compressed_picture(wall[:, left : left + 96])) for left in range(8)]
        yield from (("/cam", (visit * frames + n) / rate_hz, views[n * 8 // frames]) for n in range(frames))


def make_page(bag, *options):
    page = bag.with_suffix(".html")
    result = CliRunner().invoke(main, ["label", str(bag), "-o", str(page), *map(str, options)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return page


@pytest.fixture(scope="module")
def bag(tmp_path_factory):
    bag = write_mcap(tmp_path_factory.mktemp("drive") / "<i>drive.mcap", list(walk([1, 2, 3, 1], 10)))
    make_page(bag)
    return bag


@pytest.fixture
def page(bag, open_page):
    return open_page(bag.with_suffix(".html"))


def type_names(page, *names):
    page.locator(".stretch input").first.click()
    for name in names:
        page.keyboard.insert_text(name)
        page.keyboard.press("Enter")


def saved(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save labels").click()
    download.value.save_as(folder / "saved.csv")
    return folder / "saved.csv"


def rows(page, folder):
    return saved(page, folder).read_text(encoding="utf-8").splitlines()[1:]


def test_names_stay_text_all_the_way_to_training(page, bag, tmp_path):
    names = ["</script><b>会议室", '=1+1 "a,b"', "café"]
    type_names(page, *names)
    expect(page.locator("h1")).to_have_text("Label <i>drive.mcap")
    expect(page.locator(".band").first).to_have_text(names[0])
    page.get_by_role("button", name=f"{names[0]} again").click()
    expect(page.locator("#progress")).to_have_text("100% of 0:39.8 labelled, 3 places")
    file = saved(page, tmp_path)
    assert ",\"'=1+1" in file.read_text(encoding="utf-8")
    (drive,) = open_drives([str(bag)], [file])
    times_s = np.array([frame.time_s for frame in drive.recording.frames()])
    assert drive.places_at(times_s) == [name for name in [*names, names[0]] for _ in range(50)]


def test_cuts_are_moved_added_and_removed_and_a_reload_loses_nothing(page, tmp_path):
    type_names(page, "kitchen", "hall")
    page.locator(".stretch input").nth(1).click()
    box, still = page.locator(".cut").nth(1).bounding_box(), page.locator("#stills figure").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + 50
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 2 * still["width"], y, steps=4)
    page.mouse.up()
    page.keyboard.press("ArrowLeft")
    page.mouse.dblclick(x + 5 * still["width"], y)
    page.keyboard.type("lab")
    page.get_by_role("button", name="Join up").nth(2).click()
    edited = ["0,11.1,kitchen", "11.1,13,hall", "13,30,lab"]  # a still on this drive lasts 0.6 s
    assert rows(page, tmp_path) == edited
    page.reload()
    assert rows(page, tmp_path) == edited


def test_a_name_is_taken_along_and_undone(page, tmp_path):
    page.locator(".stretch input").first.press_sequentially("hall")
    page.keyboard.press("Shift+Enter")
    assert rows(page, tmp_path) == ["0,20,hall"]
    page.get_by_role("button", name="Undo").click()
    assert rows(page, tmp_path) == ["0,10,hall"]


def test_the_reserved_name_is_not_saved(page):
    type_names(page, "hall", "Unknown")
    page.get_by_role("button", name="Save labels").click()
    expect(page.locator("#message")).to_contain_text("Leave that stretch empty")
    expect(page.locator(".stretch input").nth(1)).to_be_focused()


def test_it_starts_from_the_labels_that_there_are(open_page, tmp_path):
    bag = write_mcap(tmp_path / "a.mcap", [*walk([1, 2], 5), label(1, "</script>"), label(4.5, "")])
    assert rows(open_page(make_page(bag)), tmp_path) == ["1,4.5,</script>"]
    (tmp_path / "old.csv").write_text("0,3,hall\n3,60,lab\n")
    assert rows(open_page(make_page(bag, "--labels", tmp_path / "old.csv")), tmp_path) == ["0,3,hall", "3,9.8,lab"]


def test_an_hours_drive_draws_only_what_is_in_view(open_page, tmp_path):
    page = open_page(make_page(write_mcap(tmp_path / "hour.mcap", list(walk(range(300), 12, rate_hz=1)))))
    assert page.locator(".stretch").count() > 250
    page.locator("#overview").click(position={"x": page.locator("#overview").bounding_box()["width"] - 2, "y": 8})
    page.keyboard.type("store")
    expect(page.locator("#stills figcaption").last).to_have_text(re.compile("^59:"))
    expect(page.locator(".stretch:focus-within img").first).to_be_visible()
    assert page.locator("img").count() < 300
    assert rows(page, tmp_path) == ["3588,3599,store"]
