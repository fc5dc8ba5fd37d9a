// Reads and writes a form field, through its rich-text editor if it has one.

const near = (field, selector) => field.parentElement.querySelector(selector);

// Each finds its editor for a field, and gives [read, write].
const EDITORS = [
  (field) => {
    const tiny = window.tinymce?.get(field.id);
    return tiny?.initialized && [() => tiny.getContent(), (value) => tiny.setContent(value)];
  },
  (field) => {
    const ck = window.CKEDITOR?.instances?.[field.id] ?? near(field, ".ck-editor__editable")?.ckeditorInstance;
    return ck && [() => ck.getData(), (value) => ck.setData(value)];
  },
  (field) => {
    const mirror = near(field, ".CodeMirror")?.CodeMirror; // Also EasyMDE, SimpleMDE and Editor.md.
    return mirror && [() => mirror.getValue(), (value) => mirror.setValue(value)];
  },
];

const editorOf = (field) => EDITORS.map((find) => find(field)).find(Boolean);

export const read = (field) => editorOf(field)?.[0]() ?? field.value;

export function write(field, value) {
  editorOf(field)?.[1](value);
  field.value = value;
}

function isReplaced(field) {
  if (field.type === "hidden" || getComputedStyle(field).display === "none") return true;
  const row = field.closest(".form-row");
  return !field.getClientRects().length && Boolean(row?.querySelector("iframe, [contenteditable]"));
}

export const isWritable = (field) => Boolean(editorOf(field)) || !isReplaced(field);

// Many other editors copy their text to the field as it is typed, which shows once it changes.
const first = new WeakMap();
const copying = new WeakSet();

export function isReadable(field) {
  if (!first.has(field)) first.set(field, field.value);
  if (first.get(field) !== field.value) copying.add(field);
  return isWritable(field) || copying.has(field);
}
