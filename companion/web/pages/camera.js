// Sends the camera's frames to Bakuref. phone.py is the other half.
"use strict";

document.title = say("Bakuref camera");

const LONGEST_SIDE = 1280; // Of a frame. A still, which a card is read from, is larger.
const STILL = { side: 1920, qualities: [0.9, 0.75, 0.5], mostBytes: 950000, gapMs: 1000 };
const LEAST_GAP_MS = 22; // A faster camera's frames are thinned out.
const MOST_IN_FLIGHT = 3; // Past that a frame is skipped, and never queued.
const QUALITY = { best: 0.8, worst: 0.5, down: 0.01, up: 0.002 };
const PULSE_MS = 300;
const PATIENCE_MS = 3000;
const BOUNCE_MS = 700; // A second tap so soon is the same tap.
const SETTLE_MS = 1500; // For focus and exposure, before they are locked.
const LOCKS = [
  [say("focus"), "focusMode", "focusDistance"],
  [say("exposure"), "exposureMode", "exposureTime"],
  [say("colour"), "whiteBalanceMode", "colorTemperature"],
];
const WORSE = { afterMs: 1000, brightness: 0.25, sharpness: 0.7 }; // Some phones lock to the wrong values.
const CAUSES = {
  NotAllowedError: say("Allow this page the camera, in the browser's settings for it."),
  NotFoundError: say("This device has no camera."),
  NotReadableError: say("Close any other app that is using the camera."),
};

const $ = (id) => document.getElementById(id);
const video = $("video");
const canvas = document.createElement("canvas");
const page = (sessionStorage.page = sessionStorage.page || Math.random().toString(36).slice(2));

let placed = sessionStorage.placed === "1";
let track = null;
let opening = false;
let halted = null; // Why nothing is tried until the button is pressed.
let answer = null; // Bakuref's latest, or null while it cannot be reached.
let offset = -Infinity; // From our clock to Bakuref's, in seconds.
let quality = QUALITY.best;
let inFlight = 0;
let lastPost = -Infinity;
let lastSent = -Infinity;
let lastFrame = 0;
let awaitedFrame = 0;
let wakeLock = null;
let locked = [];
let lockSpoils = false;
let lastStill = -Infinity;
let lastTap = -Infinity;
let dismissed = false; // Bakuref has closed the page's server on purpose.

const filming = () => Boolean(track) && !track.muted && !document.hidden && !halted;

async function openCamera() {
  opening = true;
  closeCamera();
  try {
    const wanted = { facingMode: sessionStorage.facing || "environment", width: 1920, height: 1080, frameRate: 30 };
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
    [track] = video.srcObject.getVideoTracks();
    video.play().catch(() => {}); // It is tried again at each pulse.
    awaitFrame();
    if (placed) setTimeout(lock, SETTLE_MS);
  } catch (error) {
    // After a lock screen the camera may be busy for a moment, so only a refusal ends the trying.
    if (error.name === "NotReadableError" && lastFrame) await new Promise((go) => setTimeout(go, 1000));
    else halted = [say("No camera"), CAUSES[error.name] || say("Open this page in Safari or Chrome.")];
  }
  if (track) lastFrame = performance.now();
  opening = false;
}

function closeCamera() {
  if (track) track.stop();
  track = null;
  locked = [];
}

async function lock() {
  if (!placed || !track || !track.getCapabilities || lockSpoils) return;
  const camera = track;
  const [can, now] = [camera.getCapabilities(), camera.getSettings()];
  const advanced = [];
  for (const [, mode, value] of LOCKS) {
    if (!(can[mode] || []).includes("manual")) continue;
    // Some phones give no present value. "Manual" alone then holds what they have.
    advanced.push(now[value] ? { [mode]: "manual", [value]: now[value] } : { [mode]: "manual" });
  }
  if (!advanced.length) return;
  const before = measure();
  await camera.applyConstraints({ advanced }).catch(() => {});
  const held = LOCKS.filter(([, mode]) => camera.getSettings()[mode] === "manual");
  locked = held.map(([name]) => name);
  await new Promise((go) => setTimeout(go, WORSE.afterMs));
  const after = measure();
  const relit = Math.abs(after.brightness - before.brightness) > WORSE.brightness * before.brightness;
  if (track !== camera || !(relit || after.sharpness < WORSE.sharpness * before.sharpness)) return;
  [lockSpoils, locked] = [true, []];
  await camera.applyConstraints({ advanced: held.map(([, mode]) => ({ [mode]: "continuous" })) }).catch(() => {});
}

function measure() {
  const { data, width } = paint(320).getImageData(0, 0, canvas.width, canvas.height);
  let [sum, steps] = [1, 0];
  for (let at = 4 * width + 5; at < data.length; at += 4) {
    sum += data[at];
    steps += Math.abs(data[at] - data[at - 4]) + Math.abs(data[at] - data[at - 4 * width]);
  }
  return { brightness: (4 * sum) / data.length, sharpness: steps / sum };
}

async function keepAwake() {
  if (!navigator.wakeLock || (wakeLock && !wakeLock.released)) return;
  wakeLock = await navigator.wakeLock.request("screen").catch(() => null);
}

function awaitFrame() {
  if (video.requestVideoFrameCallback) {
    video.cancelVideoFrameCallback(awaitedFrame);
    awaitedFrame = video.requestVideoFrameCallback(takeFrame);
  } else {
    clearTimeout(awaitedFrame);
    awaitedFrame = setTimeout(() => takeFrame(performance.now(), {}), 33);
  }
}

