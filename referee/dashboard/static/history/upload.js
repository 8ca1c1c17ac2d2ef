// Sends a film or a photo to be judged, and follows its progress.
import { attempt, request } from "../shared/api.js";
import { createBoard } from "../shared/board.js";
import { button, field, html, pause, put, select, write } from "../shared/dom.js";
import { showRefusal } from "../shared/forms.js";
import { LENGTHS, namesForm, VARIANTS } from "../game/new-match.js";

const MOST_BYTES = 4e9;
const POLL_MS = 300;
const RESEND_MS = 2000;

/** Only XMLHttpRequest tells how far an upload has got. It gives null if the link is lost. */
function send(file, { players, ...rules }, onProgress) {
  return new Promise((resolve, reject) => {
    const post = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    const query = new URLSearchParams({ name: file.name, modified: Math.max(0, file.lastModified / 1000) });
    for (const [name, value] of Object.entries(rules)) if (value) query.append(name, value);
    for (const name of players) query.append("players", name);
    post.open("POST", `/api/uploads?${query}`);
    post.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    post.onloadend = () => {
      if (post.status === 202 || !post.status) resolve(post.response);
      else {
        const { detail = "The file could not be sent. Try again.", field } = post.response ?? {};
        reject(Object.assign(Error(detail), { field }));
      }
    };
    post.send(file);
  });
}

function photoBoard({ grid, colours, rgb, lines }) {
  const board = createBoard();
  const colour = (side) => rgb[side] && { name: colours[side], rgb: rgb[side] };
  const win = lines && { marked: lines.flat(), marking: "win" };
  board.show({ grid, colours: { A: colour("A"), B: colour("B") }, ...win });
  return board.element;
}

function jobCard(name) {
  const [progress, words, result] = [
    html("progress", { "aria-label": "Progress" }),
    html("p", { role: "status" }),
    html("div.stack"),
  ];
  const follow = async (job) => {
    put(
      result,
      button("Stop", () => attempt("DELETE", `uploads/${job.id}`)),
    );
    while (!job.done) {
      progress.value = job.progress;
      write(words, job.text);
      await pause(POLL_MS);
      job = await request("GET", `uploads/${job.id}`).catch((error) =>
        error.status ? { done: true, error: error.message } : job,
      );
    }
    end(job.error ?? job.photo?.text ?? job.text);
    put(
      result,
      job.photo && photoBoard(job.photo),
      job.match_id && html("a.button.primary", { href: `#/match/${job.match_id}` }, "See the replay"),
    );
  };
  const end = (text) => (write(words, text), (progress.hidden = true));
  return {
    element: html("div.stack", {}, html("h3", {}, name), progress, words, result),
    progress,
    words,
    follow,
    end,
  };
}

/** Files are sent one after another, whatever page is being looked at, and wait their turn on the referee's computer. */
function createUploader() {
  let [queue, unsent] = [Promise.resolve(), 0];
  const [variant, length] = [
    select([["", "As before, or Four in a Row"], ...VARIANTS]),
    select([["", "As before, or no limit"], ...LENGTHS.slice(1)]),
  ];
  const [names, jobs] = [namesForm([]), html("div.stack")];
  const judge = async (file, terms, card) => {
    write(card.words, `Sending ${file.name}…`);
    try {
      if (file.size > MOST_BYTES)
        throw Error("That is over the limit of 4 GB. Trim the film, or use: referee watch FILM");
      let job;
      while (!(job = await send(file, terms, (share) => (card.progress.value = share)))) {
        write(card.words, "The link is lost. It will be sent again…");
        await pause(RESEND_MS);
        await file
          .slice(0, 1)
          .arrayBuffer()
          .catch(() => Promise.reject(Error("The file can't be read. Choose it again.")));
      }
      card.follow(job);
    } catch (error) {
      card.end(error.field ? "It was not sent. Put the name right, and choose it again." : error.message);
      if (error.field) names.fill(terms.players);
      if (error.field) ((options.open = true), showRefusal(options, names.controls, error));
    }
    unsent--;
  };
  const add = (files) => {
    for (const file of files) {
      const [card, terms] = [
        jobCard(file.name),
        { variant: variant.value, first_to: length.value, event: shownEvent(), players: names.read() },
      ];
      write(card.words, "Waiting its turn…");
      jobs.prepend(card.element);
      unsent++;
      queue = queue.then(() => judge(file, terms, card));
    }
    chooser.value = "";
    names.fill([]); // they were for these films alone
  };
  const takeUp = (job) => {
    const card = jobCard(job.name);
    jobs.prepend(card.element);
    card.follow(job);
  };
  queue = request("GET", "uploads").then(
    (earlier) => earlier.forEach(takeUp),
    () => {},
  );
  addEventListener("beforeunload", (event) => unsent && event.preventDefault());
  const chooser = html("input", { type: "file", multiple: true, hidden: true, onchange: () => add(chooser.files) });
  const fields = html("div.stack", {}, field("A film's rules", variant), field("Its match", length), names.element);
  const options = html("details", {}, html("summary", {}, "A film's rules and players"), fields);
  const element = html(
    "section.card.stack.drop.host-only",
    {},
    html("h2", {}, "Judge a film or a photo"),
    html("p.quiet", {}, "Drop it on this page. A film goes into the event that is shown. A JSON export is imported."),
    options,
    button("Choose a file", () => chooser.click()),
    [chooser, jobs],
  );
  return { element, add };
}

let uploader, shownEvent;

/** A film goes into the event that the page shows as it is dropped, whose uid `event` gives. */
export function uploadCard(signal, event) {
  shownEvent = event;
  uploader ??= createUploader();
  for (const type of ["dragover", "dragleave", "drop"]) {
    const onDrag = (drag) => {
      drag.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") uploader.add(drag.dataTransfer.files);
    };
    addEventListener(type, onDrag, { signal });
  }
  return uploader.element;
}
