"""A phone as the live camera, over TLS on loopback."""

import base64
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.fake_phone import filming
from tests.browser.conftest import PHONE, serving
from tests.browser.decks import press, spreads, start_deck
from tests.browser.support import button, expect_totals, from_menu, invite, look, sit, start
from tests.browser.test_access_for_all import audit, command, post
from tests.support import SMALL_TABLE, across, down, photograph
from vision.capture.phone import PhoneCamera
from vision.capture.photos import as_jpeg
from vision.render.film import FRAME_RATE, Film
from vision.render.stage import Stage

TURNS = across(4, 3, "CAT"), down(5, 5, "OY"), across(6, 6, "ES")
# What a fake device cannot do: two lenses, a torch, a call that takes the camera away, and a
# picture that turns with the screen.
A_PHONES_CAMERA = """
window.camera = { opened: [], torch: false, locks: 0 };
window.orientation = Number(localStorage.angle ?? 0);
navigator.wakeLock.request = async () => ({ released: !++camera.locks, release() {} });
navigator.mediaDevices.enumerateDevices = async () =>
  ["Wide", "Ultra wide"].map((label) => ({ kind: "videoinput", label, deviceId: label }));
navigator.mediaDevices.getUserMedia = async ({ video }) => {
  const canvas = document.createElement("canvas"), stream = canvas.captureStream();
  const [track] = stream.getVideoTracks(), deviceId = video.deviceId?.exact ?? "Wide";
  setInterval(() => {
    if (track.readyState !== "live") return;
    [canvas.width, canvas.height] = orientation % 180 ? [1200, 1600] : [1600, 1200];
    const context = canvas.getContext("2d");
    context.translate(canvas.width / 2, canvas.height / 2);
    context.rotate((-orientation * Math.PI) / 180);
    context.drawImage(camera.table ?? canvas, -800, -600, 1600, 1200);
  }, 200);
  camera.opened.push(deviceId);
  camera.track = Object.assign(track, {
    getSettings: () => ({ deviceId }),
    getCapabilities: () => ({ torch: true }),
    applyConstraints: async ({ advanced }) => (camera.torch = advanced[0].torch),
  });
  return stream;
};
window.lay = async (jpeg) => {
  localStorage.table = jpeg;
  const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
  camera.table = await createImageBitmap(new Blob([bytes]));
};
if (localStorage.table) lay(localStorage.table);
"""


@pytest.fixture
def phone(open_page):
    """A phone whose camera shows what is given to `lay`."""
    phone = open_page(viewport=PHONE, is_mobile=True, ignore_https_errors=True)
    phone.add_init_script(A_PHONES_CAMERA)
    return phone


def show(phone, picture):
    phone.evaluate("lay", base64.b64encode(as_jpeg(picture)).decode())


def pairing_code(page):
    button(page, "Camera").click()
    button(page, "Use a phone").click()
    page.wait_for_function("() => document.getElementById('pairing-qr').naturalWidth")
    return page.locator("#pairing-url").inner_text()


def pictures_of_a_game():
    film = Film(Stage(SMALL_TABLE))
    frames = [*film.wait(3)]
    for turn in TURNS:
        frames += [*film.move(turn), *film.wait(6)]
    return (frame.picture for frame in (*frames, *film.wait(15)))


def test_a_whole_filmed_game_is_scored(
    page, address, launch_browser, open_page, open_phone, tmp_path
):
    browser = launch_browser(filming(tmp_path / "game.y4m", pictures_of_a_game(), FRAME_RATE))
    phone = open_page(browser, viewport=PHONE, is_mobile=True, ignore_https_errors=True)
    start(page, address, "Ann", "Bob")
    invitation = invite(page)
    ann, bob = (sit(open_phone(), invitation, name) for name in ("Ann", "Bob"))
    command(page, "Pace", countdown=3, waits_for_done=[])
    post(page, "clock", limit={"per": "game", "seconds": 600})
    code = pairing_code(page)
    audit(page, "pairing")
    assert code.startswith("https://127.0.0.1:")
    phone.goto(code)
    expect(page.locator("#pairing")).to_be_hidden()
    expect(phone.locator("#sight")).to_have_text("The view is good.")
    expect_totals(page, 5, 2)
    expect(bob.locator("#headline")).to_have_text("Your turn")
    expect(ann.locator(".score:has(.clock:not(.stopped)) .name")).to_have_text("Bob")
    look(phone, "camera-phone")
    look(page, "camera-host")

    from_menu(page, "Remote and television")
    expect(page.locator("#paired")).to_contain_text("connected")
    button(page, "Unpair the camera").click()
    expect(phone.locator("#sight")).to_contain_text("no longer the camera")
    assert phone.evaluate("preview.srcObject") is None
    button(page, "Close").click()
    for step in ("Stop", "Finish"):
        command(page, step)
    for screen in (page, ann, bob):
        expect(screen.locator("#winner")).to_have_text("Ann wins!")
    for _ in range(2):  # With nothing paired, HTTPS is shut. That is no fault of the Wi-Fi.
        phone.wait_for_event("requestfailed")
    expect(phone.locator("#sight")).to_contain_text("no longer the camera")
    browser.close()


