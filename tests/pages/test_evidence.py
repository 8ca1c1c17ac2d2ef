"""In real Chromium, a result to check stays with the right picture, and a replay follows a change of result."""

from playwright.sync_api import expect

from referee.records.archive import Archive
from referee.records.evidence import Moment
from referee.rules import Cell, Side
from referee.sheet import Doubt, Move, RoundEnd
from referee.sheet.lines import Line
from tests.support.browser import TV, assert_usable, chromium, headline, tap, timers_held
from tests.support.garden_party import party
from tests.support.matches import enter, recording
from tests.support.media import with_a_hazy_hole
from tests.support.served import until

CHEERING_MS = 6000
HAS_FETCHED_A_CLIP = "performance.getEntries().some(({ name }) => name.includes('reel'))"
FREEZE_THE_REPLAY = """
    const wait = setTimeout;
    window.setTimeout = (act, ms) => wait(act, document.querySelector(".replay img[src]") ? 600000 : ms);
"""


def test_a_check_stays_on_live_through_the_next_match_until_it_is_answered():
    with party("--winner-stays", "Ann", "Ben", "Cat") as game, chromium() as browser:
        page = browser.open(game.served.url)
        game.play("112233")
        game.show_hazy_hole(Cell(4, 1))
        game.empty()
        game.win("Ben")
        game.play("4")
        assert game.served.state["match_id"] == 2
        expect(page.locator(".check")).to_contain_text("Please check round 1 of Ann v Ben")
        assert_usable(page)
        tap(page, "Nobody won")
        expect(page.locator(".check")).to_have_count(0)
        assert game.served.api.get("matches/1").json()["unsure"] == []


def test_a_doubted_win_is_checked_on_the_picture_of_its_end_and_not_of_when_the_doubt_began(home):
    recorder, playing = recording(home)
    enter(playing, "112233")
    recorder.close(finished=True)
    archive = Archive(home)
    match, picture = archive.load(1), with_a_hazy_hole(playing.report.sheet.position, Cell(4, 1))
    win = RoundEnd(match.sheet.after(Move(Side.A, 4)).outcome)
    for entry in (Doubt((Cell(1, 1),)), Move(Side.A, 4), win):
        match = match.after(Line.of(entry, match.sheet.after(entry), 1, match.lines[-1].at))
        archive.evidence.save(match.uid, match.line_count, Moment.AFTER, picture)
    archive.save(match, closed=True)
    with party() as game, chromium() as browser:
        shown = browser.open(game.served.url).locator(".check image")
        expect(shown).to_have_attribute("href", f"/api/matches/1/evidence/{match.line_count}/after")


def test_the_tvs_replay_waits_for_the_cheers_keeps_the_winners_name_up_and_does_not_come_again_at_a_reload():
    with party("--players", "Ann", "Ben", "--clips") as game, chromium() as browser:
        tv, later = (browser.open(f"{game.served.url}/tv", TV, script=FREEZE_THE_REPLAY) for _ in range(2))
        headline(tv).to_have_text("Ann to start")
        with timers_held(tv, CHEERING_MS):
            game.play("1212121")
            until(lambda: tv.evaluate(HAS_FETCHED_A_CLIP))
            game.served.api.post("matches/1/corrections", json={"kind": "result", "number": 1, "result": "B"})
            headline(tv).to_have_text("Ben wins the round!")
            expect(tv.locator(".replay")).to_have_count(0)
        expect(tv.locator(".replay img")).to_have_js_property("naturalWidth", 640)
        later.reload()
        headline(later).to_have_text("Ben wins the round!")
        game.empty()
        headline(later).to_contain_text("to start")
        assert not later.evaluate(HAS_FETCHED_A_CLIP)
        headline(tv).to_have_text("Ben wins the round!")
        assert tv.get_by_role("heading", level=1).bounding_box()["height"] > TV["height"] / 10
        game.play("4")
        expect(tv.locator(".replay")).to_have_count(0)
