from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.support import button, expect_totals, from_menu, look, square, start, type_word
from tests.support import SMALL_TABLE, across, down, film_of, photograph
from vision.render.film import write_video
from vision.render.stage import Stage
from vision.tiles.grid import Grid

CAT, OY = across(4, 3, "CAT"), down(5, 5, "OY")


@pytest.fixture
def no_camera(launch):
    return launch("play", "--camera", "99")


def test_a_video_is_scored_and_a_correction_changes_the_total(page, launch, tmp_path):
    _, address = launch("play", "--camera", write_video(tmp_path / "game.mp4", film_of(CAT, OY)))
    page.goto(address)
    expect(page.locator("#sight")).to_have_text("The view is good: a 9 × 9 board.")  # noqa: RUF001
    assert page.locator("#grid").get_attribute("d").count("M") == 20
    start(page, address, "Ann", "Bob")

    expect(page.locator("#board .open")).to_have_text(list("CAT"))
    expect(page.locator("#countdown")).to_contain_text("Scoring in")
    expect_totals(page, 3, 2)
    page.wait_for_function("(width) => picture.naturalWidth === width", arg=SMALL_TABLE.size[0])
    assert page.evaluate("spoken")[0].startswith("Ann scores 3 for cat, making 3. Bob to play")

    page.get_by_role("button", name="CAT fits").click()
    expect_totals(page, 6, 2)
    square(page, 4, 3).click()
    button(page, "B").click()
    expect(page.locator("#moves [data-tone=strong]")).to_have_text(
        ["2 tiles = 2", "3 tiles + BAT 3 = 6"]
    )
    square(page, 6, 5).click()
    button(page, "No tile").click()
    expect_totals(page, 6, 1)
    button(page, "Undo").click()
    expect_totals(page, 6, 2)


def test_a_typed_game_with_every_amendment(page, no_camera):
    def amend(name):
        latest = page.locator("#moves details").first
        if latest.get_attribute("open") is None:
            latest.get_by_text("More").click()
        button(latest, name).click()

    start(page, no_camera[1], "Ann", "Bob", "Cy")
    expect(page.locator("#sight")).to_contain_text("No camera answers")
    for col, letters in ((7, "tro"), (10, "uble")):
        type_word(page, 7, col, letters)
        button(page, "Done").click()
    expect_totals(page, 3, 4, 0)
    expect(button(page, "Join")).to_be_hidden()
    amend("Join")
    expect_totals(page, 7, 0, 0)
    amend("Split")
    expect_totals(page, 3, 4, 0)
    amend("It was Cy")
    expect_totals(page, 3, 0, 4)
    button(page, "Pass").dblclick()
    expect(page.locator("#moves li[data-seat]")).to_have_count(4)

    square(page, 7, 7).click()
    button(page, "Type a word that starts here").click()
    page.get_by_label("The word").fill("toad")
    button(page, "Down ↓").click()
    button(page, "Done").click()
    expect_totals(page, 3, 3, 4)
    amend("Split")
    page.locator("#ask").get_by_role("checkbox").last.check()
    button(page.locator("#ask"), "Done").click()
    expect_totals(page, 3, 2, 5)


def test_names_stay_text_and_fit_a_phone(page, no_camera):
    page.set_viewport_size({"width": 360, "height": 740})
    names = "<img src=x onerror=alert(1)>", "W" * 30
    start(page, no_camera[1], *names)
    type_word(page, 7, 0, "antidisestablis")
    button(page, "Done").click()
    expect_totals(page, 15, 0)
    expect(page.locator("#scores .name")).to_have_text(list(names))
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_settings_and_an_open_page_outlast_a_restart(page, launch, no_camera):
    process, address = no_camera
    start(page, address, "Ann", "Bob")
    from_menu(page, "Mute")
    from_menu(page, "Settings")
    button(page, "nobody").click()
    page.get_by_role("checkbox", name="Bob").check()
    button(page.locator("#ask"), "Done").click()
    button(page, "15 by 15 squares").click()
    page.locator("#ask").get_by_label("Rows").fill("8")
    button(page.locator("#ask"), "Done").click()
    look(page, "settings")
    button(page.locator("#panel"), "Close").click()
    expect(page.locator("#board button")).to_have_count(8 * 15)
    process.kill()
    process.wait()
    expect(page.locator("#offline")).to_be_visible()

    launch("play", "--camera", "99", port=urlsplit(address).port)
    expect(page.locator("#offline")).to_be_hidden()
    button(page, "Pass").click()
    expect(page.locator("#headline")).to_have_text("Bob's turn")
    assert page.evaluate("spoken") == []
    from_menu(page, "Settings")
    expect(button(page.locator("#panel"), "Bob")).to_be_visible()


def test_photos_are_scored_in_the_order_of_their_numbers(page, no_camera, tmp_path):
    start(page, no_camera[1], "Ann", "Bob")
    Image.fromarray(photograph(CAT | OY)).save(tmp_path / "turn10.heic")
    Image.fromarray(photograph(CAT)).save(tmp_path / "turn9.jpg")
    (tmp_path / "turn11.jpg").write_text("not a photo")
    page.locator("#photos").set_input_files(sorted(tmp_path.glob("turn*")))
    expect(page.locator("#toast")).to_contain_text("turn11.jpg: That file is not a picture")
    expect_totals(page, 3, 2)


def test_dragged_corners_say_where_the_board_is(page, no_camera, tmp_path):
    scene = Stage(SMALL_TABLE).photograph({})
    Image.fromarray(scene.picture).save(tmp_path / "empty.jpg")
    start(page, no_camera[1], "Ann", "Bob")
    page.locator("#photos").set_input_files(tmp_path / "empty.jpg")
    expect(page.locator("#board button")).to_have_count(81)

    button(page, "Place corners").click()
    page.wait_for_function("() => document.querySelector('#corner-stage img').naturalWidth")
    box = page.locator("#corner-stage").bounding_box()
    inner = Grid(scene.nodes).window(1, 1, (7, 7)).corners / SMALL_TABLE.size
    for handle, (x, y) in zip(page.locator(".handle").all(), inner, strict=True):
        handle.hover()
        page.mouse.down()
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        page.mouse.up()
    for side in ("rows", "columns"):
        page.locator("#corner-size").get_by_label(side).fill("7")
    button(page, "Use these corners").click()
    expect(page.locator("#board button")).to_have_count(49)


def test_the_demo_plays_itself_and_can_be_left(page, launch):
    page.goto(launch("demo")[1])
    expect(page.get_by_role("button", name="HOST fits Parties")).to_be_visible()
    button(page, "Leave the demo").click()
    expect(button(page, "Watch the demo")).to_be_visible()
