"""What players do on the page."""

import os
from pathlib import Path

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def from_menu(page, name):
    button(page, "Menu").click()
    button(page.locator("#menu"), name).click()


def name_players(page, *names):
    for number, name in enumerate(names, 1):
        field = page.get_by_label(f"Player {number}", exact=True)
        if number > 2 and field.is_hidden():
            button(page, "Add a player").click()
        field.fill(name)


def start(page, address, *names):
    page.goto(address)
    name_players(page, *names)
    button(page, "Start the game").click()
    expect(page.locator("#headline")).to_have_text(f"{names[0]}'s turn")


def square(page, row, col):
    return page.locator(f'[data-square="{row},{col}"]')


def type_word(page, row, col, word, direction="Across →"):
    square(page, row, col).click()
    page.get_by_label("The word").fill(word)
    button(page, direction).click()
    expect(page.locator("#typing")).to_be_hidden()


def expect_totals(page, *totals):
    expect(page.locator("#scores .total")).to_have_text([str(total) for total in totals])


def invite(page):
    button(page, "Invite phones").click()
    page.wait_for_function("() => document.getElementById('qr').naturalWidth")
    invitation = page.locator("#invitation-url").inner_text()
    button(page, "Close").click()
    return invitation


def sit(phone, invitation, name):
    phone.goto(invitation)
    phone.locator("#seats").get_by_role("button", name=name).click()
    expect(phone.locator("#my-seat")).to_have_text(name)
    return phone


def look(page, name):
    """Saves a screenshot, if SCREENSHOTS names a folder for it."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", animations="disabled")
