// @ts-check
// What is said of a report wherever it can be downloaded.

export const WHERE_TO_SEND =
  "Nothing is sent by itself. Download the file, and attach it to a new issue on the project's issue tracker, where anyone may be able to see it.";

/** @param {number} bytes */
export const sizeOf = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);
