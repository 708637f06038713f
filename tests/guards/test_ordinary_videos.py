"""Videos as phones save them: H.264 or HEVC, stored sideways, at 60, 8 and 24 frames a second.

Unless trimmed, each fixture lasts 12 seconds. Upright it is 96 by 64 with a red square at the top
left, and the rest is a grey of 40, plus 10 for each whole second gone.
"""

import os
import shutil
import socket
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from vision.capture.video import video_frames
from vision.errors import VisionError

VIDEOS = Path(__file__).parents[1] / "fixtures" / "videos"


def seconds_shown(frame):
    return round((int(frame.picture[40, 40, 1]) - 40) / 10)


@pytest.mark.parametrize(
    "name", ["portrait.mp4", "upside-down.mp4", "variable-rate.mp4", "turned-variable-10-bit.MOV"]
)
def test_frames_come_upright_and_at_their_own_times(name):
    frames = list(video_frames(VIDEOS / name))
    assert frames[-1].time > 11.8
    assert all(0.1 < after.time - before.time < 0.25 for before, after in pairwise(frames))
    for frame in frames:
        assert frame.picture.shape == (64, 96, 3)
        assert frame.picture[4, 4].tolist() == pytest.approx((255, 0, 0), abs=8)
        assert seconds_shown(frame) == int(frame.time + 1e-6)


def test_a_picture_stays_on_show_while_no_frames_are_stored():
    """This one has frames at 0, 0.1, 0.2, 5, 5.1, 11 and 11.9 seconds only."""
    frames = [frame for frame in video_frames(VIDEOS / "pauses.mp4") if frame.time < 11]
    assert all(0.1 < after.time - before.time < 0.25 for before, after in pairwise(frames))
    assert [seconds_shown(frame) for frame in frames] == [5 * (f.time >= 5) for f in frames]


@pytest.mark.parametrize("name", ["Noël à 100%d [2].mp4", "ゲーム.MOV", "caf\udce9.mp4"], ids=ascii)
def test_any_name_will_do(tmp_path, name):
    if "\udce9" in name and sys.platform != "linux":
        pytest.skip("only Linux has names that are not Unicode")
    assert next(video_frames(shutil.copy(VIDEOS / "portrait.mp4", tmp_path / name))).time == 0


@pytest.mark.parametrize("name", ["game.mp4", "game.m3u8"])
@pytest.mark.parametrize(
    "text",
    [
        "#EXTM3U\n#EXT-X-TARGETDURATION:12\n#EXTINF:12,\n{}\n#EXT-X-ENDLIST\n",
        "ffconcat version 1.0\nfile '{}'\n",
    ],
    ids=["HLS", "concat"],
)
def test_a_playlist_leads_to_no_other_file_or_address(tmp_path, name, text):
    other = shutil.copy(VIDEOS / "portrait.mp4", tmp_path / "private.mp4")
    (playlist := tmp_path / "gift" / name).parent.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as ours:
        address = f"http://127.0.0.1:{ours.getsockname()[1]}/game.mp4"
        for target in (other, os.path.relpath(other, playlist.parent), address):
            playlist.write_text(text.format(target))
            with pytest.raises(VisionError, match="no photo or video"):
                video_frames(playlist)
        ours.setblocking(False)
        with pytest.raises(BlockingIOError):
            ours.accept()


@pytest.mark.parametrize("name", ["trimmed.mp4", "trimmed.mkv"])
def test_a_video_that_an_editor_trimmed_is_whole(name):
    """One has an edit list. The other's clock starts late, and its sound outlasts its picture."""
    assert 4 < list(video_frames(VIDEOS / name))[-1].time < 5.1


def test_a_playlist_of_its_neighbours_is_refused(tmp_path):
    shutil.copy(VIDEOS / "portrait.mp4", tmp_path / "private.mp4")
    (tmp_path / "game.mp4").write_text("ffconcat version 1.0\nfile private.mp4\n")
    with pytest.raises(VisionError, match="a playlist"):
        video_frames(tmp_path / "game.mp4")
