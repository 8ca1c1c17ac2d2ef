// Sends a film or a photo to be judged, and follows its progress.
import { request } from "./api.js";
import { createBoard } from "./board.js";
import { button, field, html, pause, put, select, write } from "./dom.js";
import { VARIANTS } from "./new-match.js";

const MOST_BYTES = 4e9;
const POLL_MS = 300;

/** Only XMLHttpRequest tells how far an upload has got. */
function send(file, variant, onProgress) {
  return new Promise((resolve, reject) => {
    const post = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    post.open("POST", `/api/uploads?${new URLSearchParams({ name: file.name, variant })}`);
    post.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    post.onloadend = () => {
      if (post.status === 202) resolve(post.response);
      else reject(Error(post.response?.detail ?? "The file could not be sent. Try again."));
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

export function uploadCard(signal, onDone) {
  const [progress, words, result] = [
    html("progress", { hidden: true, "aria-label": "Progress" }),
    html("p", { role: "status" }),
    html("div.stack"),
  ];
  const variant = select(VARIANTS);
  const judge = async (file) => {
    if (!file || !progress.hidden) return;
    put(result);
    progress.hidden = false;
    write(words, `Sending ${file.name}…`);
    try {
      if (file.size > MOST_BYTES)
        throw Error("That is over the limit of 4 GB. Trim the film, or use: referee watch FILM");
      let job = await send(file, variant.value, (share) => (progress.value = share));
      while (!job.done && !signal.aborted) {
        progress.value = job.progress;
        write(words, job.text || "Judging…");
        await pause(POLL_MS);
        job = await request("GET", `uploads/${job.id}`);
      }
      write(words, job.error ?? job.photo?.text ?? job.text);
      put(
        result,
        job.photo && photoBoard(job.photo),
        job.match_id && html("a.button.primary", { href: `#/match/${job.match_id}` }, "See the replay"),
      );
      onDone();
    } catch (error) {
      write(words, error.message);
    }
    [progress.hidden, chooser.value] = [true, ""];
  };
  const chooser = html("input", { type: "file", hidden: true, onchange: () => judge(chooser.files[0]) });
  for (const type of ["dragover", "dragleave", "drop"]) {
    const onDrag = (event) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") judge(event.dataTransfer.files[0]);
    };
    addEventListener(type, onDrag, { signal });
  }
  return html(
    "section.card.stack.drop.host-only",
    {},
    html("h2", {}, "Judge a film or a photo"),
    html("p.quiet", {}, "Drop it on this page. A JSON export is imported."),
    field("A film's rules", variant),
    button("Choose a file", () => chooser.click()),
    [chooser, progress, words, result],
  );
}
