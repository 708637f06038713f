import pytest
from playwright.sync_api import expect

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.store import DeckStore
from tests.browser.cards import choose_game, expect_whole, pick, start_cards
from tests.browser.decks import PICTURES, as_file, teach_deck
from tests.browser.support import button, expect_totals, from_menu, invite, look, sit
from tests.card_games.support import cloth, laid
from vision.render.cards.film import CardFilm, Reach
from vision.render.film import write_video

COUNT_BUZZES = "window.buzzes = 0; OscillatorNode.prototype.stop = () => buzzes++;"


def turn(page, label, *pictures):
    button(page, label).click()
    pick(page, *pictures)


def test_peace_is_tapped_in_with_a_phone_a_tie_and_a_vote(page, open_phone, address):
    start_cards(page, address, "Peace", "Ann", "Bob")
    phone = sit(open_phone(), invite(page), "Bob")
    look(page, "peace-dealt")
    turn(page, "Ann's card", "Band", "Owl")
    button(phone, "Tap in my card").click()
    expect_whole(phone)
    look(phone, "peace-picker-phone")
    pick(phone, "Kite", "Seesaw")
    expect(page.locator("#headline")).to_have_text("Ann and Bob tie!")
    expect_totals(page, 9, 9)

    turn(page, "Ann's card", "Parade", "Cat")
    turn(phone, "Tap in my card", "Beach", "Fox")
    expect_totals(page, 15, 5)
    assert page.evaluate("spoken.at(-1)") == "Ann 5, Bob 4. Ann takes 10 cards."
    expect_whole(page)
    look(page, "peace-round")
    look(phone, "peace-round-phone")

    phone.locator("#cards").get_by_alt_text("Fox").click()
    pick(phone, "Rainy day")
    expect(page.locator("#dispute-title")).to_have_text("Does the card show Beach and Fox?")
    look(page, "peace-dispute")
    page.locator("#votes [data-key='0-false']").click()
    phone.locator("#votes [data-key='1-false']").click()
    expect_totals(page, 5, 15)
    button(page, "Undo").click()
    expect_totals(phone, 15, 5)

    from_menu(page, "End the game")
    button(page, "Whoever has the most cards").click()
    expect(phone.locator("#winner")).to_have_text("Ann wins!")
    button(page, "Replay").click()
    expect(page.locator("#replay-line")).to_have_text("Ann and Bob tied with 3 people.")
    expect_whole(page)
    look(page, "peace-replay")


def photograph(page, *cards):
    spread = [laid(names, x, 0, x) for names, x in zip(cards, (-5, 5), strict=True)]
    page.locator("#photos").set_input_files(as_file("a.jpg", cloth().photograph(spread).picture))


def test_a_deck_is_taught_from_photos_and_peace_is_played_with_it(page, address):
    page.goto(address)
    choose_game(page, "Peace", "Ann", "Bob")
    taught, ours, starter = (
        teach_deck(page, "Ours"),
        DeckStore().open("Ours"),
        DeckStore().open("Starter"),
    )
    assert {id: ours.picture(taught[id]).people for id in taught} == {
        id: starter.picture(id).people for id in PICTURES
    }
    expect(page.get_by_label("With the deck").locator(":checked")).to_have_text("Ours")
    page.get_by_label("Cards dealt to each").fill("3")
    look(page, "peace-setup")
    button(page, "Start the game").click()
    expect_totals(page, 3, 3)

    photograph(page, "Kite/Tug of war", "Seesaw/Owl")
    expect(page.locator("#headline")).to_have_text("Ann takes 2 cards")
    expect(page.locator("#cards .heap-note")).to_have_text(["5 people", "2 people"])
    look(page, "peace-photo")
    photograph(page, "Skaters/Cat", "Kite/Seesaw")
    expect(page.locator("#headline")).to_have_text("Ann and Bob tie!")
    photograph(page, "Parade/Rocket", "Tug of war/Cat")
    expect(page.locator("#winner")).to_have_text("Ann wins!")
    expect_totals(page, 6, 0)
    look(page, "peace-won")

    DeckStore().delete("Ours")
    page.reload()
    button(page, "Replay").click()
    expect(page.locator("#replay-exhibits .face img")).to_have_count(4)
    expect_whole(page)


