// The line to Bakuref. controls.py is the other half.

const TRIES = 3; // A command names its view, so sending it again can never make a second move.
const PATIENCE_MS = 2500;

const page = (sessionStorage.page = sessionStorage.page || Math.random().toString(36).slice(2));
export const link = { view: null, sending: 0, lights: { statuses: {} } };

export const address = (name, fields = {}) => `${name}?${new URLSearchParams({ page, ...fields })}`;

export async function post(name, body) {
  for (let tries = 0; tries < TRIES; tries++) {
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
    try {
      const response = await fetch(address(name), { method: "POST", body, signal: giveUp.signal });
      const answer = response.ok ? await response.json() : {};
      if (answer.move) location.replace(answer.move);
      return answer;
    } catch (error) {
      // The connection may have been idle too long, or the Wi-Fi gone for a moment.
    } finally {
      clearTimeout(timer);
    }
  }
  return null;
}

// The page is marked as busy meanwhile, for a screen reader and for a slow network.
function whileSending(work) {
  const count = (more) => document.body.setAttribute("aria-busy", (link.sending += more) > 0);
  count(1);
  return work.finally(() => count(-1));
}

export async function send(id, value = null) {
  const answer = await whileSending(post("command", JSON.stringify({ id, number: link.view.number, value })));
  return Boolean(answer && answer.done);
}

const waiting = [];
export function viewArrived(view) {
  link.view = view;
  for (const go of waiting.splice(0)) go();
}

const viewAfter = (number) =>
  new Promise((go) => (link.view.number === number ? waiting.push(go) && setTimeout(go, PATIENCE_MS) : go()));

// Typing outruns the views, so each waits for the view that the last brought. It lapses with its sheet.
let typing = Promise.resolve();
export function sendTyped(sheetKey, id, valueNow) {
  typing = typing.then(async () => {
    for (let tries = 0; tries < TRIES; tries++) {
      const { number, sheets } = link.view;
      if (!sheets.length || sheets[sheets.length - 1].key !== sheetKey) return;
      const done = await send(id, valueNow());
      await viewAfter(number);
      if (done) return;
    }
  });
  whileSending(typing);
}

// A tap on the picture is two things: where the camera is to look, and perhaps a tap on a card.
export async function sendInTurn(...commands) {
  const gist = () => JSON.stringify(link.view.page);
  const seen = gist();
  for (const command of commands) {
    const { number } = link.view;
    if (gist() !== seen || !(await send(...command))) return;
    await viewAfter(number);
  }
}
