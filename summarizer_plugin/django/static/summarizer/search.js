// Suggestions while typing. The form works without them.

for (const input of document.querySelectorAll("input[data-suggest]")) {
  const box = input.parentElement;
  const list = box.querySelector("ul");
  let timer, request;

  function show(suggestions) {
    list.replaceChildren(...suggestions.map(({ title, url }) => {
      const link = document.createElement("a");
      link.textContent = title;
      link.href = url || `${input.form.action.split("?")[0]}?${new URLSearchParams({ q: title })}`;
      const item = document.createElement("li");
      item.append(link);
      return item;
    }));
    list.hidden = !suggestions.length;
  }

  function cancel() {
    clearTimeout(timer);
    request?.abort();
  }

  function close() {
    cancel();
    list.hidden = true;
  }

  async function ask() {
    request = new AbortController();
    try {
      const url = `${input.dataset.suggest}?${new URLSearchParams({ q: input.value })}`;
      const response = await fetch(url, { signal: request.signal });
      show((await response.json()).suggestions ?? []);
    } catch (error) {
      if (error.name !== "AbortError") show([]);
    }
  }

  function typed(event) {
    cancel();
    // Pinyin that an input method has yet to convert is not a query.
    if (!event.isComposing) timer = setTimeout(ask, 150);
  }

  input.addEventListener("input", typed);
  input.addEventListener("compositionend", typed);
  // Safari does not focus a clicked link, so the list would close before the click landed.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("focusout", (event) => box.contains(event.relatedTarget) || close());
  box.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
    } else if (event.key === "Escape") {
      input.focus();
      close();
    } else {
      return;
    }
    event.preventDefault();
  });
}
