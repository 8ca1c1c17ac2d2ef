// Gives all that a page says, and each piece of it that is broken in mid-word, cut off, or spills out of its box.
() => {
  const SPOKEN = ["aria-label", "title", "alt", "placeholder"];
  const BOXES = "button, .button, .card, .pill, .toast, .dialog, .side, th, td, nav a";
  const SLACK_PX = 1.5;
  const [texts, misfits] = [[], []];

  const rectsOf = (node, start, end) => {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()];
  };
  // A line's box is taller than its letters, so a line is cut off only when a good part of it is.
  const isOutside = (line, box) =>
    line.left < box.left - SLACK_PX ||
    line.right > box.right + SLACK_PX ||
    line.top < box.top - line.height / 4 ||
    line.bottom > box.bottom + line.height / 4;
  // Gives the boxes that a text must stay in, up to the first that can be scrolled.
  const boundsOf = (element) => {
    if (element === document.body) {
      const bottom = getComputedStyle(element).overflowY === "hidden" ? innerHeight : Infinity;
      return [{ left: 0, right: innerWidth, top: -Infinity, bottom }];
    }
    const { overflowX } = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    if (element.matches(".meetings")) return [];
    if (overflowX === "auto") return [{ left: box.left, right: box.right, top: -Infinity, bottom: Infinity }];
    return [...(overflowX === "hidden" || element.matches(BOXES) ? [box] : []), ...boundsOf(element.parentElement)];
  };

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { currentNode: node } = walker;
    const { data, parentElement: parent } = node;
    texts.push(data);
    if (!data.trim() || parent.closest(".unseen, option") || !parent.checkVisibility()) continue;
    // A range knows nothing of how a badge's words are squeezed.
    const badge = parent.closest(".badge");
    const lines = badge ? [parent.getBoundingClientRect()] : rectsOf(node, 0, data.trimEnd().length);
    const bounds = badge ? [badge.querySelector("rect").getBoundingClientRect()] : boundsOf(parent);
    if (lines.some((line) => bounds.some((box) => isOutside(line, box)))) misfits.push(`cut off: ${data}`);
    for (const { 0: word, index } of data.includes("://") ? [] : data.matchAll(/\p{L}+/gu)) {
      if (rectsOf(node, index, index + word.length).length > 1) misfits.push(`broken: ${word}`);
    }
  }
  for (const element of document.querySelectorAll("body *")) {
    texts.push(...SPOKEN.map((name) => element.getAttribute(name) ?? ""));
  }
  if (document.documentElement.scrollWidth > innerWidth) misfits.push("the page is wider than the screen");
  return { text: [document.title, ...texts].join("\n"), misfits };
};
