import os
import resource
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from scene_place_recognition.errors import OutputError
from scene_place_recognition.outputs import atomic_output, check_output


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old.npz").write_bytes(b"old")
    return tmp_path / "old.npz"


def is_untouched(old):
    return old.read_bytes() == b"old" and list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("alias", [os.symlink, os.link])
def test_an_input_is_refused_under_any_name(old, alias):
    alias(old, old.with_name("alias"))
    for output, source in ((old, old), (old.with_name("alias"), old), (old, old.with_name("alias"))):
        with pytest.raises(OutputError, match="also an input"):
            check_output(output, [None, Path("missing"), source])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("bag/new.npz", "inside the input"),
        ("bag/..", "is a folder"),
        ("missing/new.npz", "does not exist"),
        ("loop", "cannot be written: Too many levels"),
        ("n" * 300, "cannot be written: File name too long"),
        ("other.mcap", "is a recording"),
        ("metadata.yaml", "is a recording"),
        ("walk.MOV", "is a recording"),
    ],
)
def test_an_output_that_would_fail_or_do_harm_is_refused_at_once(tmp_path, name, cause):
    (tmp_path / "bag").mkdir()
    (tmp_path / "loop").symlink_to("loop")
    for recording in ("other.mcap", "metadata.yaml", "walk.MOV"):
        (tmp_path / recording).touch()
    with pytest.raises(OutputError, match=cause) as caught:
        check_output(tmp_path / name, [tmp_path / "bag"])
    assert str(caught.value).startswith(str(tmp_path / name))


@pytest.mark.parametrize("name", ["00001.MTS", "walk.ts", "walk.3gp", "walk.mkv", "a.bag.active", "a_0.db3.zstd"])
def test_every_kind_of_recording_is_kept_whatever_the_system_knows_of_it(tmp_path, name):
    (tmp_path / name).touch()
    with pytest.raises(OutputError, match="is a recording"):
        check_output(tmp_path / name, [])


def test_a_folder_that_takes_no_files_is_refused_at_once():
    with pytest.raises(OutputError, match="cannot be written"):
        check_output(Path("/proc/new.npz"), [])  # unlike a folder's permissions, this also stops root


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write any file")
def test_a_write_protected_file_is_refused(old):
    old.chmod(0o444)
    with pytest.raises(OutputError, match="Permission denied"):
        check_output(old, [])


def test_checking_leaves_no_trace(old):
    check_output(old, [])
    check_output(old.with_name("new.npz"), [old])
    assert is_untouched(old)


def test_a_file_is_replaced_at_the_end_and_keeps_its_links_and_permissions(old):
    old.chmod(0o600)
    (link := old.with_name("current.npz")).symlink_to(old)
    with atomic_output(link) as file:
        file.write(b"new")
        file.flush()
        assert old.read_bytes() == b"old"
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode), link.is_symlink()) == (b"new", 0o600, True)


def test_an_interruption_loses_nothing(old):
    with pytest.raises(KeyboardInterrupt), atomic_output(old) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert is_untouched(old)


def test_running_out_of_room_loses_nothing(old):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(OutputError, match="old.npz: cannot be written"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
        try:
            with atomic_output(old) as file:
                file.write(bytes(1000))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert is_untouched(old)


def test_standard_output_is_added_to_where_the_shell_appends_it_to_a_file(old):
    code = (
        "from pathlib import Path; from scene_place_recognition.outputs import atomic_output\n"
        "with atomic_output(Path('/dev/stdout')) as file: file.write(b' new')"
    )
    with old.open("ab") as stdout:
        subprocess.run([sys.executable, "-c", code], stdout=stdout, check=True)
    assert old.read_bytes() == b"old new"
