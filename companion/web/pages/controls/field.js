// The field: a map, or the camera's picture.
import { tappable, toned, upright, whenSized, wired } from "./kit.js";
import { address, send, sendInTurn } from "./link.js";

const CARD_MM = [95, 60];
const GAP_MM = 4;
const DRAG_PX = 24;
const FRAME_MS = 80;

// Between the field's axes and the screen's. On an upright screen, balls roll up and down.
const turned = ([along, across]) => (upright.matches ? [across, -along] : [along, across]);
const unturned = ([x, y]) => (upright.matches ? [-y, x] : [x, y]);

export const field = (view, plan) => (plan.live ? livePicture(view, plan) : map(view, plan));

function laidCard({ sides }, gate) {
  const riders = gate.riders.map((each) => {
    const tag = (gate.stay || each.g > 0) && div("tag display", gate.stay ? say("STAY!") : `${each.g} G`);
    return arriving(`on ${gate.label} ${each.seat}`, tinted(colourOf(sides[each.seat]), div("rider", ball(each.attribute), tag)));
  });
  const title = div("title display", [gate.label, gate.card && gate.card.name].filter(Boolean).join("  "));
  const node = make("button", "laid back", title, ...riders, !riders.length && !gate.card && icon(sides[gate.seat].icon));
  return arriving(`card ${gate.label}`, toned(gate.card ? gate.card.colour || "#a99bff" : colourOf(sides[gate.seat]), node));
}

function map(view, plan) {
  let pitch = [1, 1];
  const placed = plan.spaces.map(({ cell, control }) => [cell, wired(control, toned(control.tone, make("button", "space", icon("plus"))))]);
  for (const gate of view.board.field) {
    const [node, tap, drag] = [laidCard(view, gate), plan.taps[gate.label], plan.drag_ids[gate.label]];
    tappable(node, say("Card {gate}", { gate: gate.label }), tap && (() => node.dragged || send(tap)));
    if (drag) draggable(node, (moved) => send(drag, unturned(turned(plan.cells[gate.label]).map((at, n) => at + moved[n] / pitch[n]))));
    placed.push([plan.cells[gate.label], node]);
  }
  const ground = div("ground", !view.board.field.length && div("empty", say("No card is on the field")), ...placed.map(([, node]) => node));
  view.sides.slice(0, 2).forEach((side, end) => ground.append(tinted(colourOf(side), div(`shooting-line end${end}`))));
  return whenSized(ground, (...room) => {
    const cells = turned(plan.size).map(Math.abs);
    const zoom = Math.min(...room.map((side, n) => (side - 32) / cells[n] / (CARD_MM[n] + GAP_MM)), Math.max(...room) / 280);
    pitch = CARD_MM.map((side) => zoom * (side + GAP_MM));
    for (const [cell, node] of placed) {
      const [left, top] = turned(cell).map((at, n) => `${room[n] / 2 + at * pitch[n] - (zoom * CARD_MM[n]) / 2}px`);
      Object.assign(node.style, { left, top, width: `${zoom * CARD_MM[0]}px`, height: `${zoom * CARD_MM[1]}px`, fontSize: `${zoom * 14}px` });
    }
  });
}

// A card with nothing to tap can still be dragged, so it is not disabled, only marked as such.
function draggable(node, dropped) {
  let from = null;
  const moved = (event) => [event.clientX - from.clientX, event.clientY - from.clientY];
  if (node.disabled) Object.assign(node, { disabled: false, onclick: null }).setAttribute("aria-disabled", true);
  node.onpointerdown = (event) => {
    [from, node.dragged] = [event, false];
    node.setPointerCapture(event.pointerId);
  };
  node.onpointermove = (event) => {
    node.dragged = node.dragged || Boolean(from && Math.hypot(...moved(event)) > DRAG_PX);
    if (from && node.dragged) node.style.transform = `translate(${moved(event).join("px, ")}px)`;
  };
  node.onpointerup = node.onpointercancel = (event) => {
    if (from && node.dragged && event.type === "pointerup") dropped(moved(event));
    [from, node.style.transform] = [null, ""];
  };
}