function takeFrame(now, about) {
  awaitFrame();
  lastFrame = performance.now();
  // Not every browser gives the time of capture, or gives it on this clock.
  const taken = Math.abs(now - about.captureTime) < PATIENCE_MS ? about.captureTime : now;
  if (!filming() || !answer || !answer.wanted || !video.videoWidth || taken - lastSent < LEAST_GAP_MS) return;
  if (inFlight >= MOST_IN_FLIGHT) {
    quality = Math.max(quality - QUALITY.down, QUALITY.worst);
    return;
  }
  if (answer.still && now - lastStill > STILL.gapMs) {
    lastStill = now;
    post(still(), 0, true);
  }
  quality = Math.min(quality + QUALITY.up, QUALITY.best);
  lastSent = taken;
  post(jpeg(LONGEST_SIDE, quality), taken / 1000 + offset);
}

function still() {
  let bytes = null;
  for (const each of STILL.qualities) if (!bytes || bytes.length > STILL.mostBytes) bytes = jpeg(STILL.side, each);
  return bytes;
}

function paint(longest) {
  const zoom = Math.min(longest / Math.max(video.videoWidth, video.videoHeight), 1);
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(zoom * side) || 1);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d", { alpha: false });
  pen.drawImage(video, 0, 0, width, height);
  return pen;
}

function jpeg(longest, quality) {
  paint(longest);
  // Chrome runs toBlob only when the page is idle, which can be seconds later.
  const text = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

async function post(body, taken, isStill = false) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const sent = (lastPost = performance.now());
  inFlight++;
  try {
    const state = `placed=${Number(placed)}&aim=${sessionStorage.aim}&still=${Number(isStill)}`;
    const address = `frame?page=${page}&taken=${taken}&${state}`;
    const response = await fetch(address, { method: "POST", body, signal: giveUp.signal });
    if (response.status === 409) halted = [say("Not in use"), say("Another phone is the camera. Close its page first.")];
    if (response.status === 404) halted = [say("An old code"), say("Scan the code that Bakuref shows now.")];
    answer = await response.json();
    dismissed = answer.closing;
    if (answer.aim && answer.aim !== sessionStorage.aim) {
      sessionStorage.aim = answer.aim;
      place(false);
    }
    // Bakuref read its clock between our sending and now. Keeping to that also mends drift and sleep.
    offset = Math.min(Math.max(offset, answer.now - performance.now() / 1000), answer.now - sent / 1000);
  } catch (error) {
    answer = null;
  }
  clearTimeout(timer);
  inFlight--;
}

function pulse() {
  const now = performance.now();
  if (halted) closeCamera();
  else if (document.hidden) lastFrame = lastFrame && now;
  else if (!opening) {
    if (!track || track.readyState === "ended" || now - lastFrame > 2 * PATIENCE_MS) openCamera();
    else if (video.paused) video.play().catch(() => {});
    if (filming()) keepAwake();
    if (filming() && !inFlight && now - lastPost >= PULSE_MS / 2) post(null, 0);
  }
  draw();
}

function words() {
  if (halted) return ["bad", ...halted];
  if (!track) return ["", say("Allow the camera"), say("Its picture goes only to the computer that showed the code.")];
  if (dismissed && placed) return ["good", say("Ready"), say("Start a game. No picture is sent until then.")];
  if (!answer) return ["bad", say("Looking for Bakuref"), say("Keep Bakuref open, and stay on the same Wi-Fi.")];
  if (!placed) return ["", say("Aim it"), answer.advice || say("Lean it on something steady, with the whole field in view.")];
  if (!answer.wanted) return ["good", say("Ready"), say("Start a game. No picture is sent until then.")];
  return ["good", say("Watching"), answer.advice || say("All is well. Leave this page open.")];
}

function write(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

function draw() {
  const [tone, status, advice] = words();
  const awake = wakeLock && !wakeLock.released ? say("The screen stays on.") : say("Turn auto-lock off.");
  const [width, height] = [video.videoWidth, video.videoHeight];
  const field = track && answer ? answer.field : [];
  write("status", status);
  write("advice", advice);
  write("small", track ? awake + (locked.length ? ` ${say("Locked: {parts}.", { parts: locked.join(", ") })}` : "") : "");
  write("button", halted ? say("Try again") : placed ? say("Aim it again") : say("It's in place!"));
  $("status").className = tone;
  $("button").className = placed && !halted ? "quiet" : "";
  $("button").hidden = !(track || halted);
  $("turn").hidden = !track || placed;
  if (window.frameElement) frameElement.parentNode.className = placed && !halted ? "placed" : "";
  $("picture").setAttribute("viewBox", `0 0 ${width} ${height}`);
  $("field").setAttribute("points", field.map(([x, y]) => [x * width, y * height]).join(" "));
}

function place(wanted) {
  placed = wanted;
  sessionStorage.placed = Number(placed);
  if (placed) setTimeout(lock, SETTLE_MS);
  else if (locked.length) closeCamera(); // It opens again with its focus and exposure free.
}

$("button").onclick = () => {
  if (performance.now() - lastTap < BOUNCE_MS) return;
  if (halted) halted = null;
  else {
    lastTap = performance.now();
    place(!placed);
  }
  pulse();
};

$("turn").textContent = say("Other camera");
$("turn").onclick = () => {
  sessionStorage.facing = sessionStorage.facing === "user" ? "environment" : "user";
  closeCamera();
};

setInterval(pulse, PULSE_MS);
pulse();
