import os

import av
import cv2
import numpy as np
import pytest

from tests.support.marks import only_on_linux
from tests.support.media import trim, write_film, write_picture
from vision import SourceError, open_source


def grey(level):
    return np.full((64, 96, 3), level, np.uint8)


def frames_of(*source):
    with open_source(*source) as opened:
        return list(opened)


@pytest.mark.parametrize(("name", "codec"), [("a.mp4", "libx264"), ("fête 1.MOV", "libx264"), ("b.mov", "libx265")])
def test_times_come_from_the_frames_own_stamps(tmp_path, name, codec):
    times = [0, 0.07, 0.2, 0.9, 1.0, 2.5, 2.6]
    frames = frames_of(write_film(tmp_path / name, [(t, grey(30 * i)) for i, t in enumerate(times)], codec))
    assert [frame.t for frame in frames] == pytest.approx(times)
    assert [frame.image_bgr.mean() for frame in frames] == pytest.approx(range(0, 210, 30), abs=4)


@pytest.mark.parametrize("degrees", [90, 180, -90])
def test_a_rotated_film_comes_out_upright(tmp_path, degrees):
    upright = grey(0)
    upright[:16, :48] = 255
    stored = np.rot90(upright, -degrees // 90)
    frame = frames_of(write_film(tmp_path / "phone.mp4", [(0, stored), (1, stored)], rotation=degrees))[0]
    assert cv2.absdiff(frame.image_bgr, upright).mean() < 5


@pytest.mark.parametrize("degrees", [0, 90, 180, -90])
def test_a_film_that_is_tagged_as_mirrored_comes_out_as_a_player_shows_it(tmp_path, degrees):
    shown = grey(0)
    shown[:16, :48] = 255
    stored = np.rot90(shown[:, ::-1], -degrees // 90)
    film = write_film(tmp_path / "selfie.mp4", [(0, stored), (1, stored)], rotation=degrees, mirror=True)
    assert cv2.absdiff(frames_of(film)[0].image_bgr, shown).mean() < 5


def noisy_film(path, seconds):
    noise = np.random.default_rng(0).integers(255, size=(15 * seconds, 64, 96, 3), dtype=np.uint8)
    return write_film(path, [(n / 15, picture) for n, picture in enumerate(noise)], g="999")


def cut_short(film):
    film.write_bytes(film.read_bytes()[: film.stat().st_size * 3 // 4])
    return film


@pytest.mark.parametrize("name", ["b.mp4", "b.mov"])
def test_a_film_that_was_trimmed_without_encoding_is_whole_until_it_is_cut_short(tmp_path, name):
    film = trim(noisy_film(tmp_path / "a.mp4", 12), tmp_path / name, from_s=4)
    with open_source(film) as source:
        assert (source.duration_s, len(list(source))) == (pytest.approx(8, abs=0.1), 120)
    with pytest.raises(SourceError, match="breaks off at 5 s of 8 s"):
        frames_of(cut_short(film))


def test_chapters_are_one_film_in_the_order_given(tmp_path):
    first, second = (
        write_film(tmp_path / name, [(n / 15, grey(level)) for n in range(15)])
        for name, level in (("b.MP4", 50), ("a.MP4", 150))
    )
    with open_source(first, second) as both, open_source(first) as alone:
        frames = list(both)
        assert (both.duration_s, both.live) == (pytest.approx(2, abs=0.01), False)
        assert both.identity != alone.identity
    assert [frame.t for frame in frames] == pytest.approx(np.arange(30) / 15, abs=0.01)
    assert [frame.image_bgr.mean() for frame in frames] == pytest.approx([50] * 15 + [150] * 15, abs=4)


def test_a_chapter_that_breaks_off_does_not_stop_the_next(tmp_path):
    frames, chapters = [], (cut_short(noisy_film(tmp_path / "a.mp4", 8)), noisy_film(tmp_path / "b.mp4", 1))
    with open_source(*chapters) as source, pytest.raises(SourceError, match=r"a\.mp4 breaks off"):
        frames.extend(source)
    assert frames[-15].t == pytest.approx(8, abs=0.01)


@pytest.mark.parametrize(
    ("second", "cause"), [("lost.mp4", "no file .*lost.mp4"), ("notes.txt", "not a film"), ("", "Only films")]
)
def test_a_bad_chapter_is_refused_before_any_is_judged(tmp_path, second, cause):
    (tmp_path / "notes.txt").write_text("a line of notes")
    with pytest.raises(SourceError, match=cause):
        open_source(noisy_film(tmp_path / "a.mp4", 1), tmp_path / second)


def test_a_fast_film_is_looked_at_fifteen_times_a_second(tmp_path):
    assert len(frames_of(write_film(tmp_path / "fast.mp4", [(i / 60, grey(i)) for i in range(120)]))) == 30


@only_on_linux("the file names of Windows and macOS are always Unicode")
def test_a_name_that_is_not_utf_8_opens(tmp_path):
    film = write_film(tmp_path / "a.mp4", [(0, grey(9)), (1, grey(9))])
    assert len(frames_of(film.rename(tmp_path / os.fsdecode(b"f\xeate.mp4")))) == 2


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts"])
def test_a_film_whose_sound_runs_on_is_whole(tmp_path, name):
    assert len(frames_of(write_film(tmp_path / name, [(i / 15, grey(i)) for i in range(30)], sound_s=6))) == 30


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_a_film_that_breaks_gives_its_frames_first(tmp_path, name):
    rng = np.random.default_rng(0)
    film = write_film(
        tmp_path / name, [(i / 15, rng.integers(255, size=(64, 96, 3), dtype=np.uint8)) for i in range(150)]
    )
    film.write_bytes(film.read_bytes()[: film.stat().st_size // 2])
    frames = []
    with open_source(film) as source, pytest.raises(SourceError, match=r"breaks off at [45] s of 10 s"):
        frames.extend(source)
    assert len(frames) > 60


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mp4", b"", "is empty"),
        ("a.mp4", b"not a film" * 99, "not a film"),
        ("notes.txt", b"a line of notes\n" * 999, "not a film"),
        ("a.mp4", None, "There is no file"),
    ],
    ids=["empty", "junk", "text", "missing"],
)
def test_a_bad_film_is_refused_with_its_cause_and_no_noise(tmp_path, capfd, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(SourceError, match=cause):
        frames_of(tmp_path / name)
    assert capfd.readouterr() == ("", "")


def test_a_folder_is_read_in_natural_order_one_second_apart(tmp_path):
    for level, name in enumerate(["img 1.png", "IMG 2.PNG", "img 10.png"]):
        (tmp_path / name).write_bytes(cv2.imencode(".png", grey(level))[1].tobytes())
    for litter in ("._img 1.png", "Thumbs.db", "notes.txt"):
        (tmp_path / litter).write_text("litter")
    assert [(f.t, f.image_bgr.max(), f.settled) for f in frames_of(tmp_path)] == [
        (0, 0, True),
        (1, 1, True),
        (2, 2, True),
    ]


def test_a_broken_photo_does_not_stop_the_rest_of_a_folder(tmp_path):
    (tmp_path / "1.png").write_bytes(b"")
    write_picture(tmp_path / "2.png", grey(2))
    frames = []
    with open_source(tmp_path) as source, pytest.raises(SourceError, match=r"1\.png is empty"):
        frames.extend(source)
    assert [frame.t for frame in frames] == [1]


def test_a_folder_with_no_photos_is_refused(tmp_path):
    with pytest.raises(SourceError, match="has no photos"):
        frames_of(tmp_path)


@pytest.mark.parametrize(("name", "codec"), [("a, b.mp4", "libx264"), ("IMG_0001.mov", "libx265")])
def test_a_phones_hlg_film_is_not_tone_mapped_and_is_left_as_it_was(tmp_path, name, codec):
    film = write_film(tmp_path / name, [(t / 10, grey(180)) for t in range(5)], codec, hlg=True)
    stored = film.read_bytes()
    with av.open(str(film)) as tagged:
        assert next(tagged.decode(video=0)).color_trc == 18
    with open_source(film) as source:
        assert [frame.image_bgr.mean() for frame in source] == pytest.approx([180] * 5, abs=4)
    assert film.read_bytes() == stored


def test_pictures_are_marked_as_damaged_from_a_lost_packet_to_the_next_whole_key_frame(tmp_path):
    noise = np.random.default_rng(0).integers(100, 140, (40, 64, 96, 3), np.uint8)
    film = write_film(tmp_path / "a.ts", [(n / 10, picture) for n, picture in enumerate(noise)], g="10")
    assert not any(frame.damaged for frame in frames_of(film))
    with av.open(str(film)) as stream:
        lost = list(stream.demux(video=0))[14].pos + 2 * 188
    film.write_bytes((whole := film.read_bytes())[:lost] + whole[lost + 188 :])
    assert [frame.t for frame in frames_of(film) if frame.damaged] == pytest.approx(np.arange(14, 20) / 10)


def test_a_stream_with_no_whole_key_frame_for_long_gets_a_warning(tmp_path, caplog):
    noise = np.random.default_rng(0).integers(100, 140, (15, 64, 96, 3), np.uint8)
    film = write_film(tmp_path / "a.ts", enumerate(noise), g="100")
    film.write_bytes((whole := film.read_bytes())[: 60 * 188] + whole[61 * 188 :])
    frames_of(film)
    assert "has lost so much data" in caplog.text
