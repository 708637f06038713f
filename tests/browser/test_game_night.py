"""The first run, the lobby, the remote and the television."""

import pytest
from playwright.sync_api import expect

from referee.games.lingo.settings import Settings
from tests.browser.conftest import serving
from tests.browser.support import (
    button,
    expect_totals,
    from_menu,
    invite,
    look,
    name_players,
    sit,
    square,
    start,
    type_word,
)
from tests.browser.test_access_for_all import SMALL_PHONE, audit, command, post
from tests.support import across, photograph
from tests.webcams import Ports, plain

TELEVISION = {"width": 1920, "height": 1080}
RECORD_TONES = """() => {
  window.tones = 0;
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => ++tones;
}"""
RECORD_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++buzzes;"


@pytest.fixture
def small_phone(open_page):
    def small_phone():
        phone = open_page(
            viewport=SMALL_PHONE, is_mobile=True, ignore_https_errors=True, reduced_motion="reduce"
        )
        phone.add_init_script(RECORD_BUZZES)
        return phone

    return small_phone


def test_a_first_run_asks_once_and_never_complains_of_no_camera(page, launch):
    process, address = launch("play")
    page.goto(address)
    expect(button(page, "Watch the demo")).to_be_in_viewport(ratio=1)
    audit(page, "welcome")
    button(page, "No camera").click()
    expect(page.locator("#sight")).to_have_text("No camera: moves are tapped in.")
    expect(button(page, "Watch the demo")).to_be_in_viewport(ratio=1)
    process.terminate()
    assert "camera" not in process.stderr.read()
    start(page, launch("play")[1], "Ann", "Bob")
    expect(page.locator("#sight")).to_have_attribute("data-mood", "idle")


def test_a_webcam_is_chosen_by_looking(page, home, monkeypatch):
    ports = Ports(monkeypatch)
    ports.plugged[0] = "<b>Built in</b>", plain(90)
    with serving(home) as (services, address):
        services.camera_choice.resume()
        page.goto(address)
        button(page, "Use a webcam").click()
        ports.plugged[2] = "Overhead", photograph(across(4, 3, "CAT"))
        expect(page.locator("#webcams button")).to_have_text(["<b>Built in</b>", "Overhead"])
        expect(page.locator("#webcams .live")).to_have_count(2)
        audit(page, "webcams")
        button(page, "Overhead").click()
        expect(page.locator("#sight")).to_contain_text("The view is good")
        look(page, "setup-webcam")


def test_phones_join_first_and_keep_their_seats_from_game_to_game(page, address, small_phone):
    page.goto(address)
    invitation, names = invite(page), ("Ann", "<i>Bob</i>")
    ann, bob = phones = small_phone(), small_phone()
    for phone, name in zip(phones, names, strict=True):
        phone.goto(invitation)
        phone.get_by_label("Your name").fill(name)
        button(phone, "Join").click()
        expect(phone.locator("#my-name")).to_have_text(name)
    expect(ann.locator("#arrivals li")).to_have_text(list(names))
    audit(ann, "lobby")
    expect(page.get_by_label("Player 2")).to_have_value(names[1])
    button(page, "Move seat 2 up").click()
    look(page, "setup-lobby")
    button(page, "Start the game").click()

    expect(bob.locator("#headline")).to_have_text("Your turn")
    for part in (bob.locator("#board"), button(bob, "Done")):
        expect(part).to_be_in_viewport(ratio=0.99)
    look(bob, "phone-my-turn")
    assert [phone.evaluate("buzzes") for phone in phones] == [0, 1]
    type_word(bob, 7, 7, "CAT")
    button(bob, "Done").click()
    expect(ann).to_have_title("Your turn · Tableside")
    assert [phone.evaluate("buzzes") for phone in phones] == [1, 1]

    from_menu(page, "New game")
    page.get_by_role("radio", name="Crazy Eights").check()
    button(page, "Start the game").click()
    expect(ann.locator("body")).to_have_attribute("data-game", "crazy-eights")
    expect(ann.locator("#my-seat")).to_have_text("Ann")


def test_a_long_theme_and_long_names_leave_the_main_button_in_view(page, small_phone, home):
    names = "Grandmother Josephine", "Bob", "Cy"
    with serving(home) as (services, address):
        services.manager.start(Settings(names, tuple(f"Witches and wizards {n}" for n in range(9))))
        page.goto(address)
        phone = sit(small_phone(), invite(page), names[0])
        look(phone, "phone-long-theme")
        for part in (phone.locator("#board"), button(phone, "Done"), button(phone, "Menu")):
            expect(part).to_be_in_viewport(ratio=0.99)


