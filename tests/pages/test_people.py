"""A host keeps track of who is who, in real Chromium."""

from playwright.sync_api import expect

from tests.support.browser import TV, assert_usable, chromium, correct, double_tap, from_more, headline, tap
from tests.support.garden_party import Hurried, party
from tests.support.served import until


def test_a_list_is_shown_as_it_was_read_and_over_discs_asks_for_an_emptying():
    with party() as game, chromium() as browser:
        game.play("45")
        page, tv = browser.open(game.served.url), browser.open(f"{game.served.url}/tv", TV)
        from_more(page, "List of players")
        page.get_by_label("Names").fill("1.Ann, Ben, Cat,\nDan, \u200b, Eve")
        expect(page.locator(".as-read li")).to_have_text(["Ann", "Ben", "Cat", "Dan", "Eve"])
        assert_usable(page)
        tap(page, "Start the list")
        for each in (page, tv):
            expect(each.get_by_role("img", name="Column 4: red. Column 5: blue.")).to_be_visible()
            expect(each.get_by_text("Empty the frame to start").first).to_be_visible()
            expect(each.locator(".side").first).to_contain_text("Annred")


def test_a_double_tap_swaps_once_and_drops_one_and_another_page_can_undo_the_drop():
    with party("--winner-stays", "Ann", "Ben", "Cat", "Dan", "Eve") as game, chromium() as browser:
        game.play("45")
        page, other = browser.open(game.served.url), browser.open(game.served.url)
        correct(page)
        double_tap(page, "Swap colours")
        double_tap(page, "Drop Cat")
        expect(other.locator(".players span")).to_have_text(["Annplaying", "Benplaying", "Dan", "Eve"])
        expect(other.locator(".side strong")).to_have_text(["Ben", "Ann"])
        tap(other, "Undo dropping Cat")
        expect(page.locator(".players li")).to_have_count(5)


def test_the_renaming_form_shows_that_whoever_stays_keeps_their_colour():
    with party("--players", "Ann", "Ben", "--first-to", "1") as game, chromium() as browser:
        game.play("1212121")
        game.empty()
        page = browser.open(game.served.url)
        correct(page, "Rename players…")
        page.get_by_label("First player").fill("Ben")
        page.get_by_label("Second player").fill("Cy")
        expect(page.locator(".seat:visible")).to_have_text(["blue", "red"])
        assert_usable(page)
        tap(page, "Save")
        expect(page.locator(".side strong")).to_have_text(["Cy", "Ben"])
        game.play("1212121", game.side_of("Ben"))
        headline(page).to_have_text("Ben wins the match!")


def test_a_name_is_respelt_everywhere_and_a_voided_result_is_brought_back():
    with party("--knockout", "Quin", "Ben", "Cat", "Dan") as game, chromium() as browser:
        game.play("1212121")
        game.empty()
        page, tv = browser.open(game.served.url), browser.open(f"{game.served.url}/tv", TV)
        tap(page, "Respell a name…")
        page.get_by_label("The right spelling").fill("Quinn")
        assert_usable(page)
        tap(page, "Respell")
        expect(tv.locator(".today li").first).to_contain_text("Quinn")
        page.goto(f"{game.served.url}/#/match/1")
        double_tap(page, "Void")
        expect(tv.get_by_text("Next: Quinn against Ben")).to_be_visible()
        tap(page, "Undo the change of result")
        expect(tv.get_by_text("Next: Quinn plays the winner")).to_be_visible()


def test_the_names_that_were_typed_for_a_film_go_onto_no_later_upload(film):
    with Hurried("dashboard") as served, chromium() as browser:
        page = browser.open(f"{served.url}/#/history")
        page.get_by_text("rules and players").click()
        page.get_by_label("First player").fill("Ann")
        page.get_by_label("Second player").fill("Bne")
        page.locator("input[type=file]").set_input_files(film)
        expect(page.get_by_role("link", name="See the replay")).to_have_count(1)
        served.api.post("matches/1/corrections", json={"kind": "rename", "players": ["Ann", "Ben"]})
        page.locator("input[type=file]").set_input_files(film)
        until(lambda: served.api.get("uploads/2").json().get("done"))
        assert served.api.get("matches/1").json()["names"] == {"A": ["Ann"], "B": ["Ben"]}
