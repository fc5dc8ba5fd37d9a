// The summary panel of the edit page. A post's text only ever goes into the page as text.

const panel = document.getElementById("summarizer");
const { form, dataset: options } = panel;
const part = (name) => panel.querySelector(`[data-part="${name}"]`);
const named = (name) => [...form.elements].filter((field) => name && field.name === name);
const say = (message) => { part("message").textContent = message; };
let timer, asked = 0, length = "", stored = "";

async function send(url, extra = {}) {
  // Files stay behind: uploading them at each pause in typing would be slow.
  const fields = [...new FormData(form)].filter(([, value]) => typeof value === "string");
  const body = new URLSearchParams([...fields, ...Object.entries(extra)]);
  const answer = await fetch(url, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ error: options.failed }));
  if (answer.error) say(answer.error);
  return answer.error ? null : answer;
}

async function refresh() {
  const number = ++asked;
  const answer = await send(options.preview, { _summarizer_length: length });
  if (!answer || number !== asked) return;
  say("");
  stored = answer.stored;
  part("summary").textContent = answer.summary;
  part("length").value = part("shown-length").value = answer.max_chars ?? [...answer.summary].length;
  part("take")?.toggleAttribute("disabled", !stored);
  part("tags").replaceChildren(...answer.tags.map(tagButton));
  const sentences = document.createDocumentFragment();
  for (const { text, chosen } of answer.sentences) {
    sentences.append(element(chosen ? "mark" : "span", text), " ");
  }
  part("sentences").replaceChildren(sentences);
}

function refreshSoon() {
  asked++; // An answer on its way is about older text.
  part("take")?.toggleAttribute("disabled", true);
  clearTimeout(timer);
  timer = setTimeout(refresh, 600);
}

function element(tag, textContent) {
  return Object.assign(document.createElement(tag), { textContent });
}

// Tells the server that what the field now holds is the editor's choice, to be left alone.
function accept(name) {
  const [accepted] = named("_summarizer_accept");
  if (!accepted.value.includes(name)) accepted.value += ` ${name}`;
  say(options.taken);
}

function tagButton(tag) {
  const button = element("button", tag.name);
  button.type = "button";
  button.className = tag.existing ? "summarizer-tag" : "summarizer-tag new";
  button.title = tag.existing ? "" : options.new;
  button.disabled = !options.tagsField || chosenTags().includes(tag.value);
  button.addEventListener("click", async () => {
    button.disabled = true;
    const taken = tag.value === null ? await send(options.tag, { _summarizer_tag: tag.name }) : tag;
    button.disabled = Boolean(taken);
    if (taken) {
      addTag(taken);
      accept(options.tagsPart);
    }
  });
  return button;
}

// Django's two-list widget holds the chosen rows in its second list, whether selected or not.
const isTwoLists = (field) => Boolean(window.SelectBox?.cache[field.id]);

function chosenTags() {
  const fields = named(options.tagsField);
  const [field] = fields;
  if (field.options) {
    return [...(isTwoLists(field) ? field.options : field.selectedOptions)].map((o) => o.value);
  }
  if (field.type === "checkbox") return fields.filter((f) => f.checked).map((f) => f.value);
  try {
    if (options.tagsJson) return [JSON.parse(field.value) ?? []].flat();
  } catch {
    // Half-typed JSON is read as a plain list.
  }
  return field.value.split(/[,，、;；\n]/).map((name) => name.trim()).filter(Boolean);
}

function addTag({ name, value }) {
  const fields = named(options.tagsField);
  const [field] = fields;
  if (isTwoLists(field)) {
    const from = field.id.replace(/_to$/, "_from");
    if (SelectBox.cache_contains(from, value)) SelectBox.delete_from_cache(from, value);
    SelectBox.add_to_cache(field.id, { value, text: name });
    [from, field.id].forEach(SelectBox.redisplay);
  } else if (field.options) {
    const option = [...field.options].find((o) => o.value === value);
    (option ?? field.appendChild(new Option(name, value))).selected = true;
  } else if (field.type === "checkbox") {
    let box = fields.find((f) => f.value === value);
    if (!box) {
      box = Object.assign(field.cloneNode(), { id: "", value });
      const label = element("label", ` ${name}`);
      label.prepend(box);
      fields.at(-1).closest("label").after(label);
    }
    box.checked = true;
  } else {
    const tags = [...chosenTags(), value];
    field.value = options.tagsJson ? JSON.stringify(tags) : tags.join(", ");
  }
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

part("length").addEventListener("input", (event) => {
  length = part("shown-length").value = event.target.value;
});
part("refresh").addEventListener("click", refresh);
part("take")?.addEventListener("click", () => {
  named(options.summaryField)[0].value = stored;
  accept("summary");
});
part("regenerate")?.addEventListener("click", async () => {
  part("state").textContent = "…";
  part("state").textContent = (await send(options.regenerate))?.state ?? "";
});
form.addEventListener("input", refreshSoon);
refresh();
