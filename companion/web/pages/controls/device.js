// What belongs to this device alone: its settings, its camera, and a replay.
import { decoded, paint } from "./field.js";
import { button, toggle } from "./kit.js";
import { address } from "./link.js";
import { sheet } from "./sheets.js";
import { hush, isOn } from "./sound.js";

const SLOWER = 4;
const YEAR_S = 365 * 24 * 3600;

const close = () => $("own").replaceChildren();

function show(title, ...parts) {
  $("own").replaceChildren(sheet(title, close, div("column", ...parts)));
  fitWords();
}

export function showSettings() {
  const flip = (name, label) =>
    toggle({ label, lit: isOn(name) }, () => {
      localStorage[name] = isOn(name) ? "off" : "on";
      hush();
      showSettings();
    });
  const languages = Object.entries(LANGUAGES).map(([code, label]) =>
    button({ label, tone: code === document.documentElement.lang ? "main" : "plain" }, "", () => {
      document.cookie = `language=${code}; path=/; max-age=${YEAR_S}; secure; samesite=strict`;
      location.reload();
    })
  );
  const root = document.documentElement;
  const fill = root.requestFullscreen || root.webkitRequestFullscreen; // An iPhone has neither.
  const full = fill && button({ label: say("Full screen"), icon: "screen" }, "", () => close() || fill.call(root));
  show(say("Settings"), div("row", ...languages), flip("sound", say("Sound")), flip("voice", say("Call the game aloud")), full);
}

export async function showReplay({ title, t }) {
  const frames = await Promise.all((await (await fetch(address("clip", { t }))).json()).map(decoded));
  const canvas = make("canvas", "large");
  let [at, timer] = [0, 0];
  const hold = (wanted) => {
    clearTimeout(timer);
    paint(canvas, frames[(at = Math.min(Math.max(wanted, 0), frames.length - 1))]);
  };
  const run = (from) => {
    hold(from);
    if (frames[at + 1] && canvas.isConnected) timer = setTimeout(run, 1000 * SLOWER * (frames[at + 1].t - frames[at].t), at + 1);
  };
  if (!frames.length) return;
  const keys = [
    button({ icon: "back", name: say("Frame before") }, "", () => hold(at - 1)),
    button({ icon: "again", name: say("Again"), tone: "main" }, "", () => run(0)),
    button({ icon: "next", name: say("Frame after") }, "", () => hold(at + 1)),
  ];
  show(title, canvas, div("row repeats", ...keys));
  run(0);
}

// The camera's own page runs in a frame, which all but vanishes once it is in its place.
export function startCamera({ aim = false } = {}) {
  sessionStorage.camera = "on";
  if (aim) sessionStorage.placed = 0;
  const frame = Object.assign(make("iframe", ""), { src: "camera.html", allow: "camera; screen-wake-lock", title: say("Camera") });
  $("camera").className = sessionStorage.placed === "1" ? "placed" : "";
  $("camera").replaceChildren(frame, button({ icon: "close", name: say("Close") }, "", stopCamera));
  $("camera").hidden = false;
}

export function stopCamera() {
  sessionStorage.camera = "";
  $("camera").replaceChildren();
  $("camera").hidden = true;
}

let wakeLock = null;
export async function keepAwake(wanted) {
  if (wanted && navigator.wakeLock && !document.hidden && !(wakeLock && !wakeLock.released)) {
    wakeLock = await navigator.wakeLock.request("screen").catch(() => null);
  } else if (!wanted && wakeLock) wakeLock.release();
}
