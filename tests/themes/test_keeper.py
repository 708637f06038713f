import shutil

import pytest

from scorekeeper.themes.download import DEBERTA_LAYERS, MODEL, NET, TOKENIZER, ModelError, download
from scorekeeper.themes.keeper import JudgeKeeper

PARTS = ["model.safetensors"] * 2
SAVED = {file.name for file in MODEL.files}


@pytest.fixture
def settled(eventually):
    def settled(keeper):
        eventually(lambda: keeper.status.stage in ("ready", "failed"))
        return keeper.status

    return settled


def test_loading_downloads_nothing(hub, home):
    keeper = JudgeKeeper(home)
    keeper.load()
    assert (keeper.status.stage, keeper.status.megabytes, keeper.judge) == ("missing", 116, None)
    assert hub.asked == []


def test_the_model_is_downloaded_once(hub, home, settled):
    first, second = JudgeKeeper(home), JudgeKeeper(home)
    first.fetch()
    first.fetch()
    assert settled(first).stage == "ready"
    second.load()
    assert settled(second).stage == "ready"
    assert second.judge.opinions("Halloween", ["GHOST"])[0].related
    assert hub.asked == [TOKENIZER.name, NET.name, *PARTS]


def test_progress_climbs_in_small_steps(hub, home):
    shares = []
    download(home, shares.append)
    assert shares == sorted(shares)
    assert len(shares) > 20
    assert shares[-1] == 1


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_download_goes_on_where_it_broke_off(hub, home, settled, resumes):
    hub.cut_after, hub.resumes = 2 * TOKENIZER.size, resumes
    keeper = JudgeKeeper(home)
    keeper.fetch()
    assert "broke off" in settled(keeper).problem
    assert not MODEL.is_downloaded(home)

    hub.cut_after = None
    keeper.fetch()
    assert settled(keeper).stage == "ready"
    assert hub.asked == [TOKENIZER.name, NET.name, NET.name, *PARTS]
    assert (hub.sent == MODEL.size) == resumes
    assert {path.name for path in home.iterdir()} == SAVED


@pytest.mark.parametrize("size", [1000, TOKENIZER.size, TOKENIZER.size + 1])
def test_a_spoilt_beginning_costs_one_more_try(hub, home, size):
    home.mkdir()
    (home / f"{TOKENIZER.name}.part").write_bytes(bytes(size))
    with pytest.raises(ModelError, match="damaged"):
        download(home, lambda share: None)
    download(home, lambda share: None)
    assert MODEL.is_intact(home)


def test_two_downloads_at_once_both_succeed(hub, home):
    def overtake(share):
        if share > 0.5 and not MODEL.is_downloaded(home):
            download(home, lambda share: None)

    download(home, overtake)
    assert MODEL.is_intact(home)
    assert {path.name for path in home.iterdir()} == SAVED


def test_a_place_that_cannot_be_written_is_named(hub, home):
    home.write_text("a file, not a folder")
    with pytest.raises(ModelError, match="cannot be saved"):
        download(home, lambda share: None)


@pytest.mark.parametrize(
    ("files", "cause"), [({}, "error 404"), ({TOKENIZER.name: b"<html>Log in"}, "damaged")]
)
def test_a_wrong_answer_is_named_and_not_kept(hub, home, files, cause):
    hub.files = files
    with pytest.raises(ModelError, match=cause):
        download(home, lambda share: None)
    assert not any(path.read_bytes() for path in home.iterdir())


def test_a_damaged_model_is_named_and_fetched_again(hub, model, home, settled):
    shutil.copytree(model, home)
    (home / TOKENIZER.name).write_bytes(bytes(TOKENIZER.size))
    keeper = JudgeKeeper(home)
    keeper.load()
    assert "damaged" in settled(keeper).problem
    keeper.fetch()
    assert settled(keeper).stage == "ready"
    assert hub.asked == [TOKENIZER.name]


def test_a_named_folder_is_only_read(hub, home, tmp_path, monkeypatch, settled):
    monkeypatch.setenv(MODEL.folder_variable, str(tmp_path))
    keeper = JudgeKeeper(home)
    keeper.fetch()
    assert f"needs {TOKENIZER.name}" in settled(keeper).problem
    assert hub.asked == []
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("resumes", [True, False])
def test_a_part_of_a_file_goes_on_where_it_broke_off(hub, model, home, resumes):
    shutil.copytree(model, home)
    layers = home / DEBERTA_LAYERS.name
    (home / f"{layers.name}.part").write_bytes(layers.read_bytes()[:1000])
    layers.unlink()
    hub.resumes = resumes
    download(home, lambda share: None)
    assert MODEL.is_intact(home)
    assert (hub.sent == DEBERTA_LAYERS.size - 1000) == resumes


def test_the_judge_of_an_earlier_release_is_completed(hub, model, home, settled):
    shutil.copytree(model, home, ignore=shutil.ignore_patterns("deberta-*"))
    keeper = JudgeKeeper(home)
    keeper.load()
    assert keeper.status.stage == "missing"
    keeper.fetch()
    assert (settled(keeper).stage, hub.asked) == ("ready", PARTS)
