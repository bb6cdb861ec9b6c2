// Draws what scoreboard.py sends. Whatever users typed goes in as text nodes, and never as markup.
// TVs of 2018 have Chromium 53, so this keeps to ES2015, which has no comma after a last argument.
"use strict";

const SEATS = ["#ff8347", "#3cc8ff", "#8fe350", "#ea8bff"];
const ATTRIBUTES = ["pyrus", "aquos", "subterra", "haos", "darkus", "ventus"]; // As in symbols.png.
const ICONS = { shield: 0xf0498, crown: 0xf01a5, cup: 0xf0538, star: 0xf04ce, gate: 0xf0ac8, swords: 0xf0787 };
const SILENCE_MS = 6000;
const COUNT_MS = 450;
const ROWS = 10; // Of standings at once. Longer ones are shown a page at a time.
const PAGE_MS = 7000;
const CONFETTI = 60;

const $ = (id) => document.getElementById(id);
const overlay = new URLSearchParams(location.search).has("overlay");
const upright = matchMedia("(orientation: portrait)");

let state = { match: null, night: null, crests: [] };
let crests = new Map();
let before = new Map(); // What the last drawing showed, by key, so that only news is animated.
let shown = new Map();
let page = 0;
let events = null;
let watchdog = 0;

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
const icon = (name) => make("span", `icon ${name}`, String.fromCodePoint(ICONS[name]));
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

const colourOf = (seat) => (crests.get(state.match.players[seat].name) || {}).colour || SEATS[seat];

