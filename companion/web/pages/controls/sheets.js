// The sheets that lie over a page. Each body is named for its class in presenter/sheets.py.
import { button, buttons, cardTile, colourFor, keepingScroll, lessonDrawing, photo, playerTile, playTile, scrolling, toggle } from "./kit.js";
import { send, sendTyped } from "./link.js";

const caption = (words) => make("small", "", words);

// `kept` lasts as long as the sheet, and holds what has been typed.
function keypad({ number_id: id, value, unit, signed, digits, usual, badge }, kept) {
  const shown = div("typed display");
  const show = () => shown.replaceChildren(badge ? ball(badge) : "", `${figure(kept.keys || (value ?? ""))} ${unit}`);
  const enter = (number) => {
    kept.keys = "";
    show();
    if (Number.isInteger(number)) sendTyped(kept.key, id, () => number);
  };
  kept.press = (key) => {
    const keys = kept.keys || "";
    if (key === "Enter") return enter(keys ? Number(keys) : value ?? NaN);
    if (key === "Backspace") kept.keys = keys.slice(0, -1);
    if (key === "-" && signed) kept.keys = keys.startsWith("-") ? keys.slice(1) : `-${keys}`;
    if (/^\d$/.test(key) && keys.replace("-", "").length < digits) kept.keys = keys + key;
    show();
  };
  const key = (name, looks = { label: name }) => button(looks, "", () => kept.press(name));
  const keys = [..."123456789"].map((digit) => key(digit));
  keys.push(key("Backspace", { icon: "rub", name: say("Rub out") }), key("0"), key("Enter", { label: say("OK"), tone: "go" }));
  show();
  const often = usual.map((number) => button({ label: figure(number), tone: "play" }, "", () => enter(number)));
  const sign = signed && key("-", { label: "+/\u2212" });
  return div("keypad", div("row", shown, sign), often.length > 0 && div("row", ...often), div("digits repeats", ...keys));
}

// The field itself is never drawn again, or the keyboard would close.
function typingIn(kept, options, typedId, entered, help) {
  if (!kept.form) {
    kept.input = Object.assign(make("input", ""), { autocomplete: "off", spellcheck: false, ...options });
    kept.input.oninput = () => typedId && sendTyped(kept.key, typedId, () => kept.input.value);
    const done = () => entered && sendTyped(kept.key, entered, () => kept.input.value);
    kept.input.addEventListener("keydown", ({ key }) => key === "Enter" && done());
    kept.form = div("column", div("row", kept.input, entered && button({ label: say("OK"), tone: "go" }, "ok", done)), div(""));
    kept.node.classList.add("typing");
    setTimeout(() => kept.input.focus());
  }
  kept.form.lastChild.replaceWith(help);
  return kept.form;
}

