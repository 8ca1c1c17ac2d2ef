// @ts-check
// What is said of a report wherever it can be downloaded.
import { t } from "../shared/words.js";

export const WHERE_TO_SEND = t(
  "Nothing is sent by itself. Download the file, and attach it to a new issue on the project's issue tracker, where anyone may be able to see it.",
);

/** @param {number} bytes */
export const sizeOf = (bytes) =>
  bytes < 1e6 ? t("{size} kB", { size: Math.ceil(bytes / 1e3) }) : t("{size} MB", { size: bytes / 1e6 });
