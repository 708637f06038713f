from playwright.sync_api import expect

from tests.browser.cards import choose_game
from tests.browser.support import button, invite, look, sit

NAMES = "Ann", "Bob", "Cy", "Di", "Ed"


def expect_headline(page, text):
    expect(page.locator("#headline")).to_have_text(text)


def uncovered(phone, headline):
    """The secret is covered again at each dusk and dawn."""
    expect_headline(phone, headline)
    secret = phone.locator("#secret")
    expect(secret.locator("h3")).to_be_hidden()
    secret.locator("summary").tap()
    return secret


def test_five_phones_play_mafia_to_its_end(page, address, open_phone):
    page.goto(address)
    choose_game(page, "Mafia", *NAMES)
    expect(page.get_by_text("two mafia are favoured")).to_be_visible()
    look(page, "mafia-setup")
    button(page, "Start the game").click()
    invitation = invite(page)
    phones = {name: sit(open_phone(), invitation, name) for name in NAMES}
    secrets = {name: uncovered(phone, "Night 1") for name, phone in phones.items()}
    roles = {
        name: secret.locator("h3").inner_text().split()[-1] for name, secret in secrets.items()
    }
    assert sorted(roles.values()) == ["detective", "doctor", "mafia", "mafia", "villager"]
    detective, doctor, boss, partner, villager = sorted(NAMES, key=roles.get)

    button(secrets[boss], villager).tap()
    expect(secrets[partner]).to_contain_text(f"{boss} has tapped {villager}.")
    look(phones[partner], "mafia-night-phone")
    look(page, "mafia-night")
    for name, target in (
        (partner, villager),
        (doctor, villager),
        (detective, boss),
        (villager, boss),
    ):
        button(secrets[name], target).tap()
    expect(page.locator("#news")).to_contain_text("Nobody died in the night.")
    expect(uncovered(phones[detective], "Day 1")).to_contain_text(f"{boss} is mafia.")

    for name, phone in phones.items():
        button(phone.locator("#offers"), detective if name == boss else boss).tap()
        if name == "Cy":
            look(page, "mafia-day")
            look(phone, "mafia-day-phone")
    expect(phones[boss].locator("#news")).to_contain_text("You are a ghost")

    # The detective's phone dies, and the host lets them borrow the ghost's.
    phones[detective].close()
    button(page, "Phones").click()
    for name in boss, detective:
        row = page.locator("#phones li").filter(has=page.get_by_text(name, exact=True))
        button(row, "Free the seat").click()
    button(page, "Close").click()
    phones[detective] = phones.pop(boss)
    button(phones[detective].locator("#seats"), detective).tap()
    for name, phone in phones.items():
        button(uncovered(phone, "Night 2"), villager if name == partner else partner).tap()
    expect(page.locator("#news")).to_contain_text(f"{villager} died in the night.")
    expect(page.locator("#cards").get_by_label("of spades")).to_have_count(0)
    expect(uncovered(phones[detective], "Day 2")).to_contain_text(f"{partner} is mafia.")

    for name in partner, doctor, detective:
        button(phones[name].locator("#offers"), doctor if name == partner else partner).tap()
    winners = sorted((detective, doctor, villager))
    for screen in page, phones[villager]:
        expect(screen.locator("#winner")).to_have_text(
            "{}, {} and {} share the win!".format(*winners)
        )
        expect(screen.locator("#cards").get_by_label("jack of spades")).to_have_count(2)
    assert "Nobody died in the night." in page.evaluate("spoken")
    look(page, "mafia-end")
    look(phones[villager], "mafia-end-phone")

    button(page, "Undo").click()
    notice = "The end of the game was taken back, after every role had been shown."
    for screen, name in (page, "mafia-undone"), (phones[villager], "mafia-undone-phone"):
        expect(screen.locator("#notices")).to_contain_text(notice)
        look(screen, name)
        button(screen.locator("#notices"), "OK").click()
        expect(screen.locator("#notices")).to_be_empty()
        expect(screen.locator("#moves")).to_contain_text(notice)
    assert notice in page.evaluate("spoken")
