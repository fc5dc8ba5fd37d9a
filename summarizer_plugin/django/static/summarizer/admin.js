// The summary panel of the edit page. A post's text only ever goes into the page as text.

import { isReadable, isWritable, read, write } from "./editors.js";
import { addTag, chosenTags } from "./tags.js";

const PAUSE = 600; // Milliseconds without a change before the preview is made again.
const panel = document.getElementById("summarizer");
const form = panel.closest("form");
const words = panel.dataset;
const options = JSON.parse(document.getElementById("summarizer-options").textContent);
const part = (name) => panel.querySelector(`[data-part="${name}"]`);
const named = (name) => [...form.elements].filter((field) => name && field.name === name);
const fieldOf = (name) => named(options.fields[name])[0];
const [accepted] = named("_summarizer_accept");
const [length] = named("_summarizer_length");
const say = (message) => { part("message").textContent = message; };
const earlier = []; // What the panel has replaced, for Undo.
const notes = {};
let shown = null; // The preview, while it is of the form as it stands.
let seen, timer, asked = 0;

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// Files stay behind: uploading them at each pause in typing would be slow.
function fields() {
  const pairs = [...new FormData(form)].filter(([, value]) => typeof value === "string");
  const areas = new Map([...form.querySelectorAll("textarea")].map((area) => [area.name, area]));
  return pairs.map(([name, value]) => [name, areas.has(name) ? read(areas.get(name)) : value]);
}

function isTooBig() {
  const text = fields().map((pair) => pair.join("&=")).join("").replaceAll("\n", "\r\n");
  return options.mostBytes && new Blob([text]).size > options.mostBytes;
}

async function send(view, extra = {}) {
  if (isTooBig()) return { error: words.tooBig };
  const body = new FormData();
  for (const pair of [...fields(), ...Object.entries(extra)]) body.append(...pair);
  return fetch(options.urls[view], { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ error: words.failed }));
}

function canRead() {
  const inputs = fieldOf("body") ? [fieldOf("body")] : [...form.querySelectorAll("textarea")];
  return [...inputs, fieldOf("summary")].filter(Boolean).map(isReadable).every(Boolean);
}

const canWrite = (name) => Boolean(fieldOf(name)) && isWritable(fieldOf(name));

async function refresh(message = "") {
  clearTimeout(timer);
  seen = snapshot();
  const number = ++asked;
  const answer = canRead() ? await send("preview") : { error: words.unreadable };
  if (number !== asked) return;
  say(answer.error ?? message);
  shown = answer.error ? null : answer;
  part("result").hidden = !shown;
  if (shown) draw(shown);
  showOwners();
  enable();
}

function draw({ summary, keywords, generated, max_chars: most, tags, sentences }) {
  part("summary").textContent = summary;
  part("keywords").textContent = keywords.join(" · ");
  part("generated").textContent = generated;
  part("suggestion").hidden = generated === summary || !generated;
  part("length").value = part("shown-length").value = most ?? [...generated].length;
  part("tags").replaceChildren(...tags.map(tagButton));
  const focused = [...part("sentences").children].indexOf(document.activeElement);
  const all = document.createDocumentFragment();
  sentences.forEach((sentence, index) => all.append(sentenceButton(sentence, index), " "));
  part("sentences").replaceChildren(all);
  part("sentences").children[focused]?.focus({ preventScroll: true });
}

function showOwners() {
  for (const badge of form.querySelectorAll("[data-owner]")) {
    const owner = shown?.owners[badge.dataset.owner];
    badge.textContent = owner?.label ?? "";
    badge.classList.toggle("typed", Boolean(owner?.typed));
    badge.classList.toggle("outdated", Boolean(owner?.outdated));
  }
  for (const [name, note] of Object.entries(notes)) {
    note.querySelector("[data-action=hand-back]").hidden = !(shown?.owners[name].typed && canWrite(name));
    note.querySelector("[data-action=undo]").hidden = earlier.at(-1)?.name !== name;
  }
  part("undo").hidden = !earlier.length;
}

function enable() {
  part("take")?.toggleAttribute("disabled", !(shown?.stored && canWrite("summary")));
  const taken = options.tags ? chosenTags(named(options.tags), options.tagsAreJson) : [];
  for (const button of part("tags").children) {
    button.disabled = !options.tags || taken.includes(button.value);
  }
}

// Editors and widgets change the form without any event, so it is also looked at now and then.
const snapshot = () => JSON.stringify([canRead(), fields()]);

function watch() {
  if (seen !== (seen = snapshot())) {
    asked++; // An answer on its way is about older text.
    shown = null;
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE);
  }
  enable();
}

