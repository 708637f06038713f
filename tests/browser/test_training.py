from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.support import button, from_menu, look, name_players, square, type_word
from tests.retraining.fixtures import trainer, workshop  # noqa: F401
from tests.retraining.support import A_TO_Z, WITH_ENYE, add_cards, add_tiles, laid_out
from tests.support import photograph


def test_a_new_tile_set_from_its_alphabet_to_a_game(page, address, workshop, trainer, tmp_path):  # noqa: F811
    add_cards(workshop.deck("Starter"), 1)
    page.goto(address)
    from_menu(page, "Train")
    page.get_by_label("The set's name").fill("<b>Año")
    page.get_by_label("Its letters").fill(WITH_ENYE.lower())
    look(page, "training-list")
    button(page, "Make the set").click()
    expect(page.locator("#run-says")).to_contain_text("<b>Año has too few examples")

    add_tiles(workshop.tile_sets.open("<b>Año"), 2)
    Image.fromarray(photograph(laid_out(A_TO_Z))).save(photo := tmp_path / "alphabet.png")
    page.locator("#example-photos").set_input_files(photo)
    expect(page.locator("#examples-added")).to_have_text("alphabet.png shows 27 tiles.")
    page.locator("#examples button").first.click()
    button(page, "Row 2, column 2: A").click()
    look(page, "training-example")
    button(page, "Not sure").click()
    expect(button(page, "Row 2, column 2: Not sure")).to_be_visible()
    button(page, "Close").click()

    for start in ("Train", "Resume"):
        button(page, start).click()
        expect(page.locator("#run-says")).to_contain_text("Learning the letters")
        if start == "Train":
            look(page, "training-running")
            button(page, "Cancel").click()
    trainer.finish()
    expect(page.locator("#gate-report h3")).to_have_text("The new model is better.")
    expect(page.locator("#gate-report tr").nth(1).locator("td")).to_have_text(["1", "0"])
    look(page, "training-report")
    button(page, "Roll back").click()
    expect(page.locator("#in-use")).to_have_text("The shipped model is in use.")

    page.set_viewport_size(PHONE)
    look(page, "training-phone")
    button(page, "All sets and decks").click()
    button(page, "Open Starter").click()
    expect(page.locator("#training-title")).to_have_text("Starter")
    page.locator("#examples button").click()
    button(page, "Card 1: Face up").click()
    look(page, "training-card")
    button(page, "Not a card").click()
    expect(page.locator("#example polygon")).to_have_count(2)
    button(page, "Drop it").click()
    expect(page.locator("#examples-title")).to_have_text("0 examples")

    button(page, "Back to setup").click()
    name_players(page, "Ann", "Bob")
    button(page, "Start the game").click()
    type_word(page, 7, 7, "ano")
    square(page, 7, 8).click()
    button(page, "Ñ").click()
    expect(square(page, 7, 8)).to_contain_text("Ñ")
    page.reload()
    from_menu(page, "New game")
    expect(page.locator("#tile-set option:checked")).to_have_text("<b>Año")
