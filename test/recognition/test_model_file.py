import io
import json
import struct
import subprocess
import sys
import zipfile
from dataclasses import asdict, replace

import cv2
import numpy as np
import pytest

from scene_place_recognition import Recognizer
from scene_place_recognition.errors import ModelError
from scene_place_recognition.recognition.model_file import FORMAT_VERSION, load_model, load_table, save_model
from scene_place_recognition.recognition.summary import summarise_model
from scene_place_recognition.recognition.views import Site
from scene_place_recognition.settings import Settings
from scene_place_recognition.training.fitting import fit

NAMES = ("café", "会议室", "a,b", "<b>", "=1+1", 'say "hi"', "../up", "🛋")


@pytest.fixture(scope="module")
def small(walks, tmp_path_factory):
    """A model so small that most of its bytes are structure."""
    table, path = walks.table[::20], tmp_path_factory.mktemp("small") / "small.npz"
    table = replace(table, blocks={"tone": table.blocks["tone"]})
    save_model(path, fit(table, Settings(descriptors=("tone",), dimensions=10)), table)
    return path


def plain(thing):
    """A model or table as nested values that `==` can compare. Arrays must agree in every bit."""
    if isinstance(thing, np.ndarray):
        return str(thing.dtype), thing.shape, thing.tobytes()
    if isinstance(thing, dict):
        return [(key, plain(value)) for key, value in thing.items() if key != "identity"]
    return plain(asdict(thing)) if hasattr(thing, "__dataclass_fields__") else thing


def contents(path):
    with np.load(path) as archive:
        arrays = dict(archive)
    return json.loads(arrays.pop("header").tobytes()), arrays


def npy(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


def repack(path, header, arrays, packing=zipfile.ZIP_STORED):
    """Write a file with sound checksums. An entry is an array, or the bytes of its .npy file."""
    with zipfile.ZipFile(path, "w", packing) as archive:
        for name, entry in {"header": np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays}.items():
            archive.writestr(f"{name}.npy", entry if isinstance(entry, bytes) else npy(entry))
    return path


def refusal(load, path):
    """The message, or None if the file is accepted."""
    try:
        load(path)
    except ModelError as error:
        assert str(error).startswith(f"{path}: ") and "\n" not in str(error) and len(str(error)) < 500
        return str(error)
    return None


@pytest.mark.parametrize("seed", range(6))
def test_what_is_saved_comes_back_in_every_bit(walks, tmp_path, seed):
    rng = np.random.default_rng(seed)
    descriptors = [("tone",), ("colour", "tone")][rng.integers(2)]
    settings = Settings(descriptors, method=("route", "parzen")[seed % 2], dimensions=rng.integers(1, 99))
    table = walks.table[:: rng.integers(1, 12)]
    table = replace(
        table,
        settings=replace(settings, threshold=rng.random(), views_per_place=rng.integers(1, 60)),
        learned={name: {"numbers": rng.random((2, 3))} for name in descriptors},
        site=Site(tuple(rng.permutation(NAMES)[:3].tolist()), ("caf\udce9",), (640, 480), "map", "0123"),
        views=replace(table.views, pose=np.where(rng.random((len(table.views), 1)) < 0.5, rng.random(3), np.nan)),
        blocks={name: table.blocks[name] for name in descriptors},
    )
    model = fit(table, table.settings)
    save_model(tmp_path / "model", model, table)
    assert plain(load_model(tmp_path / "model")) == plain(model)
    assert plain(load_table(tmp_path / "model")) == plain(table)


def test_the_identity_follows_the_contents_and_not_the_packing(small, tmp_path):
    header, arrays = contents(small)
    packed = repack(tmp_path / "packed.npz", header, arrays, zipfile.ZIP_DEFLATED)
    changed = repack(tmp_path / "changed.npz", header | {"width": 0.5}, arrays)
    assert load_model(small).identity == load_model(packed).identity != load_model(changed).identity


def test_the_model_keeps_no_pictures(walks):
    """It holds only the documented arrays, with fewer numbers for a view than its thumbnail has pixels."""
    header, arrays = contents(walks.model)
    groups = {"views", "kernels", "table/views", "table/blocks", *(f"projections/{n}" for n in header["projections"])}
    assert {name.rpartition("/")[0] for name in arrays} == groups
    assert not [name for name, array in arrays.items() if array.dtype == np.uint8]
    grey_thumbnail = np.prod(Settings().thumbnail_size)
    assert sum(block.shape[1] for block in walks.table.blocks.values()) < grey_thumbnail
    stored = walks.model.read_bytes()
    for frame in walks.monday.frames[::60]:
        for picture in (frame, cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)):
            assert picture[60, 70:90].tobytes() not in stored


def test_damaged_bytes_are_refused_or_change_nothing(small, tmp_path):
    rng, whole, path = np.random.default_rng(0), small.read_bytes(), tmp_path / "damaged.npz"
    expected = {load: plain(load(small)) for load in (load_model, load_table)}
    refused = 0
    for _ in range(200):
        start, length = rng.integers(len(whole)), rng.choice([1, 1, 4, 100])
        start = rng.choice([start, len(whole) - 1 - start % 1500])  # the end holds the zip's directory
        middle = rng.choice([rng.bytes(length), rng.bytes(length), b""] + [None])
        path.write_bytes(whole[:start] if middle is None else whole[:start] + middle + whole[start + length :])
        for load, same in expected.items():
            if refusal(load, path):
                refused += 1
            else:
                assert plain(load(path)) == same
    assert refused > 200


