import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scene_place_recognition.errors import LabelError
from scene_place_recognition.recordings.labels.times import read_seconds
from scene_place_recognition.recordings.labels.timetable import read_timetable
from scene_place_recognition.spreadsheets import to_cell

CLEAN = [(0, 12.5, "kitchen"), (12.5, 83.5, "living room")]
quick = settings(max_examples=150, deadline=None, derandomize=True)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "labels.csv"

    def read(text):
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return read_timetable(path, "drive", 1_700_000_000.25, 100.0)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "start,end,place\n0,12.5,kitchen\n12.5,83.5,living room\n",
        "0,12.5,kitchen\n12.5,83.5,living room",
        "\ufeffStart;END;Place\r\n0;12,5;kitchen\r\n12,5;83,5;living room\r\n",
        "0;12,5;kitchen\r12,5;83,5;living room\r",
        "sep=;\nAnfang;Ende;Raum\n0;12,5;kitchen\n12,5;83,5;living room\n",
        "start\tend\tplace\n0\t12,5\tkitchen\n12,5\t83,5\tliving room\n",
        "Monday, second floor,,\n,,\n start , end , place \n\n0, 12.5, kitchen \n,,\n12.5, 83.5, living  room\n",
        '"start","end","place"\n"0","12,5","kitchen"\n"12,5","83,5","living room"\n',
        "place,Start (s),end_time,notes\nliving room,12.5,83.5,dark\nkitchen,0,12.5,\n",
        ",start,end,place,,\n1,0:00,0:12.5,kitchen,,\n2,00:00:12.500,1:23.5,living room,,\n",
        "start,end,place\n# morning\n0,12.5 s,kitchen\nstart,end,place\n12.5,83.5,living room\n90,95,\n",
        "0,12.5,kitchen\n0,12.5,Kitchen\n12.5,83.5,living room\n",
        "1700000000.25,1700000012.75,kitchen\n1700000012750,1700000083750000000,living room\n",
        "#,start,end,place\n#1,\uff10,12.5,kitchen\n# 2,5,6,left out\n#3,12.5,83.5,living room\n",
        "```csv\nstart,end,place\n0,12.5,kitchen\n12.5,83.5,living room\n```\n",
        '0 12.5 kitchen\n12.5   83.5 "living room"\n',
    ],
)
def test_as_people_save_it(read, text):
    assert read(text).spans == CLEAN


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("start,end,place\n0,20,a\n\n15,30,b\n", r"line 4 \(b, from 15 s\) overlaps line 2"),
        ("start,end,place\n20,10,a\n", "line 2: .* reversed"),
        ("0,10,a\n200,300,b\n", "line 2: .* outside drive, which lasts 100.0 s"),
        ("1600000000,1600000010,a\n", "line 1: .* outside"),
        ("0,10,a\n10,20,Unknown\n", "line 2: .*reserved"),
        ("0,1O,a\n10,20,b\n", "line 1: '1O' is not a time"),
        ("0,10,a\n10,nan,b\n", "line 2: 'nan' is not a time"),
        ("start,end,place\n#VALUE!,10,a\n10,20,b\n", "line 2: '#VALUE!' is not a time"),
        ("0,10,a\n10,20\n", "line 2: a row needs"),
        ("start,end,place\n0,12,5,kitchen\n", "line 2: 4 cells where 3"),
        ('0,10,"a\n10,20,b\n', "line 1: a quotation mark"),
        ("start (min),end (min),place\n0,1,a\n", "line 1: .* in seconds"),
        ("start,end,place\n", "no row names a place"),
        ("", "start,end,place"),
        ("0,10,café\n".encode("cp1252"), "UTF-8"),
        pytest.param("\n" * (2**24 + 1), "limit of 16 MB", id="huge"),
    ],
)
def test_faults_are_named(read, text, words):
    with pytest.raises(LabelError, match=f"labels.csv: .*{words}"):
        read(text)


def test_stamps_must_be_of_the_recordings_own_clock(tmp_path):
    (path := tmp_path / "labels.csv").write_text("0,1700000012,a\n1700000012,1700000080,b\n")
    with pytest.raises(LabelError, match="line 2: these are times since 1970, and walk.mp4 is not on that clock"):
        read_timetable(path, "walk.mp4", 0.0, 100.0)
    path.write_text("5000000000,17500000000,a\n")
    assert read_timetable(path, "simulated", 5.0, 100.0).spans == [(0, 12.5, "a")]


def test_a_span_past_the_end_is_clipped(read, caplog):
    assert read("90,130,a\n").spans == [(90, 100, "a")]
    assert "line 1: 90 to 130 s is clipped" in caplog.text


def test_a_full_stop_does_not_make_another_place(read):
    assert read("0,1,Kitchen.\n1,2,x-ray dept.\n2,3,kitchen").places == ["kitchen", "x-ray dept.", "kitchen"]


def test_borders_and_gaps(read):
    indices = read("1,2,a\n2,3,b\n50,100,c\n").indices_at(np.array([0.5, 1, 1.99, 2, 3.5, 100]))
    assert indices.tolist() == [-1, 0, 0, 1, -1, 2]


@pytest.mark.parametrize(
    "cell", ["1083.5", "1083,5", "1,083.5", "1.083,5", "1 083,5", "18:03.5", "0:18:03,5", "1.0835E3"]
)
def test_spellings_of_one_time(cell):
    assert read_seconds(cell) == 1083.5


@quick
@given(
    st.lists(st.integers(0, 1000), min_size=2, max_size=8, unique=True),
    st.lists(
        st.sampled_from(["café", "会议室", "a,b", "a;b", "<b>", "=1+1", '5" shelf', "#3", "101", "end"]), min_size=7
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([lambda s: f"{s}", lambda s: f"{s}".replace(".", ","), lambda s: f"{s // 60:.0f}:{s % 60:04.1f}"]),
    st.sampled_from([[], [["start", "end", "place"]], [["Monday"], [], ["START", "END", "PLACE"]]]),
)
def test_any_way_of_saving_gives_the_same_spans(read, tenths, names, delimiter, spell, top):
    times_s = [tenth / 10 for tenth in sorted(tenths)]
    spans = list(zip(times_s, times_s[1:], names, strict=False))
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(top + [(spell(a), spell(b), to_cell(name)) for a, b, name in spans])
    assert [(round(a, 6), round(b, 6), name) for a, b, name in read(file.getvalue()).spans] == spans


@quick
@given(st.lists(st.sampled_from([*'0159,;.:-" \t\n\r\0e#', "1,2,a\n", "start,end,place\n"]), max_size=25).map("".join))
def test_any_text_gives_sound_spans_or_one_line(read, text):
    try:
        times_s = [time_s for span in read(text).spans for time_s in span[:2]]
    except LabelError as error:
        assert "\n" not in str(error)
    else:
        assert [0, *times_s, 100] == sorted([0, *times_s, 100])
