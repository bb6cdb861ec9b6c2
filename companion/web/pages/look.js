// What the scoreboard and the controls both draw. Whatever users typed goes in as text, and never as markup.
// TVs of 2018 have Chromium 53, so this and scoreboard.js keep to ES2015, with no comma after a last argument.
"use strict";

const SEATS = ["#ff8347", "#3cc8ff", "#8fe350", "#ea8bff"];
const ATTRIBUTES = ["pyrus", "aquos", "subterra", "haos", "darkus", "ventus"]; // As in symbols.png.
const SILENCE_MS = 6000;
const BLIP_MS = 1500; // A connection that is back so soon is not worth a word.
const COUNT_MS = 450;
const CONFETTI = 60;
const LEAST_SHARE = 0.55; // Of their size, that words shrink to before they take a second line.

const $ = (id) => document.getElementById(id);

let before = new Map(); // What the last drawing showed, by key, so that only news is animated.
let shown = new Map();

function beginDrawing() {
  [before, shown] = [shown, new Map()];
}

function make(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = classes;
  for (const child of children) {
    if (child instanceof Node) node.appendChild(child);
    else if (child || child === 0) node.appendChild(document.createTextNode(child));
  }
  return node;
}

const div = (classes, ...children) => make("div", classes, ...children);
const text = (classes, words) => make("bdi", `text ${classes}`, words);
const icon = (name) => make("span", `icon is-${name}`, GLYPHS[name]);
const figure = (amount) => String(amount).replace("-", "\u2212");

function tinted(colour, node) {
  node.style.setProperty("--own", colour);
  return node;
}

function arriving(key, node) {
  shown.set(key, true);
  if (!before.has(key)) node.classList.add("new");
  return node;
}

function counter(key, value) {
  const node = div("figure display", figure(value));
  const from = before.has(key) ? before.get(key) : value;
  const began = performance.now();
  const step = () => {
    const share = Math.min((performance.now() - began) / COUNT_MS, 1);
    node.textContent = figure(Math.round(from + share * (value - from)));
    if (share < 1) setTimeout(step, 30);
  };
  shown.set(key, value);
  if (from !== value) {
    node.classList.add("new");
    step();
  }
  return node;
}

const colourOf = (side) => (side ? `#${side.hex}` : SEATS[1]);

function crest(side) {
  return tinted(colourOf(side), div("crest", icon("shield"), side && make("span", "icon badge", GLYPHS[side.icon])));
}

function ball(attribute, more = "") {
  const symbol = div("symbol");
  const place = attribute ? ATTRIBUTES.indexOf(attribute) : ATTRIBUTES.length; // A plain ball comes last.
  symbol.style.backgroundPositionX = `${(100 * place) / ATTRIBUTES.length}%`;
  return div(`ball ${attribute || "unknown"} ${more}`, symbol);
}

function working(key, lines, signed) {
  const rows = lines.map(([reason, amount], n) => {
    const change = signed && n > 0;
    const tone = amount < 0 ? "minus" : change && amount ? "plus" : "";
    const sum = div(`amount display ${tone}`, (change && amount >= 0 ? "+" : "") + figure(amount));
    return arriving(`${key} ${n} ${reason}`, div("line", text("", reason), sum));
  });
  return div(`lines ${lines.length > 4 ? "many" : ""}`, ...rows);
}

function gauge(share) {
  const node = div("gauge", div(""));
  node.firstChild.style.width = `${100 * Math.min(Math.max(share, 0), 1)}%`;
  return node;
}

function standingRow(row, sideOf) {
  return div(
    `line standing ${row.medal ? `place${row.place}` : ""} ${row.out ? "out" : ""}`,
    div("place display", row.place),
    crest(sideOf(row.player)),
    div("entrant", text("", row.player), text("about", row.about)),
    row.points !== null && div("amount display", row.points)
  );
}

function gameRow(game, sideOf, tag = "div") {
  const name = (player) => text(game.winner && game.winner !== player ? "out" : "", player);
  return make(
    tag,
    "line game",
    game.table && div("at display", game.table),
    crest(sideOf(game.first)),
    name(game.first),
    div("between-them", game.between),
    name(game.second),
    crest(sideOf(game.second))
  );
}

// Each under its own round's name.
function gameRows(games, row) {
  const rows = [];
  games.forEach((game, n) => {
    if (!n || games[n - 1].stage !== game.stage) rows.push(text("stage display", game.stage));
    rows.push(row(game));
  });
  return rows;
}

// No name is ever cut short. Every size is read before any is set, so that the page is laid out only twice.
function fitWords() {
  const all = Array.from(document.querySelectorAll(".text"));
  for (const node of all) node.style.fontSize = node.style.whiteSpace = node.style.overflowWrap = "";
  const sizes = all.map((node) => [node.clientWidth / node.scrollWidth, parseFloat(getComputedStyle(node).fontSize)]);
  all.forEach((node, n) => {
    const [share, size] = sizes[n];
    if (share < 1) node.style.fontSize = `${size * Math.max(0.96 * share, LEAST_SHARE)}px`;
    if (0.96 * share < LEAST_SHARE) Object.assign(node.style, { whiteSpace: "normal", overflowWrap: "break-word" });
  });
}
addEventListener("resize", fitWords);
for (const font of ["Display", "Body", "Icons"]) document.fonts.load(`1em ${font}`).then(fitWords, fitWords);

function throwConfetti(wanted) {
  const sky = $("confetti");
  if (!wanted) sky.textContent = "";
  for (let n = sky.children.length; wanted && n < CONFETTI; n++) {
    const piece = tinted([...SEATS, "#ffcb2e"][n % 5], div(""));
    piece.style.left = `${100 * Math.random()}%`;
    piece.style.animationDelay = `${3 * Math.random()}s`;
    piece.style.animationDuration = `${2.5 + 2 * Math.random()}s`;
    sky.appendChild(piece);
  }
}

// `receive` is given the parts that have changed, and whether they are the whole state.
// `report` is told "live", "lost" or "old". It tries for ever, since Bakuref may come back.
function listen(address, receive, report) {
  let [events, watchdog, blip, whole, old] = [null, 0, 0, true, false];
  const heard = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      if (!old) report("lost");
      open();
    }, SILENCE_MS);
  };
  function open() {
    if (events) events.close();
    events = new EventSource(address);
    events.onopen = () => (whole = true);
    events.onmessage = ({ data }) => {
      heard();
      clearTimeout(blip);
      [blip, old] = [0, false];
      report("live");
      receive(JSON.parse(data), whole);
      whole = false;
    };
    events.onerror = () => {
      blip = blip || setTimeout(() => old || report("lost"), BLIP_MS);
      if (events.readyState !== EventSource.CLOSED) return;
      const asked = fetch("look.css").then(({ status }) => report((old = status === 404) ? "old" : "lost"));
      asked.catch(() => {});
    };
    heard();
  }
  document.addEventListener("visibilitychange", () => document.hidden || open());
  open();
}