// A value that is `kept` is the editor's choice, which the server leaves alone.
function replace(name, value, kept) {
  earlier.push({ name, value: read(fieldOf(name)), accepted: accepted.value });
  write(fieldOf(name), value);
  accepted.value = `${accepted.value.replaceAll(name, "")} ${kept ? name : ""}`.trim();
  return refresh(kept ? words.taken : "");
}

function undo() {
  const last = earlier.pop();
  write(fieldOf(last.name), last.value);
  accepted.value = last.accepted;
  refresh();
}

function sentenceButton({ text, chosen }, index) {
  const button = element(chosen ? "mark" : "span", { textContent: text });
  if (canWrite("summary")) {
    Object.assign(button, { role: "button", ariaPressed: String(chosen), tabIndex: -1 });
    button.addEventListener("click", async () => {
      if (!shown) return; // Its number is of an older text.
      shown = null;
      const answer = await send("preview", { _summarizer_toggle: index });
      await (answer.error ? refresh(answer.error) : replace("summary", answer.stored, true));
    });
  }
  return button;
}

function tagButton(tag) {
  const button = element("button", { type: "button", textContent: tag.name, value: tag.value });
  button.className = tag.existing ? "summarizer-tag" : "summarizer-tag new";
  button.title = tag.existing ? "" : words.new;
  button.addEventListener("click", () => {
    addTag(named(options.tags), options.tagsAreJson, tag);
    refresh(words.taken);
  });
  return button;
}

// Follows the saved post until a worker has done with it, and renews the fields left untouched.
async function follow(view, wait = 1000) {
  const answer = await send(view);
  if (answer.error) return say(answer.error);
  part("state").textContent = answer.state;
  for (const [name, value] of Object.entries(answer.values)) {
    const [initial] = named(`initial-${options.fields[name]}`);
    const same = (a, b) => a.replace(/\s|<\/?p>/g, "") === b.replace(/\s|<\/?p>/g, "");
    const isUntouched = initial && same(read(fieldOf(name)), initial.value) && !accepted.value.includes(name);
    if (isUntouched && canWrite(name) && document.activeElement !== fieldOf(name)) {
      write(fieldOf(name), (initial.value = value));
    }
  }
  if (answer.pending) setTimeout(follow, wait, "state", Math.min(1.5 * wait, 15_000));
}

function addNote(name) {
  const field = fieldOf(name);
  const note = document.getElementById("summarizer-note").content.firstElementChild.cloneNode(true);
  note.firstElementChild.dataset.owner = name;
  note.querySelector("[data-action=hand-back]").addEventListener("click", () => {
    const isJson = read(field).trim().startsWith("[") && name === "keywords";
    replace(name, isJson ? "[]" : "", false);
  });
  note.querySelector("[data-action=undo]").addEventListener("click", undo);
  (field.closest(".fieldBox, .form-row") ?? field.parentElement).append(note);
  notes[name] = note;
}

// The panel goes into the body's row. Moving the body instead would reload an editor's frame.
const row = (fieldOf("body") ?? form.querySelector("textarea"))?.closest(".form-row");
row?.classList.add("summarizer-row");
row?.append(panel);
["summary", "keywords"].filter(fieldOf).forEach(addNote);

part("length").addEventListener("input", (event) => {
  length.value = part("shown-length").value = event.target.value;
});
part("sentences").addEventListener("keydown", (event) => {
  const [current, all] = [event.target, part("sentences")];
  const next = current === all ? all.firstElementChild : current.nextElementSibling;
  const target = { ArrowRight: next, ArrowLeft: current.previousElementSibling }[event.key];
  if (target?.role === "button") target.focus();
  else if (current !== all && ["Enter", " "].includes(event.key)) current.click();
  else return;
  event.preventDefault();
});
part("refresh").addEventListener("click", () => refresh());
part("undo").addEventListener("click", undo);
part("take")?.addEventListener("click", () => replace("summary", shown.stored, true));
part("regenerate")?.addEventListener("click", () => {
  part("state").textContent = "…";
  follow("regenerate");
});
form.enctype = "multipart/form-data"; // Chinese takes a third of the room that it does in a URL.
form.addEventListener("submit", (event) => {
  if (!isTooBig()) return;
  event.preventDefault(); // The server would answer 400, and the text would be lost.
  say(words.tooBig);
  part("message").scrollIntoView({ block: "center" });
});
form.addEventListener("input", watch);
// Once Django's widgets have set themselves up.
addEventListener("load", () => setTimeout(() => {
  for (const tag of options.newTags) addTag(named(options.tags), options.tagsAreJson, tag);
  setInterval(watch, PAUSE / 2);
  refresh();
  if (options.pending) follow("state");
}));
