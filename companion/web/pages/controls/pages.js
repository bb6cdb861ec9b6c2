// The pages before and between games. Each is named for its view in the presenter.
import { button, buttons, playerTile, scrolling, tappable, toned, wired } from "./kit.js";
import { send } from "./link.js";

function bar(first, title, controls = []) {
  return div("bar", first && button(first), make("h1", "headline", title), div("tools", div("clock display"), ...controls.map((each) => each && button(each))));
}

export function GamesView({ title, back, groups }) {
  const parts = groups.map(({ hsp, answer, detail, games }) => {
    const sample = toned("silver", div("back sample", icon("gate"), hsp && div("tag display", "200 HSP")));
    return div("panel group", div("head", sample, div("words", make("h2", "", answer), make("small", "", detail))), buttons("column", games));
  });
  return div("games-page", bar(back, title), scrolling("games", div("body spread", ...parts)));
}

export function PlayersView({ title, back, add, players, hint, choices, start }) {
  const panels = players.map(({ side, crest: restyle, name, more, toys, deck }) => {
    const head = div("row who", wired(restyle, make("button", "own-crest", crest(side))), button(name), button(more));
    return tinted(colourOf(side), div("panel player", head, buttons("column", toys), button(deck)));
  });
  const foot = div("foot choices", buttons("row", choices), button(start, "start"));
  return div("players-page", bar(back, title, [add]), scrolling("players", div("body spread", ...panels)), hint && make("small", "hint", hint), foot);
}

function nightPanels(night, taps = {}) {
  const sideOf = (name) => night.sides.find((each) => each.name === name);
  const row = (game) => {
    const node = gameRow(game, sideOf, taps[game.key] ? "button" : "div");
    return taps[game.key] ? tappable(node, say("{first} v {second}", game), () => send(taps[game.key])) : node;
  };
  const resting = night.resting.length > 0 && div("resting", say("Resting this round: {resting}", { resting: night.resting.join(", ") }));
  const results = night.played.length ? [text("stage display", say("Results")), ...night.played.map(row)] : [];
  return [
    div("panel games", ...gameRows(night.to_play, row), resting, ...results),
    div("panel standings", text("stage display", night.over ? night.headline : say("Standings")), ...night.standings.map((each) => standingRow(each, sideOf))),
  ];
}

export function HomeView({ title, said, called, main, others, night }) {
  const sideOf = (name) => night.sides.find((each) => each.name === name);
  const rival = (name) => tinted(colourOf(sideOf(name)), div("rival", crest(sideOf(name)), text("display", name)));
  const versus = called && div("panel won versus", rival(called.first), div("display vs", say("VS")), rival(called.second));
  const emblem = div("emblem", ...ATTRIBUTES.map((each) => ball(each)), div("display", "BAKUREF"));
  const menu = div("menu", said && make("h2", "", said), versus, buttons("column main", main), buttons("others", others));
  const beside = night ? div("beside", ...nightPanels(night).reverse()) : emblem;
  return div("home", (title || night) && bar(null, title || night.title), scrolling("home", div(`body spread ${night ? "" : "plain"}`, menu, beside)));
}

export function PlanningView({ title, buttons: controls, players, new: add, choices, start }) {
  const tiles = scrolling("roster", div("body tiles", button(add), ...players.map(playerTile)));
  return div("planning", bar(null, title, controls), tiles, div("foot choices", buttons("row", choices), button(start, "start")));
}

export function NightView({ buttons: controls, night, taps }) {
  return div("night", bar(null, night.title, controls), scrolling("night", div("body spread", ...nightPanels(night, taps))));
}
