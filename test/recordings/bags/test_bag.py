"""Every kind of bag gives the same frames, labels and poses, and is left as it was found."""

import shutil
import sqlite3
import sys
from contextlib import closing

import numpy as np
import pytest
from mcap.writer import CompressionType, IndexType
from support.bag_writing import camera, label, pose, serialised, write_mcap, write_ros1, write_ros2
from support.encodings import scene

from scene_place_recognition.errors import MissingExtraError, PlacesError, RecordingError
from scene_place_recognition.images import thumbnail
from scene_place_recognition.recordings import open_drives, open_recording

FRAMES = 40
ENTRIES = [*camera(frames=FRAMES), label(0, "kitchen"), label(2, "hall"), *(pose(t, t, 1.0) for t in range(4))]


def with_metadata(change):
    def write(folder):
        metadata = write_ros2(folder / "bag", ENTRIES) / "metadata.yaml"
        metadata.write_text(change(metadata.read_text()))
        return metadata.parent

    return write


def split(folder):
    """Twelve parts, so that their names do not sort as their times do."""
    for part in range(12):
        write_mcap(folder / f"bag_{part}.mcap", [entry for entry in ENTRIES if int(entry[1] * 3) == part])
    return folder


def old_db3(folder):
    with closing(sqlite3.connect(write_ros2(folder / "bag", ENTRIES) / "bag.db3")) as database:
        database.executescript("DROP TABLE message_definitions; DROP TABLE schema; DROP TABLE metadata")
    return folder / "bag" / "bag.db3"


def rows_in_wal(folder):
    """The files as they are while the recorder runs, which is how a power loss leaves them."""
    live = write_ros2(folder / "live", ENTRIES[:1] + ENTRIES[FRAMES:])
    with closing(sqlite3.connect(live / "live.db3")) as database:
        database.execute("PRAGMA journal_mode = WAL")
        rows = [(time_ns, data) for _, _, time_ns, data in serialised(ENTRIES[1:FRAMES])]
        database.executemany("INSERT INTO messages (topic_id, timestamp, data) VALUES (1, ?, ?)", rows)
        database.commit()
        return shutil.copytree(live, folder / "bag")


def closed_in_wal_mode(folder):
    with closing(sqlite3.connect(write_ros2(folder / "bag", ENTRIES) / "bag.db3")) as database:
        database.execute("PRAGMA journal_mode = WAL")
    return folder / "bag"


def beside_its_unpacked_copy(folder):
    shutil.copy(write_ros2(folder / "plain", ENTRIES) / "plain.db3", folder / "bag.db3")
    shutil.copy(write_ros2(folder / "packed", ENTRIES, compression="FILE") / "packed.db3.zstd", folder / "bag.db3.zstd")
    return folder


def mcap(**options):
    return lambda folder: write_mcap(folder / "bag.mcap", ENTRIES, **options)


def ros2(name="bag", **options):
    return lambda folder: write_ros2(folder / name, ENTRIES, **options)


def ros1(compression=None):
    return lambda folder: write_ros1(folder / "drive.bag", ENTRIES, compression)


KINDS = {
    "mcap folder": ros2(storage="MCAP"),
    "mcap, whole-file zstd": ros2(storage="MCAP", compression="FILE"),
    "mcap, plain chunks": mcap(compression=CompressionType.NONE),
    "mcap, zstd chunks": mcap(),
    "mcap, lz4 chunks": mcap(compression=CompressionType.LZ4),
    "mcap, no chunks": mcap(use_chunking=False),
    "mcap, no message indexes": mcap(index_types=IndexType.CHUNK),
    "mcap, no statistics": mcap(use_statistics=False),
    "mcap, no channels in the summary": mcap(repeat_channels=False, repeat_schemas=False),
    "mcap, ROS 1 profile": mcap(ros1=True),
    "mcap, short type names and zstd messages": mcap(short_types=True, zstd_messages=True),
    "mcap, a foreign schema": mcap(foreign_topic=True),
    "mcap, split, no metadata": split,
    "db3 folder": ros2(),
    "db3, whole-file zstd": ros2(compression="FILE"),
    "db3, zstd messages": ros2(compression="MESSAGE"),
    "db3, bare, no type definitions": old_db3,
    "db3, rows in the WAL": rows_in_wal,
    "db3, closed in WAL mode": closed_in_wal_mode,
    "db3, beside its unpacked copy": beside_its_unpacked_copy,
    "a folder named .bag": ros2("drive.bag"),
    "URI characters in the path": lambda folder: write_ros2(folder / "bag", ENTRIES).rename(folder / "a#1?b%20c é"),
    "metadata.yaml as the path": lambda folder: write_ros2(folder / "bag", ENTRIES) / "metadata.yaml",
    "metadata names a renamed file": with_metadata(lambda text: text.replace("bag.db3", "old/old_0.db3")),
    "metadata has no storage id": with_metadata(lambda text: text.replace("sqlite3", '""')),
    "metadata is empty": with_metadata(lambda text: ""),
    "ros1": ros1(),
    "ros1, bz2": ros1("BZ2"),
    "ros1, lz4": ros1("LZ4"),
}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def assert_first_frames(frames):
    for index, frame in enumerate(frames):
        assert (frame.time_s, frame.stamp_s) == pytest.approx((index / 10, 100 + index / 10))
        assert np.array_equal(thumbnail(frame.picture, (8, 6)), thumbnail(scene(index, (32, 24)), (8, 6)))


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_bag(kind, tmp_path, caplog):
    path = KINDS[kind](tmp_path)
    before = contents(tmp_path)
    (drive,) = open_drives([str(path)])
    frames = list(drive.recording.frames())
    assert len(frames) == drive.recording.frame_count == len(list(drive.recording.frames())) == FRAMES
    assert_first_frames(frames)
    assert drive.places_at(np.array([frame.time_s for frame in frames])) == ["kitchen"] * 20 + ["hall"] * 20
    assert drive.poses_at(np.array([1.5])) == pytest.approx(np.array([[1.5, 1, 0]]))
    assert [frame.stamp_s for frame in drive.recording.read([30, 2])] == pytest.approx([103, 100.2])
    assert [frame.time_s for frame in drive.recording.frames(lambda time_s: time_s > 3.75)] == [3.8, 3.9]
    assert contents(tmp_path) == before
    assert not caplog.messages


