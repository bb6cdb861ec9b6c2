// Draws what scoreboard.py sends.
"use strict";

const ROWS = { alone: 11, beside: 6 }; // Of standings at once. Longer ones are shown a page at a time.
const NEXT_UP = 3;
const PAGE_MS = 7000;

const overlay = new URLSearchParams(location.search).has("overlay");
const upright = matchMedia("(orientation: portrait)");

let state = { tables: 1, crests: [] };
let page = 0;

const sideOf = (name) => state.crests.find((each) => each.name === name);
const colourAt = (game, seat) => (sideOf(game.players[seat].name) ? colourOf(sideOf(game.players[seat].name)) : SEATS[seat]);
const numbers = () => Array.from({ length: state.tables }, (_, n) => n + 1);
const hasTables = () => state.tables > 1 && !overlay;
const isAlone = () => !hasTables() && !state.table1;

function player(game, each, seat) {
  const rounds = Array.from({ length: each.rounds }, () => icon("star"));
  const panel = div(
    `player panel ${each.turn ? "turn" : ""} ${each.won ? "won" : ""}`,
    div("who", crest(sideOf(each.name)), text("name display", each.name), ...rounds, each.won && icon("crown")),
    div("score", counter(`score ${seat}`, each.score), div("unit display", game.unit)),
    each.share !== null && gauge(each.share),
    game.finished
      ? working(`score ${seat}`, each.lines, false)
      : div("toys", ...each.toys.map((toy) => ball(toy.attribute, toy.ready ? "" : "used")))
  );
  return tinted(colourAt(game, seat), panel);
}

function card(game, gate) {
  const toy = gate.standing;
  const rider = toy && tinted(colourAt(game, toy.seat), div("rider", ball(toy.attribute), text("display", toy.name)));
  const face = gate.name ? make("bdi", "title display", gate.name) : !toy && icon("gate");
  const node = div(`card ${gate.name ? "up" : ""}`, face, toy && arriving(`on ${gate.label} ${toy.name}`, rider));
  return arriving(`card ${gate.label} ${gate.name}`, tinted(colourAt(game, gate.seat), node));
}

function battle(game, { gate, fighters, ahead }) {
  const sides = fighters.map((each, side) => {
    const key = `battle ${gate.label} ${each.seat}`;
    const panel = div(
      `fighter panel ${ahead === side ? "won" : ""}`,
      text("owner display", game.players[each.seat].name),
      div("who", ball(each.attribute), text("name display", each.name), ahead === side && icon("crown")),
      each.total === null ? div("figure display", "?") : counter(key, each.total),
      working(key, each.lines, true)
    );
    return arriving(`${key} begins`, tinted(colourAt(game, each.seat), panel));
  });
  if (fighters.length && fighters[0].seat > fighters[1].seat) sides.reverse();
  return div("battle", sides[0], div("between", icon("swords"), card(game, gate)), sides[1]);
}

function match(game) {
  const players = div(`players of${game.players.length}`, ...game.players.map((each, seat) => player(game, each, seat)));
  const headline = make("h1", "headline", game.finished && icon("cup"), text("", game.headline));
  const field = div("field", ...game.field.map((gate) => card(game, gate)));
  field.style.setProperty("--room", `${Math.min(7.6 / game.field.length, 1.45)}rem`); // One row of cards.
  const news = game.warning ? text("warning display", game.warning) : text("news", game.news || game.rules);
  return div(
    `match ${game.finished ? "finished" : ""}`,
    players,
    !game.finished && (game.battle ? battle(game, game.battle) : field),
    div("words", arriving(game.headline, headline), news)
  );
}

