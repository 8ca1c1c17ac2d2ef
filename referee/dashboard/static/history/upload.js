// @ts-check
// Sends a film or a photo to be judged, and follows its progress.
// Files are sent one after another, whatever page is being looked at, and wait their turn on the referee's computer.
import { namesForm } from "../game/new-match.js";
import { LENGTHS, VARIANTS } from "../game/terms.js";
import { attempt, request } from "../shared/api.js";
import { boardView } from "../shared/board.js";
import { button, card } from "../shared/controls.js";
import { field, html, pause, select } from "../shared/dom.js";
import { showRefusal } from "../shared/forms.js";
import { whileSending } from "../shared/unsent.js";
import { h, kept, redraw } from "../shared/view.js";
import { inLanguage, t } from "../shared/words.js";

/** @typedef {Partial<Schemas["Job"]> & { name: string, isFresh?: boolean }} Upload */
/** @typedef {{ variant: string, first_to: string, event: string, players: string[] }} Terms */

const MOST_BYTES = 4e9;
const POLL_MS = 300;
const RESEND_MS = 2000;

/** @type {Upload[]} The latest first. */
const uploads = [];
/** The event that History shows, into which a film goes. Elsewhere it is empty, for the event that is open. */
let shownEvent = "";
/** @type {Promise<unknown> | undefined} */
let queue;
/** @type {ReturnType<typeof termsForm> | undefined} */
let form;
let isDragging = false;

function termsForm() {
  // Translators: A choice of rules for a film: those it was last judged by, if any.
  const variant = select([["", t("As before, or Four in a Row")], ...VARIANTS]);
  const length = select([["", t("As before, or no limit")], ...LENGTHS.slice(1)]);
  const names = namesForm([]);
  const fields = html(
    "div.stack",
    {},
    field(t("A film's rules"), variant),
    field(t("Its match"), length),
    names.element,
  );
  const element = html("details", {}, html("summary", {}, t("A film's rules and players")), fields);
  return { element, variant, length, names };
}

/**
 * @param {Upload} upload
 * @param {Partial<Upload>} news
 */
function update(upload, news) {
  Object.assign(upload, news);
  redraw();
}

/**
 * Sends a file, and gives its job, or null if the link is lost. Only XMLHttpRequest tells how far it has got.
 * @param {File} file
 * @param {Terms} terms
 * @param {(progress: number) => void} onProgress
 * @returns {Promise<Schemas["Job"] | null>}
 */
function send(file, { players, ...rules }, onProgress) {
  return new Promise((resolve, reject) => {
    const post = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    const query = new URLSearchParams({ name: file.name, modified: String(Math.max(0, file.lastModified / 1000)) });
    for (const [name, value] of Object.entries(rules)) if (value) query.append(name, value);
    for (const name of players) query.append("players", name);
    post.open("POST", inLanguage(`/api/uploads?${query}`));
    post.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    post.onloadend = () => {
      if (post.status === 202 || !post.status) return resolve(post.response);
      const { detail = t("The file could not be sent. Try again."), field } = post.response ?? {};
      return reject(Object.assign(Error(detail), { field }));
    };
    post.send(file);
  });
}

/**
 * @param {File} file
 * @param {Terms} terms
 * @param {Upload} upload
 */
async function sendUntilTaken(file, terms, upload) {
  if (file.size > MOST_BYTES)
    // Translators: "referee watch FILM" is a command, and stays as it is.
    throw Error(t("That is over the limit of 4 GB. Trim the film, or use: referee watch FILM"));
  update(upload, { text: t("Sending it…") });
  for (;;) {
    const job = await send(file, terms, (progress) => update(upload, { progress }));
    if (job) return job;
    update(upload, { text: t("The link is lost. It will be sent again…") });
    await pause(RESEND_MS);
    const firstByte = file.slice(0, 1).arrayBuffer();
    await firstByte.catch(() => Promise.reject(Error(t("The file can't be read. Choose it again."))));
  }
}

/** @param {Upload} upload */
async function follow(upload) {
  while (!upload.done) {
    await pause(POLL_MS);
    const giveUp = (/** @type {Refusal} */ error) => (error.status ? { done: true, error: error.message } : {});
    update(upload, await request("GET", `uploads/${upload.id}`).catch(giveUp));
  }
}

