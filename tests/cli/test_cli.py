import shutil
from importlib.metadata import version

import cv2
import numpy as np
import pytest

from referee.garden.games import LAWN_VIEW, PINE_SET, demo_film
from referee.garden.photos import photograph
from tests.support.command import assert_refused, calls, lines, referee
from tests.support.marks import not_on_windows
from tests.support.media import LABELS, PINE, read_picture, same_grid, write_film, write_picture
from tests.support.table import round_after
from vision import open_source, read_photo


def test_watch_gives_each_call_as_a_line_of_json(film):
    done = referee("watch", film, "--json", "--first-to", 1, "--players", "Ann", "Ben")
    *moves, round_end, match_end = calls(done)
    assert (done.returncode, done.stderr) == (0, "")
    assert [(m["type"], m["player"], m["column"], m["name"]) for m in moves[:2]] == [
        ("move", "A", 1, "Ann"),
        ("move", "B", 2, "Ben"),
    ]
    assert (round_end["type"], round_end["result"], round_end["winner"]) == ("round_end", "win", "A")
    assert round_end["lines"] == [[{"column": 1, "row": row} for row in (1, 2, 3, 4)]]
    assert (match_end["type"], match_end["winner"], match_end["t"]) == ("match_end", "A", moves[6]["t"])


def test_a_film_is_recorded_once_however_often_it_is_judged(film, home, tmp_path):
    referee("watch", film, "--json", "--no-evidence")
    assert list(home.rglob("*.jpg")) == []
    referee("watch", shutil.copy(film, tmp_path / "copy.mp4"), "--json", "--players", "Ann", "Ben")
    (match,) = lines(referee("matches", "list", "--json"))
    assert (match["names"]["A"], match["rounds"][0]["moves"]) == (["Ann"], "1212121")
    assert len(list(home.rglob("*.jpg"))) == 2 * 8


def test_a_film_in_chapters_is_one_match(film, tmp_path):
    with open_source(film) as source:
        pictures = [frame.image_bgr for frame in source]
    chapters = [
        write_film(tmp_path / name, [(n / 15, picture) for n, picture in enumerate(part)])
        for name, part in (("GX010001.MP4", pictures[:70]), ("GX020001.MP4", pictures[70:]))
    ]
    done = referee("watch", *chapters, "--json")
    (match,) = lines(referee("matches", "list", "--json"))
    assert (done.returncode, [round_["moves"] for round_ in match["rounds"]]) == (0, ["1212121"])


def test_watch_speaks_to_people_and_takes_their_names_as_text(film):
    shown = referee("watch", film, "--players", "[red]Ann", "Zoë").stdout
    assert "Zoë drops in column 2." in shown
    assert "[red]Ann wins, up column 1!" in shown
    assert shown.count("[●]") == 4


@not_on_windows("a pipe can't pass for its console")
def test_on_a_terminal_there_is_colour_a_turn_and_a_progress_bar(film):
    shown = referee("watch", film, FORCE_COLOR="1", TERM="xterm-256color", TTY_INTERACTIVE="1").stdout
    assert "\x1b[1;38;" in shown
    assert " to play" in shown
    assert " of 0:09" in shown


def test_a_console_without_unicode_gets_letters():
    assert " O " in referee("read", PINE, PYTHONIOENCODING="ascii").stdout


