import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from tests.support import tableside
from vision.assets import MODELS
from vision.people import MODEL, find_people, quarter_turns
from vision.render.starter.deck import PICTURES
from vision.render.starter.render import picture

DRAWINGS = Path(__file__).parent / "drawings"
SLOT = 120


def card(*rows):
    """Each name's drawing in a square of its own, on cream."""
    image = Image.new("RGB", (SLOT * len(rows[0]), SLOT * len(rows)), "cornsilk")
    for row, names in enumerate(rows):
        for col, name in enumerate(names):
            with Image.open(DRAWINGS / f"{name}.webp") as drawing:
                drawing.thumbnail((SLOT - 10, SLOT - 10))
                left = col * SLOT + (SLOT - drawing.width) // 2
                image.paste(drawing, (left, row * SLOT + 5), drawing)
    return image.filter(ImageFilter.GaussianBlur(0.8))


def test_animals_robots_and_things_are_nobody():
    assert find_people(np.asarray(card(["dog", "robot", "rocket"]))) == ()


def test_each_figure_is_marked_where_it_stands():
    names = np.array([["runner", "dog", "farmer"], ["dancer", "rocket", "robot"]])
    figures = find_people(np.asarray(card(*names)))
    marked = [names[int(f.y * 2), int(f.x * 3)] for f in figures]
    assert sorted(marked) == ["dancer", "farmer", "runner"]
    assert [f.x for f in figures] == sorted(f.x for f in figures)


def test_a_child_in_front_of_its_parents_is_counted():
    assert len(find_people(np.asarray(card(["family"])))) == 3


def test_a_picture_upside_down_has_the_same_people_marked():
    fullest = picture(PICTURES.index(max(PICTURES, key=lambda drawing: drawing.people)))
    upright = [(f.x, f.y) for f in find_people(fullest)]
    turned = [(1 - f.x, 1 - f.y) for f in reversed(find_people(np.rot90(fullest, 2)))]
    assert len(upright) == 5
    np.testing.assert_allclose(turned, upright, atol=0.03)


def test_a_crowd_of_seven_is_counted():
    crowd = card(["runner", "farmer", "dancer", "dog"], ["dancer", "runner", "farmer", "dancer"])
    assert len(find_people(np.asarray(crowd))) == 7


def test_a_blank_sliver_shows_nobody():
    assert find_people(np.full((1, 2000, 3), 200, np.uint8)) == ()


def test_the_shipped_counter_is_small():
    assert (MODELS / MODEL).stat().st_size < 15 * 10**6


@pytest.mark.parametrize("turns", range(4))
def test_it_tells_how_a_picture_is_turned(turns):
    pictures = [picture(number, 4) for number in range(0, len(PICTURES), 3)]
    right = sum(quarter_turns(np.rot90(one, turns)) == turns for one in pictures)
    assert right >= 8


def test_the_command_gives_each_picture_a_line_and_goes_on_past_a_bad_one(tmp_path):
    with Image.open(DRAWINGS / "couple.webp") as drawing:
        pixels = np.array(drawing)
    pixels[pixels[..., 3] == 0] = 0  # as editors save what is transparent
    Image.fromarray(pixels).save(tmp_path / "clear.png")
    (tmp_path / "notes.png").write_text("not a picture")
    done = tableside("people", tmp_path / "notes.png", tmp_path / "clear.png", "--json")
    bad, good = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert (bad["people"], bad["figures"]) == (None, [])
    assert "notes.png is not a picture" in bad["error"]
    assert good["people"] == 2
    assert good["figures"][0]["x"] < 0.5 < good["figures"][1]["x"]


def test_the_command_prints_counts_for_people_to_read():
    done = tableside("people", DRAWINGS / "dog.webp", DRAWINGS / "runner.webp")
    assert done.returncode == 0
    assert [line.split("  ")[-1] for line in done.stdout.splitlines()] == ["nobody", "1 person"]