const BODIES = {
  MenuSheet: ({ entries }) => buttons("entries", entries.filter((each) => each.enabled)),
  SwitchSheet: ({ switches }) => div("column", ...switches.map((each) => toggle(each))),
  NoticeSheet: ({ text: words, answers }) => div("column", make("p", "notice", words), buttons("row", answers)),
  NumberEntry(body, kept) {
    const { lesson, badge } = body;
    const hint = lesson && div("panel lesson", lessonDrawing(lesson.drawing, "arena", 2, badge), make("p", "", lesson.words));
    return div("halves", hint, keypad(body, kept));
  },
  TextEntry(body, kept) {
    return typingIn(kept, { value: body.text, maxLength: body.longest }, body.typed_id, body.text_id, buttons("entries", body.suggestions));
  },
  CardSearch({ typed_id: id, found, hint }, kept) {
    const results = found.length ? div("cards", ...found.map(cardTile)) : make("p", "notice", hint);
    return typingIn(kept, { placeholder: say("Its name, or the number on it"), maxLength: 40 }, id, "", results);
  },
  ToyForm({ attributes, g, photo: picture, more, remove }, kept) {
    const left = div("column", photo(picture), buttons("thirds", attributes), buttons("row", [...more, remove].filter(Boolean)));
    return div("halves", left, keypad({ ...g, value: g.value ?? 0 }, kept));
  },
  RollForm({ toys, places, knocks, power, refusal, done }) {
    const where = [caption(say("Where did it stop?")), buttons("thirds", places), ...knocks.map((each) => toggle(each))];
    const foot = [power && button(power), refusal && make("p", "doubt", refusal), button(done)];
    return div("column", caption(say("Which Bakugan?")), buttons("thirds", toys), ...where, ...foot);
  },
  PlayForm({ colours, tiles, others }) {
    return div("column", colours.length > 0 && buttons("row tall", colours), div("entries", ...tiles.map(playTile)), buttons("row", others));
  },
  Piles({ toys, piles, buttons: controls }) {
    const held = piles.map(([name, words]) => div("panel", text("stage display", name), make("p", "", words)));
    const right = div("column", ...held, !held.length && make("p", "notice", say("Nothing won or played yet")));
    return div("column", div("halves", buttons("column", toys), right), buttons("row", controls));
  },
  Calls({ rows, earlier }) {
    const lines = rows.map((row) => div("row call", icon(row.icon), make("p", "", row.said), ...row.buttons.map((each) => button(each))));
    return div("column", ...lines, earlier && button(earlier));
  },
  Arrangement({ buttons: controls, groups }) {
    const title = ({ tone, title: words }) => tinted(tone === "plain" ? "#ffffff" : colourFor(tone), text("heading display", words));
    return div("column", buttons("row", controls), ...groups.flatMap((each) => [title(each), buttons("thirds", each.controls)]));
  },
  CloseLook: ({ picture, answers }) => div("column", photo(picture, "large"), buttons("entries", answers)),
  CodeSheet({ picture, address, about, buttons: controls }) {
    return div("halves", photo(picture, "large"), div("column", make("p", "notice", about), make("small", "address", address), buttons("row", controls)));
  },
  LessonPage({ lesson, rules, players, share, previous, aside, onward }) {
    const foot = buttons("row", [previous, aside, onward]);
    return div("column teaching", lessonDrawing(lesson.drawing, rules, players), make("p", "notice", lesson.words), gauge(share), foot);
  },
  PlayerList: ({ players, new: add }) => div("tiles", button(add), ...players.map(playerTile)),
};

export function sheet(title, close, body) {
  const head = div("head", make("h2", "", title), button({ icon: "close", name: say("Close") }, "", close));
  const node = div("shade", div("sheet", head, scrolling("sheet", div("content", body))));
  node.firstChild.setAttribute("role", "dialog");
  node.addEventListener("click", ({ target }) => target === node && close());
  return node;
}

let open = []; // Only the last is shown.

export function drawSheets(sheets) {
  const name = ({ key, title, body }) => `${key} ${title} ${body.type}`;
  open = sheets.map((each, n) => (open[n] && open[n].name === name(each) ? open[n] : { name: name(each), key: each.key }));
  const [view, kept] = [sheets[sheets.length - 1], open[open.length - 1]];
  if (!view) return $("sheets").replaceChildren();
  const gist = JSON.stringify(view.body);
  kept.node = kept.node || sheet(view.title, () => send("sheet/close"), null);
  if (kept.gist !== gist) {
    const [body, content] = [BODIES[view.body.type](view.body, kept), kept.node.querySelector(".content")];
    if (content.firstChild !== body) keepingScroll(kept.node, () => content.replaceChildren(body));
  }
  kept.gist = gist;
  if ($("sheets").firstChild !== kept.node) $("sheets").replaceChildren(kept.node);
}

addEventListener("keydown", (event) => {
  const kept = open[open.length - 1];
  if (kept && event.key === "Escape") send("sheet/close");
  else if (kept && kept.press && !(event.key === "Enter" && event.target.closest("#sheets button"))) kept.press(event.key);
});
