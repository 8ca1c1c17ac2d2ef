"""The page is kept like its description: nothing is left over, and nothing that stays is made anew."""

import pytest

from tests.support.browser import chromium
from tests.support.garden_party import Hurried

WITH_VIEWS = """async () => {
  const { draw, h, kept, redraw } = await import("/static/shared/view.js");
  const root = document.body.appendChild(document.createElement("div"));
  const drawn = async () => { redraw(); await null; return root.innerHTML; };
  BODY
}"""


@pytest.fixture
def run():
    with Hurried("dashboard") as served, chromium() as browser:
        page = browser.open(f"{served.url}/tv?overlay")
        yield lambda body: page.evaluate(WITH_VIEWS.replace("BODY", body))
        browser.close_pages()


def test_a_drawing_leaves_nothing_of_the_last_and_keeps_what_was_typed_and_what_is_still_wanted(run):
    assert run("""
        let old = true;
        const attributes = () => (old ? { title: "t", class: "x", style: { color: "red" } } : { style: {} });
        draw(root, () => h("p.a", attributes(), old && h("b", {}, "gone"), old ? 0 : "<i>"));
        const before = await drawn();
        old = false;
        return [before, await drawn()];
    """) == ['<p title="t" class="a x" style="color: red;"><b>gone</b>0</p>', '<p class="a" style="">&lt;i&gt;</p>']
    assert run("""
        let names = ["a", "b", "c"];
        draw(root, () => [names.length < 3 && h("p"), names.map((key) => h("input", { key, name: key }))]);
        const typed = root.children[1];
        typed.value = "typed";
        typed.focus();
        names = ["b", "c"];
        await drawn();
        return [[...root.children].map((each) => each.value ?? "p"), document.activeElement === typed];
    """) == [["p", "typed", ""], True]
    assert run("""
        let [isWanted, made, ended] = [true, 0, 0];
        const make = (signal) => { signal.onabort = () => ended++; return ++made; };
        draw(root, () => isWanted && kept("test", make));
        const seen = [await drawn(), await drawn()];
        isWanted = false;
        seen.push(await drawn());
        isWanted = true;
        return [...seen, await drawn(), ended];
    """) == ["1", "1", "", "2", 1]
