// The app's own tunes and voice. A browser stays silent until its first tap.
import { address } from "./link.js";

const BREATH_MS = 180;

export const isOn = (name) => localStorage[name] !== "off";

let loudspeaker = null;
const tunes = new Map();
let sentences = [];
let speaking = null; // What stops the sentence that is being said.

function wake() {
  loudspeaker = loudspeaker || new AudioContext();
  if (loudspeaker.state !== "running") loudspeaker.resume();
}
addEventListener("click", wake, true);

const load = async (fields) => loudspeaker.decodeAudioData(await (await fetch(address("sound", fields))).arrayBuffer());

function start(buffer) {
  const source = new AudioBufferSourceNode(loudspeaker, { buffer });
  source.connect(loudspeaker.destination);
  source.start();
  return source;
}

export function play(tune) {
  if (!loudspeaker || !isOn("sound")) return;
  if (!tunes.has(tune)) tunes.set(tune, load({ tune }));
  tunes.get(tune).then(start, () => tunes.delete(tune));
}

export function hush() {
  sentences = [];
  if (speaking) speaking.stop();
  speaking = null;
}

export function speak(sentence) {
  if (loudspeaker && isOn("voice")) sentences.push(sentence);
  if (!speaking) speakNext();
}

function speakNext() {
  const sentence = sentences.shift();
  const own = (speaking = sentence ? { stop() {} } : null);
  const onward = () => setTimeout(() => speaking === own && speakNext(), BREATH_MS);
  if (!sentence) return;
  if (!sentence.clips.length) return speakByDevice(sentence.words, own, onward);
  load({ said: sentence.clips.join("|") }).then((buffer) => {
    if (speaking !== own) return;
    const source = Object.assign(start(buffer), { onended: onward });
    own.stop = () => source.stop();
  }, onward);
}

// Only a voice on the device itself, since any other sends the words to its maker.
function speakByDevice(words, own, onward) {
  const voices = window.speechSynthesis ? speechSynthesis.getVoices() : [];
  const voice = voices.find((each) => each.localService && each.lang.startsWith(document.documentElement.lang));
  if (!voice) return onward();
  own.stop = () => speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, onend: onward, onerror: onward }));
}
