"""The coach and a player's page, on a guest's phone in real Chromium. They hold with or without the solver."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_in_view, assert_usable, button, chromium, headline, tap
from tests.support.garden_party import party


@pytest.fixture
def coached():
    """Ben has let Ann make two threats at once, and she has taken her time about it."""
    with party("--lan", "--players", "Ann", "Ben") as game, chromium() as browser:
        game.play("445517663")
        page = browser.open(game.served.url)
        page.get_by_role("link", name="Go through it with the coach").click()
        expect(page.locator(".caption")).to_contain_text("Ann wins")
        yield game, page


def column(page, number):
    return page.get_by_role("button", name=f"Try column {number}")


def test_a_mistake_is_shown_with_its_reason_and_try_again_plays_the_win_out(coached):
    _, page = coached
    tap(page, "Move 5: Ann missed a win in 2 moves.")
    expect(page.locator(".caption")).to_contain_text("two threats at once")
    expect(page.get_by_role("img", name="Column 1: empty.")).to_be_visible()
    expect(page.locator(".sign.wrong")).to_have_count(1)
    expect(column(page, 3)).to_have_accessible_name("Try column 3. It wins in 2 moves.")
    expect(page.locator(".sign.right").nth(1)).to_be_in_viewport()
    assert_in_view(page, page.locator("main .board"), page.locator(".caption"), button(page, "Try again"))
    assert_usable(page)

    tap(page, "Try again")
    expect(page.locator(".caption")).to_contain_text("Find a better move for Ann")
    expect(page.locator(".badge, .sign")).to_have_count(0)
    column(page, 1).click()
    expect(page.locator(".caption")).to_contain_text("Not that one.")
    column(page, 3).click()
    expect(page.locator(".caption")).to_have_text("That's it! Ann wins.")
    expect(page.locator(".board .traced")).to_have_count(4)
    tap(page, "Back to the replay")
    expect(page.locator(".caption")).to_contain_text("Ann wins, along row 1")


def test_any_position_can_be_explored_but_none_of_the_round_being_played(coached):
    game, page = coached
    tap(page, "Explore")
    expect(page.locator(".badge").nth(2)).to_have_text("Winsnow")
    tap(page, "Back to the replay")
    page.get_by_label("Step").fill("4")
    expect(page.locator(".caption")).to_have_text("Ben drops in column 5.")
    column(page, 6).click()
    expect(page.locator(".badge")).to_have_text(["Losesin 1"] * 7)
    tap(page, "Take it back")
    expect(page.locator(".caption")).to_have_text("Ann to play. Tap a column to try it.")
    expect(page.locator(".badge").nth(5)).to_have_text("Winsin 2")

    game.empty()
    game.play("12")
    tap(page, "Round 2")
    expect(page.get_by_text("The coach comes when the round is over.")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("Explore|Try column"))).to_have_count(0)


def test_a_name_opens_the_players_games_head_to_heads_and_share_of_best_moves(coached):
    game, page = coached
    game.empty()
    game.win("Ben")
    page.get_by_role("link", name="Ann", exact=True).click()
    headline(page).to_have_text("Ann")
    expect(page.locator(".games strong")).to_have_text(["Lost to Ben", "Beat Ben"])
    expect(page.locator(".results tbody tr")).to_have_text(["Ben101"])
    expect(page.locator(".chart a")).to_have_text([re.compile(r"\d+%")] * 2)
    assert_usable(page)
    page.get_by_role("link", name="Ben", exact=True).click()
    page.locator(".games a").first.click()
    expect(page.locator(".caption")).to_have_text("Ben wins, up column 1!")