CUTTABLE = [
    "mcap folder",
    "mcap, zstd chunks",
    "mcap, lz4 chunks",
    "mcap, no chunks",
    "db3 folder",
    "ros1",
    "ros1, lz4",
]


def data_file(path):
    return next(file for file in path.iterdir() if file.suffix != ".yaml") if path.is_dir() else path


@pytest.mark.parametrize("kind", CUTTABLE)
@pytest.mark.parametrize("tail", [b"", bytes(20_000)], ids=["cut", "zeros"])
def test_a_cut_off_bag_gives_what_is_there_and_says_how_much(kind, tail, tmp_path, caplog):
    path = KINDS[kind](tmp_path)
    data = data_file(path).read_bytes()
    data_file(path).write_bytes(data[: len(data) * 3 // 4] + tail)
    frames = list(open_recording(path).frames())
    assert FRAMES // 2 <= len(frames) < FRAMES
    assert_first_frames(frames[:-1] if tail else frames)  # zeros can pass for the end of a raw frame
    assert "cut off" in caplog.text
    assert "messages over" in caplog.text


@pytest.mark.parametrize("kind", [*CUTTABLE, "ros1, bz2", "db3, whole-file zstd"])
def test_damage_anywhere_gives_frames_or_one_line(kind, tmp_path):
    path = KINDS[kind](tmp_path)
    data, rng = data_file(path).read_bytes(), np.random.default_rng(0)
    for trial in range(24):
        at = int(rng.integers(len(data))) if trial % 3 else len(data) - int(rng.integers(1, 1500))
        data_file(path).write_bytes(data[:at] + (rng.bytes(40) + data[at + 40 :] if trial % 4 else b""))
        try:
            assert len(list(open_drives([str(path)])[0].recording.frames())) <= FRAMES
        except PlacesError as error:
            assert str(tmp_path) in str(error)
            assert "\n" not in str(error)


def test_an_empty_last_part_is_passed_over(tmp_path, caplog):
    (split(tmp_path) / "bag_12.mcap").touch()
    assert open_recording(tmp_path).frame_count == FRAMES
    assert "bag_12.mcap: not a readable bag: the file is empty" in caplog.text


def test_a_missing_part_is_reported(tmp_path, caplog):
    bag = with_metadata(lambda text: text.replace("- bag.db3", "- bag.db3\n  - bag_1.db3"))(tmp_path)
    assert open_recording(bag).frame_count == FRAMES
    assert "only 1 of the 2 files" in caplog.text


@pytest.mark.parametrize("later_s", [0, 1000])
def test_separate_bags_in_one_folder_are_not_joined(later_s, tmp_path):
    write_mcap(tmp_path / "monday.mcap", ENTRIES)
    write_mcap(tmp_path / "tuesday.mcap", [(topic, time_s + later_s, msg) for topic, time_s, msg in ENTRIES])
    with pytest.raises(RecordingError, match="separate recordings"):
        open_recording(tmp_path)


def test_a_bag_without_messages(tmp_path):
    with pytest.raises(RecordingError, match="has no messages"):
        open_recording(write_mcap(tmp_path / "bag.mcap", []))


def test_without_the_libraries_it_says_what_to_install(tmp_path, monkeypatch):
    path = KINDS["ros1"](tmp_path)
    for name in [name for name in sys.modules if name.startswith("scene_place_recognition.recordings.bags.")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "mcap", None)
    with pytest.raises(MissingExtraError, match="pip install"):
        open_recording(path)
