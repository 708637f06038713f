"""No imported file is unpickled, leads outside its folder, or swells in memory."""

import ast
import io
import zipfile
from pathlib import Path

import numpy as np
import pytest

from scorekeeper.errors import Refused
from scorekeeper.retraining.yolo import dataset
from scorekeeper.storage import archive
from tests.guards.support import memory, rezipped
from vision.capture.photos import as_jpeg
from vision.cards.taught.foreign import ForeignFinder
from vision.errors import VisionError

ROOT = Path(__file__).parents[2]
PICTURE = as_jpeg(np.zeros((8, 8, 3), np.uint8))
YAML = "names: [card]\ntrain: images\n"
DATASET = archive.zipped(
    {"data.yaml": YAML, "images/a.jpg": PICTURE, "labels/a.txt": "0 .5 .5 .2 .2"}.items()
)


def unsafe_calls(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = {getattr(node, "module", None), *(alias.name for alias in node.names)}
            yield from modules & {"pickle", "marshal", "shelve", "joblib", "dill", "tarfile"}
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute):
            name, given = ast.unparse(node.func), {ast.unparse(one) for one in node.keywords}
            if (
                name in ("eval", "exec", "yaml.unsafe_load", "yaml.full_load", "torch.jit.load")
                or (name == "torch.load" and "weights_only=True" not in given)
                or given & {"allow_pickle=True", "shell=True"}
            ):
                yield name


@pytest.mark.parametrize("source", ["import pickle", "torch.load(f)", "f(allow_pickle=True)"])
def test_the_search_finds_what_it_looks_for(source):
    assert [*unsafe_calls(source)]


def test_nothing_in_the_source_unpickles():
    signs = ("pickle", "marshal", "shelve", "joblib", "dill", "tarfile", "load(", "eval(", "exec(")
    for package in ("tableside", "webui", "scorekeeper", "vision"):
        for path in (ROOT / package).rglob("*.py"):
            if any(sign in (source := path.read_text("utf-8")) for sign in (*signs, "shell=")):
                assert [*unsafe_calls(source)] == [], path


def test_a_detector_reads_no_file_beside_it(tmp_path, monkeypatch):
    """The fixture is a sound detector, but for a tensor that it keeps in `private.bin`."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.bin").write_bytes(bytes(1280))
    with pytest.raises(VisionError, match="another file"):
        ForeignFinder((ROOT / "tests/fixtures/external-data.onnx").read_bytes(), "gift")


@pytest.fixture
def read(tmp_path, monkeypatch):
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))

    def read(data):
        (tmp_path / "gift.zip").write_bytes(data)
        with dataset.opened(tmp_path / "gift.zip", "gift") as found:
            return [(one.picture.read_bytes(), len(one.boxes)) for one in found]

    return read


def test_a_zipped_dataset_writes_nothing_outside_itself(read, tmp_path):
    link = zipfile.ZipInfo("images/link.jpg")
    link.external_attr = 0o120777 << 16
    names = ("../escaped", "../../escaped", "..\\..\\escaped", str(tmp_path / "escaped"), link)
    found = read(rezipped(DATASET, dict.fromkeys(names, b"../../../gift.zip")))
    assert found == [(PICTURE, 1), (b"../../../gift.zip", 0)]
    assert {path.name for path in tmp_path.rglob("*")} == {"temp", "gift.zip"}


@pytest.mark.parametrize(
    "places",
    ["train: {}", "train: ../../private", "path: {}\ntrain: private.jpg", "train: list.txt"],
)
def test_a_zipped_dataset_reads_nothing_outside_itself(read, tmp_path, places):
    (private := tmp_path / "private").mkdir()
    (private / "private.jpg").write_bytes(PICTURE)
    files = {
        "data.yaml": f"names: [card]\n{places.format(private)}",
        "list.txt": str(private / "private.jpg"),
    }
    with pytest.raises(Refused, match="missing"):
        read(rezipped(DATASET, files))


def test_a_datasets_yaml_runs_nothing(read, tmp_path):
    make = f"!!python/object/apply:os.mkdir ['{tmp_path / 'ran'}']"
    with pytest.raises(Refused, match="not a YOLO"):
        read(rezipped(DATASET, {"data.yaml": f"{YAML}x: {make}"}))
    assert read(rezipped(DATASET, {"data.yaml": f"{YAML}download: open('{tmp_path}/ran', 'w')"}))
    assert not (tmp_path / "ran").exists()


def test_a_dataset_that_would_swell_is_refused_in_little_memory(read, monkeypatch):
    for limit, most in {"LARGEST_ZIP": 10**7, "MOST_FILES": 50, "MOST_BOXES": 50}.items():
        monkeypatch.setattr(dataset, limit, most)
    with zipfile.ZipFile(bzipped := io.BytesIO(DATASET), "a", zipfile.ZIP_BZIP2) as file:
        file.writestr("zeros", bytes(5_000_000))
    merges = "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(20))
    bad = [
        (rezipped(DATASET, {"zeros": bytes(10**7)}), "too large"),
        (rezipped(DATASET, {str(n): "" for n in range(200)}), "too large"),
        (bzipped.getvalue(), "zip the dataset again"),
        (rezipped(DATASET, {"data.yaml": f"{YAML}a0: &a0 {{x: 1}}\n{merges}"}), "not a YOLO"),
        (rezipped(DATASET, {"data.yaml": YAML + "#" * 10**6}), "not a text file"),
        (rezipped(DATASET, {"labels/a.txt": "0 .5 .5 .2 .2\n" * 51}), "over 50 boxes"),
    ]
    with memory() as used:
        for data, cause in bad:
            with pytest.raises(Refused, match=cause):
                read(data)
    assert used.peak < 1_000_000


@pytest.mark.parametrize(
    "text",
    [
        "names: {.inf: a}",
        "names: [a]\nx: !!timestamp no",
        'names: [a]\ntrain: "a\\0"',
        'names: [a]\ntrain: "\\ud800"',
    ],
    ids=range(4),
)
def test_odd_yaml_is_refused_in_words(read, text):
    with pytest.raises(Refused, match=r"data\.yaml"):
        read(rezipped(DATASET, {"data.yaml": text}))
