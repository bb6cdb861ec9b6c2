// Draws the presenter's view, and sends its commands. It knows no rule. It keeps to what Safari 15 has.
import { keepAwake, showReplay, showSettings, startCamera, stopCamera } from "./device.js";
import { keepingScroll, toned } from "./kit.js";
import { address, link, post, viewArrived } from "./link.js";
import { MatchView } from "./match.js";
import * as pages from "./pages.js";
import { drawSheets } from "./sheets.js";
import { hush, play, speak } from "./sound.js";

const PAGES = { ...pages, MatchView };
const TOAST_MS = 3500;
const SPLASH_MS = 1400;

let drawn = "";
let toastTimer = 0;

function toast(words) {
  Object.assign($("toast"), { textContent: words, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), TOAST_MS);
}

function splash({ word, below, tone }) {
  const [node, line] = [toned(tone, div("splash", div("display", word), below)), document.querySelector(".news")];
  if (word && line) line.append(node);
  setTimeout(() => node.remove(), SPLASH_MS);
}

const PLACES = { settings: showSettings, replay: showReplay, "own-camera": () => startCamera({ aim: true }), "no-camera": stopCamera };
const CUES = {
  Toast: ({ words }) => toast(words),
  Cheer: (cue) => [play(cue.sound), splash(cue)],
  Hush: hush,
  Speech: speak,
  Go: (cue) => PLACES[cue.place](cue),
};

// A page that has not changed is left alone, so that a finger on it does not lose its button.
function draw({ page, sheets }) {
  if (drawn !== (drawn = JSON.stringify(page))) {
    beginDrawing();
    keepingScroll($("page"), () => $("page").replaceChildren(PAGES[page.type](page)));
    throwConfetti(page.final || (page.night && page.night.over));
    keepAwake(page.type === "MatchView");
  }
  drawSheets(sheets);
}

function light({ statuses, warning, clock, running }) {
  for (const [id, { icon: name, word, well }] of Object.entries(statuses)) {
    const lamp = $(`lamp-${id}`);
    if (lamp) lamp.replaceChildren(icon(name), make("span", "", word));
    if (lamp) lamp.classList.toggle("unwell", !well);
  }
  for (const each of document.querySelectorAll(".warning")) each.textContent = warning;
  for (const each of document.querySelectorAll(".clock")) each.classList.toggle("stopped", !running);
  for (const each of document.querySelectorAll(".clock")) each.textContent = clock;
}

function receive({ view, lights, cues = [] }) {
  if (lights && lights.clock === say("Time!") && link.lights.clock && link.lights.clock !== lights.clock) {
    toast(say("Time is up!"));
    play("battle");
  }
  link.lights = lights || link.lights;
  if (view) {
    viewArrived(view);
    draw(view);
  }
  if (view || lights) light(link.lights);
  if (view) fitWords();
  for (const cue of cues) CUES[cue.type](cue);
}

function report(line) {
  const words = { old: say("This code has been replaced. Scan the new one."), lost: say("Not live: looking for Bakuref") };
  Object.assign($("lost"), { hidden: line === "live", textContent: words[line] || "", className: line });
  if (line !== "old") return;
  drawn = "";
  drawSheets([]);
  stopCamera();
  $("page").replaceChildren();
}

async function begin() {
  const answer = await post("join");
  if (!answer) setTimeout(begin, 1000);
  if (!answer || answer.move) return;
  listen(address("events"), receive, report);
  if (sessionStorage.camera) startCamera();
}
begin();
