// The match page. Its parts are those of presenter/match/views.py.
import { field } from "./field.js";
import { banner, button, buttons, cardTile, colourFor, face, lessonDrawing, photo, playTile, scrolling, wired } from "./kit.js";

const pairs = (lines) => lines.map(({ words, amount }) => [words, amount]);
const panel = (side, classes, ...children) => tinted(colourOf(side), div(`panel ${classes}`, ...children));

export function MatchView(view) {
  const body = view.ask ? asking : view.final ? final : view.battle ? battle : table;
  const hand = view.hand.length > 0 && scrolling("hand", div("hand", ...view.hand.map(playTile)));
  const line = view.question ? question(view) : !view.ask && !view.final && news(view);
  const foot = view.final ? buttons("row foot", view.final.buttons) : view.tray && tray(view.tray);
  return div("match", bar(view.bar), body(view), hand, line, foot);
}

function bar({ menu, headline, tone, lamps, buttons: controls }) {
  const title = tinted(tone === "plain" ? "#ffffff" : colourFor(tone), make("h1", "headline", headline));
  const lit = lamps.map((each) => Object.assign(wired(each, make("button", "lamp")), { id: `lamp-${each.id}` }));
  return div("bar", button(menu), title, div("tools", div("clock display"), ...lit, ...controls.map((each) => button(each))));
}

function seatPanel({ board, sides, table: part }, n) {
  const seat = board.seats[n];
  const toys = seat.toys.map((toy) => div(`toy at-${toy.place}`, ball(toy.attribute), div("words", text("", toy.name), make("small", "", toy.note))));
  const node = make(
    "button",
    `panel seat ${seat.waited_on ? "turn" : ""}`,
    banner(sides[n]),
    div("score", counter(`score ${n}`, seat.score), div("unit display", board.unit), ...Array.from({ length: seat.rounds }, () => icon("star"))),
    seat.full && gauge(seat.score / seat.full),
    div("toys", ...toys),
    make("small", "piles", seat.piles.join(", "))
  );
  return wired(part.seats[n], tinted(colourOf(sides[n]), node));
}

function table(view) {
  const end = (which) => div(`end end${which}`, ...view.sides.map((_, n) => n % 2 === which && seatPanel(view, n)));
  return div(`body table of${view.sides.length}`, end(0), field(view, view.table.field), end(1));
}

function tray({ lays, toys, miss, unusual, other }) {
  return div("tray", buttons("row rolled", toys), buttons("row", [...lays, miss, unusual, other]));
}

function battle({ board, sides, battle: part }) {
  const { gate, fighters } = board.battle;
  const panels = fighters.map(({ rider, total, lines, leads, life, damage }, n) => {
    const key = `battle ${gate.label} ${rider.seat}`;
    const amend = wired(part.fighters[n].amend, make("button", "amend", ball(rider.attribute), icon("pencil")));
    return panel(
      sides[rider.seat],
      `fighter ${leads ? "won" : ""}`,
      div("who", amend, banner(sides[rider.seat]), leads && icon("crown")),
      life !== null && div("life", icon("heart"), gauge((life - damage) / board.seats[rider.seat].full), `${life}`, damage > 0 && div("minus", figure(-damage))),
      total === null ? div("figure display", "?") : counter(key, total),
      scrolling(key, working(key, pairs(lines), true)),
      buttons("row", part.fighters[n].buttons)
    );
  });
  if (fighters[0].rider.seat > fighters[1].rider.seat) panels.reverse();
  const card = photo(part.picture) || (gate.card ? face(gate.card) : tinted(colourOf(sides[gate.seat]), div("back", icon("gate"))));
  const middle = div("middle", div("gate", arriving(`gate ${gate.card && gate.card.name}`, card)), part.name && button(part.name), button(part.finish, "finish"));
  return div("body battle", panels[0], middle, panels[1]);
}

function asking(view) {
  const { board, sides, ask } = view;
  const fighters = board.battle ? board.battle.fighters : [];
  const scores = board.seats.map((seat, n) => {
    const fighter = fighters.find((each) => each.rider.seat === n);
    const total = fighter ? fighter.total : seat.score;
    const play = ask.plays[n] && button(ask.plays[n]);
    return (fighter || !fighters.length) && div("who", fighter && ball(fighter.rider.attribute), banner(sides[n]), div("figure display", total === null ? "?" : total), play);
  });
  const lesson = ask.lesson && div("panel lesson", lessonDrawing(ask.lesson.drawing, board.rules, 2, ask.attribute), make("p", "", ask.lesson.words));
  const aid = photo(ask.picture) || (ask.field ? field(view, ask.field) : lesson);
  const keys = buttons(`keys of-${ask.kind} ${["hundreds", "tens"].includes(ask.kind) ? "repeats" : ""}`, ask.keys);
  const known = ask.toys.length ? buttons("row known", ask.toys) : ask.cards.length > 0 && div("cards", ...ask.cards.map(cardTile));
  const parts = [keys, ask.caption && make("small", "", ask.caption), known];
  const title = div("words", make("h2", "", ask.title), ask.below && make("small", "", ask.below));
  const asked = div(
    "panel ask won",
    div("head", ask.attribute && ball(ask.attribute), title, button(ask.close)),
    scrolling(ask.key + ask.kind, div("parts", ...(ask.cards_first ? parts.reverse() : parts))),
    ask.ways.some(Boolean) && buttons("row", ask.ways.filter(Boolean))
  );
  return div("body asking", div("beside", div("panel scores", ...scores), div("aid", aid), make("small", "said", view.news.said)), asked);
}

function final({ board, sides, final: part }) {
  const winners = sides.filter((_, n) => board.seats[n].won);
  const panels = board.seats.map((seat, n) => {
    const { icon: medal, title, reason } = part.awards[n];
    return panel(
      sides[n],
      `result ${seat.won ? "won" : ""}`,
      div("who", banner(sides[n]), seat.won && icon("crown")),
      text("figure display", part.totals[n]),
      working(`final ${n}`, pairs(seat.lines), false),
      div("award", div("medal", icon(medal)), div("words", text("display", title), make("small", "", reason)))
    );
  });
  const said = make("h1", "winner", winners.length === 1 ? crest(winners[0]) : icon("cup"), text("", board.headline), icon("cup"));
  const top = tinted(winners.length === 1 ? colourOf(winners[0]) : colourFor("main"), arriving("winner", said));
  return div("body final", top, part.note && make("p", part.in_doubt ? "doubt" : "", part.note), scrolling("final", div("results", ...panels)));
}

function news({ news: { said, tip, skip, power_level: level }, others }) {
  const words = make("p", "said", [said, tip && tip.words].filter(Boolean).join(" "));
  const power = level !== null && div("level display", icon("bolt"), level);
  return div(`news ${tip ? "coached" : ""}`, others && button(others), power, words, make("p", "warning"), skip && button(skip));
}

function question({ question: { text: asked, picture, closer, answers, replay, later }, others }) {
  const closeLook = wired(closer, make("button", "closer", photo(picture, "thumb"), make("span", "display", asked)));
  return div("question", others && button(others), closeLook, buttons("row", [...answers, replay, later].filter(Boolean)));
}
