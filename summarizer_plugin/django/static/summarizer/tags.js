// Reads and adds to the form's tags, whichever widget holds them.

// Django's two-list widget holds the chosen rows in its second list, whether selected or not.
const isTwoLists = (field) => Boolean(window.SelectBox?.cache[field.id]);

export function chosenTags(fields, isJson) {
  const [field] = fields;
  if (field.options) {
    return [...(isTwoLists(field) ? field.options : field.selectedOptions)].map((o) => o.value);
  }
  if (field.type === "checkbox") return fields.filter((f) => f.checked).map((f) => f.value);
  try {
    if (isJson) return [JSON.parse(field.value) ?? []].flat();
  } catch {
    // Half-typed JSON is read as a plain list.
  }
  return field.value.split(/[,，、;；\n]/).map((name) => name.trim()).filter(Boolean);
}

export function addTag(fields, isJson, { name, value }) {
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
      const label = document.createElement("label");
      label.append(box, ` ${name}`);
      fields.at(-1).closest("label").after(label);
    }
    box.checked = true;
  } else {
    const tags = [...chosenTags(fields, isJson), value];
    field.value = isJson ? JSON.stringify(tags) : tags.join(", ");
  }
  field.dispatchEvent(new Event("change", { bubbles: true }));
}