def test_it_comes_back_after_anything_and_holds_its_picture(page, phone, home, eventually):
    def lay(letters):
        show(phone, photograph(letters))

    def shows(letters):
        """Whether the watcher's picture is of those tiles, and the way up that it first was."""
        picture, wanted = services.camera_loop.status.picture, photograph(letters)
        if picture is None or picture.shape != (960, 1280, 3):
            return False
        return np.abs(picture[::2, ::2] - wanted.astype(int)).mean() < 6

    with serving(home) as (services, address):
        start(page, address, "Ann", "Bob")
        command(page, "Pace", countdown=3, waits_for_done=[])
        phone.goto(code := pairing_code(page))
        phone.get_by_label("Lens").select_option("Ultra wide")
        lay(TURNS[0])
        expect_totals(page, 3, 0)
        button(phone, "Torch").click()
        expect(button(phone, "Torch")).to_have_attribute("aria-pressed", "true")
        audit(phone, "camera")

        phone.evaluate("camera.torch = false; camera.track.stop()")  # A call comes.
        phone.wait_for_function("() => camera.opened.length === 3 && camera.torch && camera.locks")
        phone.context.set_offline(True)
        expect(phone.locator("#sight")).to_contain_text("not answering")
        phone.evaluate("orientation = localStorage.angle = 90")
        phone.context.set_offline(False)
        phone.goto(code)  # Its own spent code leads back to its page.
        expect(phone.locator("#sight")).to_have_text("The view is good.")
        assert phone.evaluate("camera.opened") == ["Ultra wide"]

    with serving(home, urlsplit(address).port) as (services, _):
        services.camera_choice.resume()
        eventually(lambda: shows(TURNS[0]))
        lay(TURNS[0] | TURNS[1])
        expect_totals(page, 3, 2)
        eventually(lambda: np.shape(services.camera_loop.full_size_still()) == (1200, 1600, 3))
        post(page, "camera", source=None)
        expect(phone.locator("#sight")).to_contain_text("its camera is off")
        assert phone.evaluate("camera.track.readyState") == "ended"


def test_a_far_board_is_sent_at_full_size_until_it_is_near(page, phone, home, eventually):
    def width():
        return np.shape(services.camera_loop.status.picture)[1:2]

    def from_afar(letters):
        small = cv2.resize(photograph(letters), (320, 240), interpolation=cv2.INTER_AREA)
        return cv2.copyMakeBorder(small, 480, 480, 640, 640, cv2.BORDER_CONSTANT, value=(90,) * 3)

    with serving(home) as (services, address):
        start(page, address, "Ann", "Bob")
        command(page, "Pace", countdown=3, waits_for_done=[])
        phone.goto(pairing_code(page))
        expect(phone.get_by_label("Lens")).to_be_visible()
        show(phone, from_afar(TURNS[0]))
        eventually(lambda: width() == (1600,))
        expect_totals(page, 3, 0)
        show(phone, photograph(TURNS[0] | TURNS[1]))
        eventually(lambda: width() == (1280,))
        expect_totals(page, 3, 2)


def test_a_deck_is_taught_from_its_full_size_stills(page, phone, address, monkeypatch):
    sizes, still = [], PhoneCamera.still

    def noted(camera):
        sizes.append(np.shape(picture := still(camera)))
        return picture

    monkeypatch.setattr(PhoneCamera, "still", noted)
    page.goto(address)
    phone.goto(pairing_code(page))
    expect(phone.get_by_label("Lens")).to_be_visible()
    expect(page.locator("#pairing")).to_be_hidden()
    start_deck(page, "Ours")
    press(page, "Teach from the camera")
    expect(phone.locator("#sight")).to_have_text("Show the cards that the computer asks for.")
    show(phone, spreads()[0])
    expect(page.locator("#deck-progress")).to_contain_text("8 pictures")
    assert sizes[-1] == (1200, 1600, 3)