def test_info_finds_damage_in_the_table_which_the_recogniser_does_not_read(small, tmp_path):
    whole = bytearray(small.read_bytes())
    whole[whole.index(load_table(small).blocks["tone"][5].tobytes())] ^= 1
    (path := tmp_path / "damaged.npz").write_bytes(whole)
    assert refusal(load_model, path) is None
    assert "damaged" in refusal(summarise_model, path) and "damaged" in refusal(load_table, path)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_odd_array_or_header_value_is_refused_or_still_works(small, walks, tmp_path):
    header, arrays = contents(small)
    spoilers = [
        *(lambda a: a[:0], lambda a: a[..., 1:], lambda a: a[None], lambda a: a.ravel()[0], lambda a: a.astype(str)),
        *(lambda a: np.full_like(a, -7), lambda a: np.full(a.shape, np.inf, "f2"), lambda a: a.astype(object)),
    ]
    variants = [(header, arrays | {name: spoil(array)}) for name, array in arrays.items() for spoil in spoilers]
    variants += [(header, {key: array for key, array in arrays.items() if key != name}) for name in arrays]
    for value in (None, -1, 1e300, "text", [], [[1]], {"a": 1}):
        variants += [(header | {key: value}, arrays) for key in header]
        variants += [(header | {"site": header["site"] | {key: value}}, arrays) for key in header["site"]]
        variants += [(header | {"projections": {"tone": {"weight": value, "is_unit": True}}}, arrays)]
    used, sound = 0, load_table(small)
    for variant in variants:
        path = repack(tmp_path / "odd.npz", *variant)
        if not refusal(load_model, path):
            recognizer, used = Recognizer.load(path), used + 1
            assert all(0 <= recognizer.update(walks.monday.frames[9 * t], t).confidence <= 1 for t in range(2))
        if not refusal(load_table, path):
            table = load_table(path)
            if plain(table.views) != plain(sound.views) or plain(table.blocks) != plain(sound.blocks):
                assert np.isfinite(fit(table, table.settings).kernels.features).all()
    assert 0 < used < len(variants) / 3


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda header: {"version": FORMAT_VERSION + 1}, f"format {FORMAT_VERSION + 1}, .* upgrade"),
        (lambda header: header | {"settings": {"future": 1}}, "setting 'future'.* upgrade"),
        (lambda header: header | {"settings": {"descriptors": ["future"]}}, "no descriptor named 'future'"),
        (lambda header: header | {"version": "1"}, "damaged"),
    ],
)
def test_a_model_of_a_later_release_says_so(small, tmp_path, change, cause):
    header, arrays = contents(small)
    with pytest.raises(ModelError, match=cause):
        load_model(repack(tmp_path / "later.npz", change(header), arrays))


def test_other_files_are_refused_by_name(tmp_path):
    np.savez(tmp_path / "other.npz", x=[1])
    (tmp_path / "empty.npz").touch()
    causes = {"other.npz": "not a model", "empty.npz": "not a model", "missing.npz": "No such file", ".": "directory"}
    for name, cause in causes.items():
        assert cause in refusal(load_model, tmp_path / name)


def declaring(shape, kind="<f4"):
    np.lib.format.write_array_header_1_0(
        stream := io.BytesIO(), {"descr": kind, "fortran_order": False, "shape": shape}
    )
    return stream.getvalue() + bytes(64)


UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from scene_place_recognition import PlacesError, Recognizer
for path in sys.argv[1:]:
    try:
        Recognizer.load(path)
        print("accepted")
    except PlacesError as error:
        print(error)
"""


def test_absurd_sizes_are_refused_for_what_they_are_under_a_memory_cap(small, tmp_path):
    header, arrays = contents(small)
    causes = {small: "accepted"}

    def case(cause, header=header, entries=(), packing=zipfile.ZIP_STORED):
        path = repack(tmp_path / f"{len(causes)}.npz", header, arrays | dict(entries), packing)
        causes[path] = cause
        return path

    for shape, kind in (((10**6, 10**6), "<f4"), ((2**28,), "<f8"), ((10**15,), "|V0"), ((-1,), "<f4")):
        case("does not hold the numbers", entries={"views/pose": declaring(shape, kind)})
    case("does not hold the numbers", entries={"header": declaring((2**33,), "|u1")})
    case("does not hold the numbers", entries={"views/pose": declaring((0, 10**12))[:-64]})
    for name, declared in Settings.declarations().items():
        if declared.limits:
            case(f"{name} must be", header | {"settings": header["settings"] | {name: 10**9}})
    case("past the limits", header | {"site": header["site"] | {"places": list(map(str, range(10**5)))}})
    case("far more than it can hold", entries={"kernels/features": bytes(2**24)}, packing=zipfile.ZIP_DEFLATED)
    case("far more than it can hold", header | {"padding": " " * 2**23})
    case("packed again", packing=zipfile.ZIP_BZIP2)
    for name in (b"header.npy", b"kernels/features.npy"):
        path = case("far more than it can hold")
        whole = bytearray(path.read_bytes())
        struct.pack_into("<I", whole, whole.rindex(name) - 22, 2**32 - 2)  # the entry's size in the zip's directory
        path.write_bytes(whole)

    output = subprocess.check_output([sys.executable, "-c", UNDER_A_CAP, *causes], text=True).splitlines()
    assert [line for line, cause in zip(output, causes.values(), strict=True) if cause not in line] == []
