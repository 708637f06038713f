import json
import os

import numpy as np
import pytest
from click.testing import CliRunner

from vision.assets import MODELS
from vision.net import Net
from vision.people import MODEL, PERSON, fitted
from vision.render.starter.render import picture

if not os.environ.get("CI"):
    pytest.importorskip("resvg_py", reason="needs the teach extra")

from vision.training.people import __main__ as training
from vision.training.people import emoji, sprites
from vision.training.people.head import Head
from vision.training.weights import loaded

GROUPS = {
    "People & Body": ["man-running", "woman", "couple-with-heart", "thumbs-up"],
    "Animals & Nature": ["dog"],
    "Smileys & Emotion": ["robot", "grinning-face"],
}


@pytest.fixture
def art(tmp_path, monkeypatch):
    """A set of coloured discs, laid out as npm installs one."""
    monkeypatch.setattr(emoji, "SETS", ("noto",))
    (package := tmp_path / "node_modules" / "@iconify-json" / "noto").mkdir(parents=True)
    names = [name for group in GROUPS.values() for name in group]
    icons = {name: {"body": '<circle cx="8" cy="8" r="7" fill="tan"/>'} for name in names}
    (package / "icons.json").write_text(json.dumps({"width": 16, "height": 16, "icons": icons}))
    (package / "metadata.json").write_text(json.dumps({"categories": GROUPS}))
    boxes = (json.dumps([f"noto:{name}", [[5, 5, 95, 95]]]) for name in names[:3])
    (tmp_path / "boxes.jsonl").write_text("\n".join(boxes))
    monkeypatch.setattr(sprites, "BOXES", tmp_path / "boxes.jsonl")
    return tmp_path


def test_an_emojis_name_says_how_many_people_it_shows(art):
    people = {one.name.removeprefix("noto:"): one.people for one in emoji.all_emoji(art)}
    nobody = {"thumbs-up": 0, "dog": 0, "robot": 0}
    assert people == {"man-running": 1, "woman": 1, "couple-with-heart": 2, **nobody}


def test_the_command_makes_a_counter_and_the_shipped_head_is_the_one_that_plays(art, tmp_path):
    import torch

    run, pictures = tmp_path / "run", fitted(picture(5))[None]
    arguments = [str(art), str(run), "--scenes", "6", "--steps", "2"]
    assert CliRunner().invoke(training.main, arguments, catch_exceptions=False).exit_code == 0
    features = torch.from_numpy(Net(run / "backbone.onnx.gz")(pictures))
    for folder in run, MODELS:
        with torch.no_grad():
            trained = loaded(Head(), folder / "people.npz")(features).numpy()
        played = Net(folder / MODEL)(pictures)
        assert np.corrcoef(played[0, PERSON].ravel(), trained[0, PERSON].ravel())[0, 1] > 0.97