// One of several, with its game or the pair that is called to it.
function table(number) {
  const called = state.night && state.night.to_play.find((each) => each.table === number);
  const game = state[`table${number}`];
  const row = (name, ...more) => div("who", crest(sideOf(name)), text("name display", name), ...more);
  let [rows, foot, look] = [[], text("news", say("Free")), "free"];
  if (game && !(game.finished && called)) {
    rows = game.players.map((each, seat) => {
      const fighter = game.battle && game.battle.fighters.find((one) => one.seat === seat);
      const power = fighter && fighter.total !== null && div("power display", `${fighter.total} G`);
      return row(each.name, each.won && icon("crown"), power, counter(`table ${number} ${seat}`, each.score));
    });
    [foot, look] = [text(game.warning ? "warning" : "news", game.warning || game.headline), `of${rows.length}`];
  } else if (called) {
    [rows, foot, look] = [[row(called.first), row(called.second)], text("calling", say("Come and play!")), "won"];
  }
  return div(`table panel ${look}`, make("h2", "", say("Table {number}", { number })), div("rows", ...rows), foot);
}

function night({ title, headline, over, to_play: toPlay, played, resting, standings }) {
  const rows = upright.matches ? standings.length : isAlone() ? ROWS.alone : ROWS.beside;
  const first = rows * (page % Math.ceil(standings.length / rows));
  const playing = new Set(state.table1 ? state.table1.players.map(({ name }) => name) : []);
  const isNext = (game) => (hasTables() ? !game.table : !(playing.has(game.first) && playing.has(game.second)));
  const next = toPlay.filter(isNext).slice(0, isAlone() ? undefined : NEXT_UP);
  const row = (game) => gameRow(game, sideOf);
  const lines = isAlone() ? gameRows(next, row) : [next.length > 0 && text("stage display", say("Next")), ...next.map(row)];
  if (resting.length) lines.push(div("resting", say("Resting this round: {resting}", { resting: resting.join(", ") })));
  if (isAlone() && played.length && lines.length < 12) lines.push(text("stage display", say("Results")), ...played.map(row));
  const games = div("games", ...lines);
  if (isAlone() && !upright.matches) games.style.fontSize = `${Math.min(18 / lines.length, 1.7)}rem`;
  const places = div("lines", ...standings.slice(first, first + rows).map((each) => standingRow(each, sideOf)));
  if (isAlone() && standings.length < 8) places.style.fontSize = "1.75rem";
  const titles = div("titles", make("h2", "", text("", title)), text(`round display ${over ? "over" : ""}`, headline));
  return div(
    "night panel",
    div("top", titles, div("clock display", state.clock)),
    places,
    games
  );
}

// Each half is drawn by itself, so that a page of standings does not cut a battle's animation short.
const halves = { match: null, night: null };
function redraw(name, node) {
  if (halves[name]) halves[name].remove();
  halves[name] = node || null;
  if (node) $("board").insertBefore(node, name === "match" ? $("board").firstChild : null);
  fitWords();
}

function drawGames() {
  beginDrawing();
  const balls = div("toys", ...ATTRIBUTES.map((each) => ball(each)));
  const idle = div("idle", balls, make("h1", "", "Bakuref"), text("news", say("The next game will show here")));
  const tables = () => div(`tables ${state.tables > 4 ? "many" : ""} count${state.tables}`, ...numbers().map(table));
  const isOver = state.night && state.night.over;
  redraw("match", hasTables() ? tables() : state.table1 ? match(state.table1) : !state.night && idle);
  throwConfetti(state.table1 && !hasTables() ? state.table1.finished : isOver);
}

const drawNight = () => redraw("night", state.night && night(state.night));

function receive(parts, whole) {
  const changed = Object.keys(parts);
  state = Object.assign(whole ? {} : state, parts);
  if (state.language && state.language !== document.documentElement.lang) return location.reload();
  if (changed.some((name) => name !== "clock")) drawGames();
  if (changed.some((name) => !hasTables() || !/^table\d/.test(name))) drawNight();
}

// A Bakuref that has finished leaves its result up, with no word of trouble.
function report(line) {
  const words = { old: say("This code has been replaced. Scan the new one."), lost: say("Not live: looking for Bakuref") };
  $("lost").hidden = line === "live" || (line === "lost" && Boolean(state.closed));
  $("lost").textContent = words[line] || "";
  $("lost").className = line;
}

document.title = say("Bakuref scoreboard");
document.documentElement.className = overlay ? "overlay" : "";
setInterval(() => {
  page++;
  drawNight();
}, PAGE_MS);
upright.addListener(drawNight);
drawGames();
listen("events", receive, report);
