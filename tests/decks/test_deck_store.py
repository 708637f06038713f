import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.decks.deck_file import BadDeckFile, packed
from scorekeeper.decks.store import STARTER, DeckStore, NoSuchDeck
from scorekeeper.errors import Refused, StoreError
from tests.decks.tables import small_deck, swatch


@pytest.fixture
def deck_store(deck_store):
    deck_store.save(small_deck())
    return deck_store


def names(deck_store):
    return [entry.name for entry in deck_store.entries()]


def test_a_saved_deck_opens_in_another_process_whatever_its_case(deck_store):
    assert DeckStore().open(" OURS ") == small_deck()


def test_a_key_outlasts_a_renaming(deck_store):
    key = deck_store.entry("Ours").key
    deck_store.rename("Ours", "ours")
    deck_store.rename("ours", "Retro")
    assert deck_store.open(key).name == "Retro"
    with pytest.raises(NoSuchDeck, match="Retro, Starter"):
        deck_store.open("Ours")


@pytest.mark.parametrize("taken", ["theirs", STARTER, "uno"])
def test_neither_renaming_nor_importing_replaces_a_deck(deck_store, taken):
    deck_store.save(small_deck("Theirs").without(1))
    with pytest.raises(Refused):
        deck_store.rename("Ours", taken)
    with pytest.raises(Refused):
        deck_store.import_(packed(small_deck(taken)), "gift")
    assert [entry.pictures for entry in deck_store.entries()] == [3, 2, 30]


def test_the_built_in_deck_can_be_copied_but_not_changed(deck_store):
    for change in (
        deck_store.delete,
        deck_store.to_teach,
        lambda name: deck_store.rename(name, "Mine"),
    ):
        with pytest.raises(Refused, match="built in"):
            change(STARTER)
    assert len(deck_store.import_(deck_store.export(STARTER), "copy", "Mine").pictures) == 30


def test_a_deck_keeps_its_number_of_pictures_a_card(deck_store):
    with pytest.raises(Refused, match="two pictures a card"):
        deck_store.to_teach("Ours", 1)


def test_a_full_disk_leaves_the_earlier_deck_whole(deck_store, home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StoreError, match="No space"):
        deck_store.edit("Ours", lambda deck: deck.without(1))
    assert deck_store.open("Ours") == DeckStore().open("Ours") == small_deck()
    assert len(list((home / "decks").iterdir())) == 1


def test_a_damaged_deck_is_listed_and_can_be_deleted_and_the_rest_still_open(deck_store):
    deck_store.save(small_deck("Theirs"))
    entry = deck_store.entry("Theirs")
    entry.path.write_bytes(b"PK")
    assert [e.name for e in deck_store.entries() if e.error] == [entry.key]
    with pytest.raises(BadDeckFile):
        deck_store.open(entry.key)
    deck_store.delete(entry.key)
    assert names(deck_store) == ["Ours", STARTER]


def test_edits_from_many_threads_are_all_kept(deck_store):
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(
                lambda n: deck_store.edit("Ours", lambda d: d.with_picture([swatch(n)])), range(12)
            )
        )
    assert len(DeckStore().open("Ours").pictures) == 15


def test_an_export_copied_into_the_folder_keeps_its_key_through_a_renaming(deck_store, home):
    (home / "decks" / "Retro.tableside-deck").write_bytes(packed(small_deck("Retro")))
    deck_store.rename("Retro", "Old")
    assert deck_store.open(deck_store.entry("Old").key).name == "Old"
