// Buttons, cards and the like.
import { address, send } from "./link.js";
import { play } from "./sound.js";

const TONES = {
  plain: "#414ca8", main: "#ffcb2e", go: "#3ddc84", stop: "#ff5468", play: "#35b6ff", quiet: "#11143a",
  gold: "#ffcb2e", silver: "#ccd4e0", copper: "#d98047", red: "#e8394a", blue: "#2b86f0", green: "#27b35c",
  pyrus: "#f23d2e", aquos: "#2576f5", subterra: "#d9963e", haos: "#e8ebf2", darkus: "#b880ff", ventus: "#14c39a",
};
const ECHO = { ms: 300, px: 24 }; // A second tap this soon and this near is a bounce.
const BOARD = [160, 100]; // Of the coach's drawings.

export const upright = matchMedia("(orientation: portrait)");
export const colourFor = (tone) => TONES[tone] || tone || TONES.plain;

function isLight(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 0.56;
}

export function toned(tone, node) {
  node.classList.toggle("light", isLight(colourFor(tone)));
  return tinted(colourFor(tone), node);
}

let lastTap = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
function isEcho(event) {
  const [was, distance] = [lastTap, Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY)];
  lastTap = event;
  return event.detail > 0 && event.timeStamp - was.timeStamp < ECHO.ms && distance < ECHO.px;
}

// With no action it is greyed out. Within `.repeats`, the next key may lie just where the last did.
export function tappable(node, name, action) {
  node.setAttribute("aria-label", name);
  node.disabled = !action;
  node.onclick = (event) => {
    if (isEcho(event) && !node.closest(".repeats")) return;
    play("tap");
    action(event);
  };
  return node;
}

export const sending = (control) => control.enabled && (() => send(control.id));
export const wired = (control, node) => tappable(node, control.name || control.label, sending(control));

// For what the page does by itself, `control` is only the looks.
export function button(control, classes = "", action = sending(control)) {
  const words = div("words", control.label && text("label", control.label), control.note && make("small", "", control.note));
  const badge = control.badge && ball(control.badge === "unknown" ? "" : control.badge);
  const node = make("button", `key ${classes} ${control.lit ? "lit" : ""}`, badge, control.icon && icon(control.icon));
  if (words.firstChild) node.append(words);
  else node.classList.add("square");
  return tappable(toned(control.tone, node), control.name || control.label, action);
}

export const buttons = (classes, controls) => div(classes, ...controls.map((each) => (each ? button(each) : div("gap"))));

export function toggle(control, action = sending(control)) {
  const node = make("button", `switch ${control.lit ? "lit" : ""}`, make("span", "", control.label), div("knob"));
  node.setAttribute("role", "switch");
  node.setAttribute("aria-checked", control.lit);
  return tappable(node, control.name || control.label, action);
}

// Its place is kept when the page is drawn again.
export function scrolling(key, node) {
  node.dataset.scroll = key;
  return node;
}

export function keepingScroll(root, draw) {
  const all = () => [...root.querySelectorAll("[data-scroll]")];
  const places = new Map(all().map((each) => [each.dataset.scroll, [each.scrollLeft, each.scrollTop]]));
  draw();
  for (const each of all()) if (places.has(each.dataset.scroll)) each.scrollTo(...places.get(each.dataset.scroll));
}

const pictures = new Map(); // A new element for the same picture would blink.
export function photo(key, classes = "photo") {
  if (!key) return null;
  const name = `${classes} ${key}`;
  if (pictures.size > 50) pictures.clear();
  if (!pictures.has(name)) pictures.set(name, Object.assign(new Image(), { src: address("picture", { key }), alt: "" }));
  return Object.assign(pictures.get(name), { className: classes });
}

export function banner(side) {
  return tinted(colourOf(side), div("banner", crest(side), text("display", side.name)));
}

export function playerTile([side, control]) {
  const node = make("button", `tile ${control.lit ? "lit" : ""}`, crest(side), text("display", side.name));
  return wired(control, tinted(colourOf(side), node));
}

export function face(piece, tag = "div") {
  const amounts = Object.entries(piece.amounts).map(([attribute, amount]) => div("", ball(attribute), amount));
  const middle = amounts.length ? div("amounts", ...amounts) : piece.text ? make("small", "", piece.text) : icon(piece.icon);
  const body = photo(piece.photo, "print") || middle;
  return toned(piece.colour || "#a99bff", make(tag, "face", text("title", piece.name), div("body", body), text("foot", piece.foot)));
}

export const cardTile = ({ control, piece }) => wired(control, face(piece, "button"));

export function playTile({ control, piece }) {
  return button({ ...control, icon: piece.icon, tone: piece.colour || "plain" }, "play-tile");
}

export function lessonDrawing(name, rules = "arena", players = 2, attribute = "") {
  const node = div("drawing");
  const asked = address("drawing", { name, rules, players, attribute });
  if (!drawings.has(asked)) drawings.set(asked, fetch(asked).then((response) => response.json()));
  const board = div("board");
  drawings.get(asked).then((shapes) => board.append(...shapes.map(shape)), () => drawings.delete(asked));
  node.append(board);
  return whenSized(node, (wide, high) => (board.style.fontSize = `${Math.min(wide / BOARD[0], high / BOARD[1])}px`));
}
const drawings = new Map();

// Its board is 160 by 100 em, with the origin at the bottom left.
function shape({ kind, x, y, wide, high, tone, text: words }) {
  const inner = {
    ball: () => ball(tone),
    toy: () => div("toy", ...[38, 68, 152, -38, -68, -152].map(limb), ball(tone)),
    card: () => div("back", words && icon(words)),
    icon: () => icon(words),
    words: () => div("display", words),
  }[kind];
  const node = tinted(colourFor(tone), div(`shape as-${kind}`, inner && inner()));
  Object.assign(node.style, { left: `${x - wide / 2}em`, bottom: `${y - high / 2}em`, width: `${wide}em`, height: `${high}em` });
  if (node.firstChild) node.firstChild.style.fontSize = `${Math.min(wide, high) * (kind === "words" ? 0.8 : 1)}em`;
  return node;
}

function limb(angle) {
  const node = div("limb");
  node.style.transform = `rotate(${angle}deg) translateY(-0.56em)`;
  return node;
}

export function whenSized(node, lay) {
  const watcher = new ResizeObserver(() => (node.isConnected ? lay(node.clientWidth, node.clientHeight) : watcher.disconnect()));
  watcher.observe(node);
  return node;
}