/** Takes up, once, the jobs that were begun before this page was opened. */
function takeUpEarlier() {
  /** @param {Schemas["Job"][]} jobs */
  const takeUp = (jobs) => {
    const earlier = jobs.reverse().map((job) => ({ ...job, isFresh: !job.done }));
    uploads.push(...earlier);
    earlier.forEach(follow);
    redraw();
  };
  queue ??= request("GET", "uploads").then(takeUp, () => {});
  return queue;
}

/**
 * @param {File} file
 * @param {Terms} terms
 * @param {Upload} upload
 */
async function judge(file, terms, upload) {
  try {
    update(upload, await sendUntilTaken(file, terms, upload));
    follow(upload);
  } catch (error) {
    const refusal = /** @type {Refusal} */ (error);
    const words = refusal.field ? t("It was not sent. Put the name right, and choose it again.") : refusal.message;
    update(upload, { done: true, error: words });
    if (refusal.field && form) {
      form.names.fill(terms.players);
      form.element.open = true;
      showRefusal(form.element, form.names.controls, refusal);
    }
  }
}

/**
 * Queues some files, and brings their progress into view.
 * @param {File[]} files
 */
function add(files) {
  form ??= termsForm();
  const terms = {
    variant: form.variant.value,
    first_to: form.length.value,
    event: shownEvent,
    players: form.names.read(),
  };
  for (const file of files) {
    const upload = { name: file.name, text: t("Waiting its turn…"), isFresh: true };
    uploads.unshift(upload);
    queue = whileSending(takeUpEarlier().then(() => judge(file, terms, upload)));
  }
  form.names.fill([]); // they were for these films alone
  location.hash = "#/history";
  scrollTo(0, 0);
}

/** @param {Record<string, any>} photo as `referee read` gives it */
function photoBoard({ grid, colour_texts, rgb, lines }) {
  const colour = (/** @type {Side} */ side) => rgb[side] && { text: colour_texts[side], rgb: rgb[side] };
  const win = lines && { marked: lines.flat(), marking: "win" };
  return boardView({ grid, colours: { A: colour("A"), B: colour("B") }, ...win });
}

/** @param {Upload} upload */
function progressOf({ id, name, progress, done, text, error, photo, match_id }) {
  return h(
    "div.stack.upload",
    {},
    h("h3", {}, name),
    !done && h("progress", { "aria-label": t("Progress"), value: progress ?? 0 }),
    h("p", { role: "status" }, error ?? photo?.text ?? text),
    !done && id && button(t("Stop"), () => attempt("DELETE", `uploads/${id}`)),
    done && photo && photoBoard(photo),
    done && match_id && h("a.button.primary", { href: `#/match/${match_id}` }, t("See the replay")),
  );
}

/** Describes the files of this visit, for the top of the page. */
export function freshUploads() {
  const fresh = uploads.filter((upload) => upload.isFresh);
  return fresh.length > 0 && card(t("Your files"), fresh.map(progressOf));
}

/**
 * Describes the place to choose a file.
 * @param {string | undefined} event the uid of the one that the page shows, or "none"
 */
export function uploadCard(event) {
  takeUpEarlier();
  form ??= termsForm();
  shownEvent = event ?? "";
  kept("event for uploads", (signal) =>
    signal.addEventListener("abort", () => {
      shownEvent = "";
    }),
  );
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    add([...(target.files ?? [])]);
    target.value = "";
  };
  return card(
    t("Judge a film or a photo"),
    h("p.quiet", {}, t("Drop it on this page. A film goes into the event that is shown. A JSON export is imported.")),
    form.element,
    event &&
      h("label.button.chooser", {}, t("Choose a file"), h("input.unseen", { type: "file", multiple: true, onchange })),
    uploads.filter((upload) => !upload.isFresh).map(progressOf),
  );
}

/** Describes the sign that covers the page while a file is held over it. */
export const dropCurtain = () =>
  isDragging && h("div.drop-curtain", {}, h("p", {}, t("Drop it here to have it judged.")));

/** Lets a file be dropped on any of the host's pages. */
export function acceptDrops() {
  /** @param {DragEvent} event */
  const onDrag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    isDragging = event.type === "dragover";
    if (event.type === "drop") add([...event.dataTransfer.files]);
    redraw();
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, onDrag);
}