def test_the_remote_runs_the_evening_from_the_sofa(page, address, small_phone):
    start(page, address, "Ann", "Bob")
    type_word(page, 7, 7, "CAT")
    button(page, "Done").click()
    from_menu(page, "Remote and television")
    button(page, "Pair a remote").click()
    expect(page.locator("#pairing-url")).to_contain_text("https://")
    (remote := small_phone()).goto(page.locator("#pairing-url").inner_text())
    expect(page.locator("#paired")).to_contain_text("Remote")
    look(page, "devices")
    button(page.locator("#devices"), "Close").click()

    square(remote, 7, 9).click()
    button(remote, "No tile").click()
    expect_totals(page, 2, 0)
    audit(remote, "remote")
    button(remote, "Undo").click()
    expect_totals(page, 3, 0)
    from_menu(remote, "Settings")
    button(remote, "4 seconds").click()
    button(remote.locator("#ask"), "3 seconds").click()
    expect(button(remote.locator("#panel"), "3 seconds")).to_be_visible()
    button(remote.locator("#panel"), "Close").click()
    from_menu(remote, "New game")
    remote.get_by_role("radio", name="Peace").check()
    audit(remote, "remote-setup")
    button(remote, "Start the game").click()
    expect(page.locator("body")).to_have_attribute("data-game", "peace")
    assert remote.evaluate("spoken") == []


def test_a_television_is_paired_by_a_typed_code_and_shows_no_secret(page, address, open_page):
    page.goto(address)
    from_menu(page, "Remote and television")
    button(page, "Pair a television").click()
    expect(page.locator("#pairing-url")).to_contain_text("/tv")
    audit(page, "pairing-tv")
    where, code = (page.locator(f"#pairing-{part}").inner_text() for part in ("url", "code"))
    (tv := open_page(viewport=TELEVISION)).goto(f"http://{where}")
    tv.get_by_label("Type the code").press_sequentially(f"{(int(code) + 1) % 10**6:06}")
    expect(tv.locator("#says")).to_contain_text("not the code")
    look(tv, "tv-pairing")
    tv.get_by_label("Type the code").press_sequentially(code)
    expect(tv.locator("#lobby")).to_contain_text("Waiting for a game")

    post(page, "start/lingo", players=["Ann", "Bob"])
    for col, word in ((7, "CAT"), (10, "NAP")):
        command(page, "TypeWord", square=[7, col], direction="across", text=word)
        state = command(page, "Done")
    expect_totals(tv, 3, 3)
    expect(tv.locator("#moves > li:visible")).to_contain_text(["CATNAP"])
    assert state["scene"]["now"]["badge"]["text"] not in tv.locator("body").inner_text()
    expect(tv.locator("button:visible:not(.board > *, .score)")).to_have_count(0)
    look(tv, "tv")
    command(page, "ChallengeFoul", turn=2)
    expect(tv.locator("#dispute-title")).to_have_text("Was CATNAP played fairly?")
    look(tv, "tv-dispute")

    tv.goto(f"http://{where.replace('/tv', '/overlay')}")
    expect(tv.locator("#dispute")).to_be_visible()
    for part in ("html", "body"):
        expect(tv.locator(part)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    look(tv, "tv-overlay")


def test_a_timed_match_goes_into_the_tally_and_the_records(page, address, small_phone):
    def finish(winner, points):
        from_menu(page, "End the game")
        button(page.locator("#panel"), winner).click()
        expect(button(page, "Next game")).to_be_disabled()
        page.locator("#match-points").get_by_label(winner).fill(str(points))
        button(page, "Count them").click()

    page.goto(address)
    page.get_by_role("radio", name="Uno").check()
    name_players(page, "Ann", "<i>Bob</i>")
    page.get_by_label("Length").select_option("points")
    button(page, "Start the game").click()
    phone = sit(small_phone(), invite(page), "Ann")
    command(page, "Act", kind="play", fields={"cards": ["red-7"]})
    from_menu(page, "Clock")
    page.get_by_label("Seconds for each turn").fill("5")
    audit(page, "clock")
    page.evaluate(RECORD_TONES)
    button(page, "Set the clock").click()
    page.wait_for_function("() => tones > 0 && spoken.includes('Time is up for Ann.')")
    expect(phone.locator(".clock:visible")).to_have_attribute("data-stage", "out")
    look(phone, "phone-clock")
    audit(page, "match")

    finish("<i>Bob</i>", 320)
    button(page, "Next game").click()
    expect(page.locator("#match-standing")).to_contain_text("Game 2, first to 500 points")
    finish("<i>Bob</i>", 180)
    expect(phone.locator("#match-standing")).to_contain_text("<i>Bob</i> wins the match!")
    expect(phone.locator("#finale .chip")).to_have_text(["<i>Bob</i> 2", "Ann 0"])
    audit(page, "match-won")
    look(phone, "phone-match-won")

    from_menu(page, "Records")
    button(page, "Rename or merge").click()
    page.get_by_label("Call this player").fill("Robert")
    button(page, "Use this name").click()
    expect(page.locator("#record-name")).to_have_text("Robert: 2 wins in 2 games")
    page.reload()
    expect(page.get_by_role("table", name="Head to head")).to_contain_text("Ann220")
    audit(page, "records")
    page.set_viewport_size(SMALL_PHONE)
    audit(page, "records-phone")
