"""The page on iOS 16, acted out by Chromium without what Safari 16.0 lacks."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import button, expect_totals, invite, look, sit, square, start, type_word

# By MDN's compatibility tables.
AS_SAFARI_16 = """
const helpers = "map filter take drop flatMap reduce toArray forEach some every find";
for (const [owner, names] of [
  [HTMLElement.prototype, "popover showPopover hidePopover togglePopover"],
  [HTMLDialogElement.prototype, "requestClose closedBy"],
  [Element.prototype, "checkVisibility setHTMLUnsafe"],
  [Array, "fromAsync"],
  [Object, "groupBy"],
  [Map, "groupBy"],
  [Promise, "withResolvers try"],
  [RegExp, "escape"],
  [URL, "canParse parse"],
  [AbortSignal, "any"],
  [Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf"],
  [Iterator.prototype, helpers],
  [Document.prototype, "startViewTransition"],
  [Navigator.prototype, "wakeLock userActivation"],
  [window, "requestIdleCallback OffscreenCanvas"],
]) for (const name of names.split(" ")) delete owner[name];
// An attribute that the browser does not know has no effect.
addEventListener("DOMContentLoaded", () => {
  for (const part of document.querySelectorAll("[popover]")) part.removeAttribute("popover");
});
"""
IS_ON_TOP = """(toast) => {
  toast.style.pointerEvents = "auto"; // or it could not be found
  const { x, y, width, height } = toast.getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height / 2) === toast;
}"""


@pytest.fixture
def phone(page, open_phone, address):
    start(page, address, "Ann", "Bob")
    phone = open_phone()
    phone.add_init_script(AS_SAFARI_16)
    return sit(phone, invite(page), "Ann")


def test_a_refusal_shows_above_its_dialog_and_play_goes_on(page, phone):
    toast = phone.locator("#toast")
    expect(toast).to_be_hidden()
    square(phone, 7, 13).click()
    phone.get_by_label("The word").fill("TABLESIDE")
    button(phone, "Across →").click()
    expect(toast).to_be_in_viewport(ratio=1)
    assert toast.evaluate(IS_ON_TOP)
    look(phone, "older-safari-refusal")
    button(phone, "Close").click()
    type_word(phone, 7, 7, "CAT")
    button(phone, "Done").click()
    expect_totals(page, 3, 0)
    expect(toast).to_be_hidden()
