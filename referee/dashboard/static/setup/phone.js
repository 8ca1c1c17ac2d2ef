// Sends the phone's pictures to the referee, one request at a time: an iPhone may refuse a WebSocket here.
import { pause, write } from "../shared/dom.js";
import { languageChoice, tidyAddress } from "../shared/language-choice.js";
import { draw } from "../shared/view.js";
import { stayAwake } from "../shared/wake.js";
import { inLanguage, t } from "../shared/words.js";

const LONGEST_SIDE_PX = 1280;
const QUALITY = 0.7;
const INTERVAL_MS = 66;
const RETRY_MS = 1000;
const TIMEOUT_MS = 4000;
// A camera can freeze without ending when the phone has been locked.
const FROZEN_MS = 2500;
const CAMERA_TROUBLES = {
  NotAllowedError: t("The camera is not allowed. Allow it in the browser's settings for this page, and reload."),
  NotFoundError: t("This device has no camera. Open the link on a phone."),
};
const OFFLINE = t("This phone is on no network, so the referee can't be reached. Join the Wi-Fi again.");
const NO_ANSWER = t(
  "The referee does not answer: it may be off, or starting again. This page carries on when it is back. If it is running, scan its code again.",
);

tidyAddress();
draw(document.querySelector(".titled > div"), languageChoice);
const [video, status, canvas] = [
  document.querySelector("video"),
  document.querySelector(".pill"),
  document.createElement("canvas"),
];
const sender = crypto.getRandomValues(new Uint32Array(1))[0];
let [lastTime, advancedAt] = [-1, 0];

function tell(words, well = false) {
  write(status, words);
  status.classList.toggle("well", well);
}

async function openCamera() {
  video.srcObject?.getTracks().forEach((track) => track.stop());
  video.srcObject = await navigator.mediaDevices.getUserMedia({
    video: { facingMode: "environment", width: 1280, height: 720 },
  });
  await video.play();
  advancedAt = Date.now();
}

/** Null while the picture has not moved on: sending an old one would hide that the camera has stopped. */
async function takePicture() {
  if (!video.srcObject?.active || Date.now() - advancedAt > FROZEN_MS) await openCamera();
  if (video.currentTime === lastTime || !video.videoWidth) return null;
  [lastTime, advancedAt] = [video.currentTime, Date.now()];
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(video.videoWidth, video.videoHeight));
  [canvas.width, canvas.height] = [scale * video.videoWidth, scale * video.videoHeight];
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}

async function send(body) {
  const late = new AbortController(); // AbortSignal.timeout came only with iOS 16
  setTimeout(() => late.abort(), TIMEOUT_MS);
  const response = await fetch(inLanguage(`/api/phone/frames?sender=${sender}`), {
    method: "POST",
    body,
    signal: late.signal,
  });
  const answer = await response.json();
  tell(answer.text ?? answer.detail, ["watching", "round_over"].includes(answer.status));
  return response.ok;
}

async function sendOne() {
  const onCameraTrouble = (error) =>
    tell(CAMERA_TROUBLES[error.name] ?? t("The camera is busy. Close other apps that use it."));
  const jpeg = await takePicture().catch(onCameraTrouble);
  return jpeg ? send(jpeg).catch(() => tell(navigator.onLine ? NO_ANSWER : OFFLINE)) : jpeg === null;
}

async function keepSending() {
  for (;;) {
    const [sent] = await Promise.all([!document.hidden && sendOne(), pause(INTERVAL_MS)]);
    if (!sent) await pause(RETRY_MS);
  }
}

stayAwake();
keepSending(); // an await at the top of a module came only with iOS 15