function crest(name) {
  const own = crests.get(name);
  const badge = own ? make("span", "icon badge", own.badge) : make("span", "badge display", Array.from(name)[0]);
  return div("crest", icon("shield"), badge);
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

function player(each, seat) {
  const gauge = each.share === null ? null : div("gauge", div(""));
  if (gauge) gauge.firstChild.style.width = `${100 * Math.min(Math.max(each.share, 0), 1)}%`;
  const rounds = Array.from({ length: each.rounds }, () => icon("star"));
  const panel = div(
    `player panel ${each.turn ? "turn" : ""} ${each.won ? "won" : ""}`,
    div("who", crest(each.name), text("name display", each.name), ...rounds, each.won && icon("crown")),
    div("score", counter(`score ${seat}`, each.score), div("unit display", state.match.unit)),
    gauge,
    state.match.finished
      ? working(`score ${seat}`, each.lines, false)
      : div("toys", ...each.toys.map((toy) => ball(toy.attribute, toy.ready ? "" : "used")))
  );
  return tinted(colourOf(seat), panel);
}

function card(gate) {
  const toy = gate.standing;
  const rider = toy && tinted(colourOf(toy.seat), div("rider", ball(toy.attribute), text("display", toy.name)));
  const face = gate.name ? text("title display", gate.name) : !toy && icon("gate");
  const node = div(`card ${gate.name ? "up" : ""}`, face, toy && arriving(`on ${gate.label} ${toy.name}`, rider));
  return arriving(`card ${gate.label} ${gate.name}`, tinted(colourOf(gate.seat), node));
}

function battle({ gate, fighters, ahead }) {
  const sides = fighters.map((each, side) => {
    const key = `battle ${gate.label} ${each.seat}`;
    const panel = div(
      `fighter panel ${ahead === side ? "won" : ""}`,
      div("who", ball(each.attribute), text("name display", each.name), ahead === side && icon("crown")),
      each.total === null ? div("figure display", "?") : counter(key, each.total),
      working(key, each.lines, true)
    );
    return arriving(`${key} begins`, tinted(colourOf(each.seat), panel));
  });
  if (fighters.length && fighters[0].seat > fighters[1].seat) sides.reverse();
  return div("battle", sides[0], div("between", icon("swords"), card(gate)), sides[1]);
}

function match(game) {
  const players = div(`players of${game.players.length}`, ...game.players.map(player));
  const headline = make("h1", "headline", game.finished && icon("cup"), text("", game.headline));
  const field = div("field", ...game.field.map(card));
  field.style.setProperty("--room", `${Math.min(7.6 / game.field.length, 1.45)}rem`); // One row of cards.
  return div(
    `match ${game.finished ? "finished" : ""}`,
    players,
    !game.finished && (game.battle ? battle(game.battle) : field),
    div("words", arriving(game.headline, headline), text("news", game.news || game.rules))
  );
}

function standing(row) {
  const record = `${row.won}\u2013${row.lost}` + (row.drawn ? `\u2013${row.drawn}` : "");
  const line = div(
    `line place${row.won ? row.place : 0} ${row.left ? "left" : ""}`,
    div("place display", row.place),
    crest(row.player),
    text("", row.player),
    div("record", record),
    row.points !== null && div("amount display", row.points)
  );
  return tinted((crests.get(row.player) || {}).colour || SEATS[1], line);
}

function night({ title, round, over, clock, standings, to_play: toPlay }) {
  const rows = upright.matches ? standings.length : ROWS;
  const first = rows * (page % Math.ceil(standings.length / rows));
  const left = clock && clock.seconds_left;
  const time = clock && `${Math.floor(left / 60)}:${String(100 + (left % 60)).slice(1)}`;
  const playing = new Set(state.match ? state.match.players.map(({ name }) => name) : []);
  const next = toPlay.filter((pair) => !pair.every((name) => playing.has(name))).slice(0, state.match ? 2 : 8);
  const pairs = div("next", ...next.map(([a, b]) => div("", text("", a), make("b", "", say("v")), text("", b))));
  pairs.dataset.title = say("To play");
  return div(
    "night panel",
    make("h2", "", text("", title)),
    div("round", text("", over ? say("Final standings") : round), clock && div(`display ${left < 60 ? "minus" : ""}`, time)),
    div("heads", standings.some((row) => row.points !== null) ? say("won–lost · points") : say("won–lost")),
    div("lines", ...standings.slice(first, first + rows).map(standing)),
    next.length > 0 && pairs
  );
}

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

function draw() {
  [before, shown] = [shown, new Map()];
  const balls = div("toys", ...ATTRIBUTES.map((each) => ball(each)));
  const idle = div("idle", balls, make("h1", "", "Bakuref"), text("news", say("The next game will show here")));
  redraw("match", state.match ? match(state.match) : !state.night && idle);
  throwConfetti(state.match ? state.match.finished : state.night && state.night.over);
}

// Each half is drawn by itself, so that the round clock does not cut a battle's animation short.
const halves = { match: null, night: null };
function redraw(name, node) {
  if (halves[name]) halves[name].remove();
  halves[name] = node || null;
  if (node) $("board").insertBefore(node, name === "match" ? $("board").firstChild : null);
}

const drawNight = () => redraw("night", state.night && night(state.night));

function receive(data) {
  const was = state;
  state = JSON.parse(data);
  if (state.language && state.language !== document.documentElement.lang) return location.reload();
  crests = new Map(state.crests.map((each) => [each.name, each]));
  const gist = (each) => JSON.stringify([each.match, each.crests, each.night && each.night.over]);
  if (gist(was) !== gist(state)) draw();
  drawNight();
}

function follow() {
  if (events) events.close();
  events = new EventSource("events");
  const heard = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      $("lost").hidden = false;
      follow();
    }, SILENCE_MS);
  };
  const live = ({ data }) => {
    heard();
    $("lost").hidden = true;
    if (data) receive(data);
  };
  events.onmessage = live;
  events.addEventListener("pulse", live);
  heard();
}

document.title = say("Bakuref scoreboard");
$("lost").textContent = say("Not live: looking for Bakuref");
document.documentElement.className = overlay ? "overlay" : "";
setInterval(() => {
  page++;
  drawNight();
}, PAGE_MS);
upright.addListener(drawNight);
draw();
follow();
