"""A host puts the referee right in real Chromium, and the correction holds. A disc that is never shown is missed."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from referee.rules import Cell
from tests.support.browser import TV, assert_usable, button, chromium, correct, double_tap, headline, tap
from tests.support.garden_party import Hurried, party
from tests.support.served import until
from tests.support.table import rows_of


@contextmanager
def hosted(moves):
    with party("--players", "Ann", "Ben") as game, chromium() as browser:
        page = browser.open(game.served.url)
        game.play(moves)
        yield game, browser, page


def until_the_record_has(game, drawing):
    until(lambda: game.served.state["grid"] == rows_of(drawing)[1:] and not game.served.state["foul"])


def test_the_undo_beside_a_message_takes_back_what_it_names_and_no_real_disc():
    with hosted("445") as (game, _, page):
        game.show("...B... ...AAA.")
        expect(page.get_by_role("alertdialog")).to_contain_text("Out of turn")
        correct(page, "Column 2")
        until_the_record_has(game, "...B... .B.AAA.")
        tap(page, "Undo the drop by Ben in column 2")
        expect(page.get_by_role("alertdialog")).to_contain_text("Out of turn")
        correct(page, "Column 1")
        until_the_record_has(game, "...B... B..AAA.")


def test_a_double_tap_takes_back_one_thing():
    with hosted("445") as (game, _, page):
        game.show("...B... ...AAA.")
        double_tap(page, "That was no foul")
        until_the_record_has(game, "...B... ...AA..")
        game.show("...B... B..AAA.")
        double_tap(page, "Undo the drop by Ben in column 1")
        expect(button(page, "Undo the drop by Ben in column 1")).to_be_hidden()
        game.show("...B... B..AAAB")
        until_the_record_has(game, "...B... ...AA.B")


def test_a_correction_made_on_a_state_that_is_gone_is_refused_and_one_that_names_none_works():
    with party() as game:
        game.play("445")
        api, undo = game.served.api, {"kind": "undo", "revision": game.served.state["revision"]}
        assert [api.post("corrections", json=undo).status_code for _ in range(2)] == [200, 409]
        assert api.post("corrections", json={"kind": "undo"}).json()["grid"] == rows_of("...A...")[1:]


def test_an_overruled_cell_is_ringed_until_a_real_drop_into_it_is_called():
    with hosted("445") as (game, browser, page):
        tv = browser.open(f"{game.served.url}/tv", TV)
        tap(page, "Undo the drop by Ann in column 5")
        for each in (page, tv):
            expect(each.locator(".board .overruled")).to_have_count(1)
            expect(each.get_by_text("the host has overruled the camera")).to_be_visible()
            assert_usable(each)
        game.show("...B... ...A...")
        expect(page.locator(".board .overruled")).to_have_count(0)
        game.show("...B... ...AA..")
        headline(page).to_have_text("Ben to play")


def test_after_let_it_stand_the_offender_may_not_go_again_unless_the_host_says_so():
    with hosted("44") as (game, _, page):
        game.show("...B... ...AB..")
        tap(page, "Let it stand")
        headline(page).to_have_text("Ann to play")
        game.show("...B... ...ABB.")
        expect(page.get_by_role("alertdialog")).to_contain_text("Out of turn")
        correct(page, "Set the turn…", "Ben to play")
        headline(page).to_have_text("Ben to play")
        game.show("...B... ...ABBB")
        headline(page).to_have_text("Ann to play")


def test_a_move_entered_by_hand_is_no_foul_after_a_restart():
    with hosted("44") as (game, browser, page):
        correct(page, "Column 5")
        headline(page).to_have_text("Ben to play")
        browser.close_pages()
        game.served.process.kill()
        with Hurried("watch", game.camera.url) as again:
            until(lambda: again.state["status"] == "watching")
            game.show("...B... B..A...")
            until(lambda: again.state["grid"] == rows_of("...B... B..AA..")[1:])
            assert "foul" not in [line["type"] for _, line in again.printed]


@pytest.mark.parametrize("where", ["Live", "History"])
def test_a_round_that_may_have_been_won_shows_its_hole_and_is_settled_with_one_tap(where):
    with hosted("112233") as (game, _, page):
        game.show_hazy_hole(Cell(4, 1))
        game.empty()
        if where == "History":
            page.get_by_role("link", name="History").click()
            page.get_by_text("A result needs checking").click()
        expect(page.locator(".check")).to_contain_text("The camera could not see column 4 well.")
        expect(page.locator(".ringed circle")).to_have_count(1)
        assert_usable(page)
        tap(page, "Ann won")
        expect(page.locator(".check")).to_have_count(0)
        (match,) = game.served.api.get("matches").json()
        assert (match["score"]["A"], match["unsure"]) == (1, [])


def test_the_host_awards_a_round_that_a_foul_left_unsettled():
    with hosted("11223") as (game, _, page):
        game.show("BB..... AAAA...")
        expect(page.get_by_role("alertdialog")).to_contain_text("no win")
        correct(page, "End the round…")
        assert_usable(page)
        tap(page, "Award the round to Ben")
        headline(page).to_have_text("Ben wins the round!")
        assert game.served.api.get("matches/1").json()["rounds"][0]["irregular"]


def test_a_disc_is_moved_by_tapping_it_and_then_its_column_and_the_last_can_be_undone_there():
    with hosted("4456") as (game, _, page):
        correct(page, "The disc in column 4, row 2")
        expect(page.get_by_text("Move 2 was by Ben.")).to_be_visible()
        expect(button(page, "Undo this move")).to_have_count(0)
        assert_usable(page)
        tap(page, "Column 1")
        until_the_record_has(game, "B..AAB.")
        headline(page).to_have_text("Ann to play")
        tap(page, "Undo the change to move 2")
        until_the_record_has(game, "...B... ...AAB.")
        correct(page)
        button(page, "The disc in column 6, row 1").press("Enter")
        tap(page, "Undo this move")
        until_the_record_has(game, "...B... ...AA..")


def test_in_pop_out_a_tap_finds_the_move_of_a_disc_that_has_fallen_and_a_pop_can_be_entered():
    with party("--players", "Ann", "Ben", "--variant", "pop-out") as game, chromium() as browser:
        page = browser.open(game.served.url)
        game.play("44p4")
        headline(page).to_have_text("Ben to play")
        correct(page, "The disc in column 4, row 1")
        expect(page.get_by_text("Move 2 was by Ben.")).to_be_visible()
        for name in ("Leave it where it is", "A pop", "Column 4"):
            tap(page, name)
        until(lambda: [ply["pop"] for ply in game.served.state["plies"]] == [False, False, True, True])