def test_a_film_that_breaks_keeps_its_calls(film, tmp_path):
    (tmp_path / "half.mp4").write_bytes(film.read_bytes()[: film.stat().st_size * 2 // 3])
    done = referee("watch", tmp_path / "half.mp4", "--json")
    whole = calls(referee("watch", film, "--json"))
    assert 2 <= len(calls(done)) < len(whole)
    assert calls(done) == whole[: len(calls(done))]
    assert (done.returncode, done.stderr.count("\n"), "breaks off" in done.stderr) == (1, 1, True)


def test_a_time_lapse_is_named_as_the_cause_of_missing_calls(tmp_path):
    stills = [photograph(position, PINE_SET, LAWN_VIEW) for position in round_after("12341234432").positions]
    pictures = [stills[0]] * 12 + [still for still in stills for _ in range(3)] + [stills[-1]] * 20
    done = referee("watch", write_film(tmp_path / "a.mp4", [(n / 15, each) for n, each in enumerate(pictures)]))
    assert (done.returncode, done.stderr.count("\n"), "time-lapse" in done.stderr) == (1, 1, True)


def test_a_film_with_no_board_is_refused(tmp_path):
    done = referee(
        "watch", write_film(tmp_path / "wall.mp4", [(t, np.full((90, 160, 3), 99, np.uint8)) for t in range(3)])
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "No frame of 7 columns and 6 rows" in done.stderr


def test_a_folder_of_photos_is_a_game(tmp_path):
    for count in range(4):
        write_picture(
            tmp_path / f"{count + 8}.jpg",
            photograph(round_after("453"[:count]).position, PINE_SET, LAWN_VIEW, count),
        )
    assert [(call["t"], call["column"]) for call in calls(referee("watch", tmp_path, "--json"))] == [
        (1, 4),
        (2, 5),
        (3, 3),
    ]


def test_the_demo_makes_every_true_call_from_its_pictures():
    made, true = calls(referee("demo", "--json")), demo_film().script.calls
    assert [call.get("column") for call in made] == [getattr(each.call, "column", None) for each in true]
    assert made[-1]["text"] == "Red wins, on the diagonal from column 4 to 7!"


def test_read_answers_for_every_file_and_fails_if_one_does(tmp_path):
    write_picture(tmp_path / "wall.png", np.full((90, 160, 3), 99, np.uint8))
    files = [tmp_path / "missing.jpg", tmp_path / "wall.png", PINE]
    done = referee("read", *files, "--json")
    answers = lines(done)
    assert [(answer["file"], answer.get("error")) for answer in answers] == list(
        zip(map(str, files), ["unreadable", "no_board", None], strict=True)
    )
    assert same_grid(answers[2]["grid"], LABELS[PINE.name]["grid"])
    assert sorted(answers[2]["colours"].values()) == ["blue", "red"]
    assert done.returncode == 1


def test_read_says_who_has_won_and_traces_the_line(tmp_path):
    picture = photograph(round_after("12234334544").position, PINE_SET, LAWN_VIEW)
    write_picture(photo := tmp_path / "won.png", picture)
    (answer,) = lines(referee("read", photo, "--json", "--overlay", tmp_path / "seen.png"))
    assert (answer["verdict"], answer["colours"][answer["winner"]]) == ("won", "red")
    assert answer["lines"] == [[{"column": n, "row": n} for n in (1, 2, 3, 4)]]
    assert "Red has won, on the diagonal from column 1 to 4." in referee("read", photo).stdout
    overlay, holes_px = read_picture(tmp_path / "seen.png"), read_photo(picture).holes_px
    x, y = ((holes_px[5, 0] + holes_px[4, 1]) / 2 * overlay.shape[1] / picture.shape[1]).round().astype(int)
    assert overlay[y, x].tolist() == [90, 255, 60]


def test_overlays_go_to_a_file_or_a_folder(tmp_path):
    (tmp_path / "other").mkdir()
    twin = shutil.copy(PINE, tmp_path / "other")
    for _ in range(2):
        assert referee("read", PINE, "--overlay", tmp_path / "vu é.png").returncode == 0
    assert referee("read", PINE, twin, "--overlay", tmp_path / "seen").returncode == 0
    assert len(list((tmp_path / "seen").iterdir())) == 2
    overlay = cv2.imdecode(np.fromfile(tmp_path / "vu é.png", np.uint8), cv2.IMREAD_COLOR)
    assert 0.01 < (overlay[:640] != read_picture(PINE)).any(axis=2).mean() < 0.2


def test_an_overlay_never_overwrites_a_photo(tmp_path):
    first, second = (shutil.copy(PINE, tmp_path / name) for name in ("1.jpg", "2.jpg"))
    assert referee("read", first, "--overlay", first).returncode == 2
    assert referee("read", "--overlay", first, second).returncode == 2
    assert first.read_bytes() == PINE.read_bytes()


@pytest.mark.parametrize(
    "args",
    [
        [],
        ["watch"],
        ["watch", "a.mp4", "--first-to", "0"],
        ["watch", "a.mp4", "--variant", "six"],
        ["demo", "--players", "Ann"],
    ],
    ids=str,
)
def test_wrong_usage_is_one_line_and_status_2(args):
    done = referee(*args)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_the_version_is_the_packages():
    assert referee("--version").stdout.splitlines() == [version("giant-four-referee")]


def test_a_file_name_cannot_steer_the_terminal():
    done = referee("read", "a\x1b[2J\nb.jpg")
    assert_refused(done, "a\\x1b[2J\\nb.jpg")
    assert "\x1b" not in done.stderr
