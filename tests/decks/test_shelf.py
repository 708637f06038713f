import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.decks.deck_file import BadDeckFile, packed
from scorekeeper.decks.shelf import STARTER, NoSuchDeck, Shelf
from scorekeeper.errors import Refused, StoreError
from tests.decks.tables import small_deck, swatch


@pytest.fixture
def shelf(shelf):
    shelf.save(small_deck())
    return shelf


def names(shelf):
    return [entry.name for entry in shelf.entries()]


def test_a_saved_deck_opens_in_another_process_whatever_its_case(shelf):
    assert Shelf().open(" OURS ") == small_deck()


def test_a_key_outlasts_a_renaming(shelf):
    key = shelf.entry("Ours").key
    shelf.rename("Ours", "ours")
    shelf.rename("ours", "Retro")
    assert shelf.open(key).name == "Retro"
    with pytest.raises(NoSuchDeck, match="Retro, Starter"):
        shelf.open("Ours")


@pytest.mark.parametrize("taken", ["theirs", STARTER, "uno"])
def test_neither_renaming_nor_importing_replaces_a_deck(shelf, taken):
    shelf.save(small_deck("Theirs").without(1))
    with pytest.raises(Refused):
        shelf.rename("Ours", taken)
    with pytest.raises(Refused):
        shelf.import_(packed(small_deck(taken)), "gift")
    assert [entry.pictures for entry in shelf.entries()] == [3, 2, 30]


def test_the_built_in_deck_can_be_copied_but_not_changed(shelf):
    for change in (shelf.delete, shelf.to_teach, lambda name: shelf.rename(name, "Mine")):
        with pytest.raises(Refused, match="built in"):
            change(STARTER)
    assert len(shelf.import_(shelf.export(STARTER), "copy", "Mine").pictures) == 30


def test_a_deck_keeps_its_number_of_pictures_a_card(shelf):
    with pytest.raises(Refused, match="two pictures a card"):
        shelf.to_teach("Ours", 1)


def test_a_full_disk_leaves_the_earlier_deck_whole(shelf, home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StoreError, match="No space"):
        shelf.edit("Ours", lambda deck: deck.without(1))
    assert shelf.open("Ours") == Shelf().open("Ours") == small_deck()
    assert len(list((home / "decks").iterdir())) == 1


def test_a_damaged_deck_is_listed_and_can_be_deleted_and_the_rest_still_open(shelf):
    shelf.save(small_deck("Theirs"))
    entry = shelf.entry("Theirs")
    entry.path.write_bytes(b"PK")
    assert [e.name for e in shelf.entries() if e.error] == [entry.key]
    with pytest.raises(BadDeckFile):
        shelf.open(entry.key)
    shelf.delete(entry.key)
    assert names(shelf) == ["Ours", STARTER]


def test_edits_from_many_threads_are_all_kept(shelf):
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(lambda n: shelf.edit("Ours", lambda d: d.with_picture([swatch(n)])), range(12))
        )
    assert len(Shelf().open("Ours").pictures) == 15


def test_an_export_copied_into_the_folder_keeps_its_key_through_a_renaming(shelf, home):
    (home / "decks" / "Retro.tableside-deck").write_bytes(packed(small_deck("Retro")))
    shelf.rename("Retro", "Old")
    assert shelf.open(shelf.entry("Old").key).name == "Old"