export async function decoded(frame) {
  const image = Object.assign(new Image(), { src: frame.picture });
  await image.decode();
  return { ...frame, image };
}

// With no view, only the cards' edges are drawn, and finely, to judge a call by.
export function paint(canvas, { image, cards, toys, lines }, view) {
  const pen = Object.assign(canvas, { width: image.width, height: image.height }).getContext("2d");
  const unit = image.width / 300;
  const gateOf = (label) => view && view.board.field.find((each) => each.label === label);
  const trace = (points, colour, dashes = []) => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: view ? unit : 1 }).setLineDash(dashes);
    pen.stroke(new Path2D(`M${points.join("L")}${dashes.length ? "" : "Z"}`));
  };
  const tag = (words, x, y, colour) => {
    Object.assign(pen, { font: `${9 * unit}px Display`, textAlign: "center", fillStyle: colour });
    const wide = pen.measureText(words).width + 5 * unit;
    pen.fillRect(x - wide / 2, y - 9 * unit, wide, 11.5 * unit);
    Object.assign(pen, { fillStyle: "#0a0b26" }).fillText(words, x, y);
  };
  pen.drawImage(image, 0, 0);
  if (view) lines.forEach((line, end) => trace(line, colourOf(view.sides[end]), [3 * unit, 5 * unit]));
  for (const { label, corners } of cards) {
    const gate = gateOf(label);
    trace(corners, gate ? colourOf(view.sides[gate.seat]) : view ? "#b4bcf0" : "#ffcb2e");
    if (gate) tag(label, ...corners.reduce((a, b) => (a[0] + a[1] < b[0] + b[1] ? a : b)), colourOf(view.sides[gate.seat]));
  }
  for (const { label, attribute, box } of toys) {
    const gate = gateOf(label);
    const rider = gate && (gate.riders.find((each) => each.attribute === attribute) || gate.riders[0]);
    if (rider) tag(gate.stay ? say("STAY!") : rider.g || "?", (box[0][0] + box[1][0]) / 2, box[0][1], colourOf(view.sides[rider.seat]));
  }
}

const live = { canvas: make("canvas", "live"), frame: null, view: null };

async function fetchFrames() {
  const began = performance.now();
  try {
    const frame = live.canvas.isConnected && !document.hidden && (await (await fetch(address("live"))).json());
    if (frame) paint(live.canvas, (live.frame = await decoded(frame)), live.view);
  } catch (error) {
    // The banner says when Bakuref is lost.
  }
  setTimeout(fetchFrames, Math.max(began + FRAME_MS - performance.now(), 20));
}
fetchFrames();

function livePicture(view, plan) {
  live.view = view;
  const node = make("button", "ground", live.canvas);
  return tappable(node, say("The table"), (event) => {
    const { canvas, frame } = live;
    const box = canvas.getBoundingClientRect();
    const zoom = Math.min(box.width / canvas.width, box.height / canvas.height);
    const x = (event.clientX - box.x - box.width / 2) / zoom + canvas.width / 2;
    const y = (event.clientY - box.y - box.height / 2) / zoom + canvas.height / 2;
    if (!frame || x < 0 || y < 0 || x > canvas.width || y > canvas.height) return;
    const pen = canvas.getContext("2d");
    const card = frame.cards.find(({ label, corners }) => label && pen.isPointInPath(new Path2D(`M${corners.join("L")}Z`), x, y));
    const point = plan.point_id && frame.ontoFrame && [plan.point_id, frame.ontoFrame.map(([a, b, c]) => a * x + b * y + c)];
    sendInTurn(...[point, card && plan.taps[card.label] && [plan.taps[card.label]]].filter(Boolean));
  });
}