def test_stacks_are_counted_again_and_a_win_is_shared(page, address):
    start_cards(page, address, "Peace", "Ann", "Bob", "Cy")
    totals = [int(total) for total in page.locator("#scores .total").all_inner_texts()]
    button(page, "Count the stacks").click()
    for name, cards in (("Ann", totals[0] + 2), ("Bob", totals[1] - 2)):
        page.locator("#ask").get_by_label(name).fill(str(cards))
    button(page, "Done").click()
    expect_totals(page, totals[0] + 2, totals[1] - 2, totals[2])
    from_menu(page, "End the game")
    page.get_by_text("Several share the win").click()
    for name in ("Bob", "Cy"):
        page.get_by_role("checkbox", name=name).check()
    button(page, "Done").click()
    expect(page.locator("#winner")).to_have_text("Bob and Cy share the win!")


def test_peace_leads_to_the_counts_that_it_needs(page, address):
    pictures = DeckStore().open("Starter").pictures
    DeckStore().save(
        Deck("Ours").with_picture(pictures[0].snapshots).with_picture(pictures[10].snapshots)
    )
    page.goto(address)
    choose_game(page, "Peace", "Ann", "Bob")
    button(page, "Start the game").click()
    expect(page.locator("#toast")).to_contain_text("confirm the counts of Ours")
    button(page, "Confirm the counts").click()
    expect(page.locator("#deck-people input")).to_have_count(2)


def test_loonacy_is_tapped_in_and_the_winner_says_so(page, open_phone, address):
    page.add_init_script(COUNT_BUZZES)
    start_cards(page, address, "Loonacy", "Ann", "Bob", "Cy")
    phone = sit(open_phone(), invite(page), "Bob")
    for pile, pictures in enumerate((("Owl", "Cat"), ("Fox", "Bee"), ("Kite", "Cake")), 1):
        turn(page, f"Lay a card on pile {pile}", *pictures)
    turn(phone, "Lay a card on pile 2", "Crab", "Frog")
    expect(page.locator("#headline")).to_have_text("No match on pile 2!")
    assert page.evaluate("[buzzes, spoken]") == [1, ["No match on pile 2"]]
    expect_whole(phone)
    look(phone, "loonacy-foul-phone")
    button(phone, "It is back in hand").click()
    expect(page.locator("#headline")).to_have_text("Play!")
    button(phone, "I am out of cards").click()
    expect(page.locator("#winner")).to_have_text("Bob wins!")


def test_a_filmed_race_is_replayed_and_put_to_the_table(page, launch, tmp_path):
    dealt = ("Owl/Whale", -13.5), ("Rocket/Cake", -4.5), ("Bee/Frog", 4.5), ("Kite/Crab", 13.5)
    film = CardFilm(cloth(), [laid(names, x, 0, x / 3) for names, x in dealt])
    first, second = laid("Rocket/Cat", -5, 0.5, -8), laid("Cake/Fox", -4, -0.6, 190)
    frames = [*film.wait(1.5), *film.play(Reach(first, 120), Reach(second, 250, after=2))]
    _, address = launch(
        "play", "--camera", write_video(tmp_path / "race.mp4", [*frames, *film.wait(1)])
    )
    start_cards(page, address, "Loonacy", "Ann", "Bob")
    expect(page.locator("#headline")).to_have_text("Too late on pile 2!")
    page.locator("#now").get_by_role("button", name="Bob's").click()
    expect(page.locator("#moves li").first).to_contain_text("Bob laid")
    look(page, "loonacy-race")

    button(page, "Replay the race").click()
    page.wait_for_function("() => document.querySelector('#film-frame img').naturalWidth")
    page.get_by_label("Frame", exact=True).fill("2")
    expect(page.locator("#film-caption")).to_contain_text("Rocket and Cat is down")
    look(page, "loonacy-frames")
    button(page, "The other was first").click()
    expect(page.locator("#dispute-title")).to_have_text("Did Rocket and Cat land first?")
    look(page, "loonacy-dispute")
    page.locator("#votes [data-key='0-true']").click()
    expect(page.locator("#moves .ruling")).to_contain_text("The order stands.")


@pytest.mark.parametrize(("game", "first"), [("peace", "Owl took 2"), ("loonacy", "opened pile")])
def test_each_demo_starts_from_the_command(page, launch, game, first):
    page.goto(launch("demo", game)[1])
    expect(page.locator("#demo-banner")).to_be_visible()
    expect(page.locator("#moves li").last).to_contain_text(first)
    look(page, f"{game}-demo")
