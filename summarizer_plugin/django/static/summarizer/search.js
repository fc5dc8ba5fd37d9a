// Suggestions while typing, as a combobox: the focus never leaves the input. The form works
// without them.

document.querySelectorAll("input[data-suggest]").forEach((input, number) => {
  const list = input.parentElement.querySelector("ul");
  let timer, request;

  list.id = `summarizer-suggestions-${number}`;
  list.setAttribute("role", "listbox");
  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  input.setAttribute("aria-expanded", "false");

  const options = () => [...list.querySelectorAll("a")];
  const chosen = () => options().find((each) => each.getAttribute("aria-selected") === "true");

  function choose(option) {
    for (const each of options()) each.setAttribute("aria-selected", each === option);
    if (option) input.setAttribute("aria-activedescendant", option.id);
    else input.removeAttribute("aria-activedescendant");
  }

  function show(suggestions) {
    const before = chosen()?.href;
    list.replaceChildren(...suggestions.map(({ title, url }, place) => {
      const link = document.createElement("a");
      link.textContent = title;
      link.href = url || `${input.form.action.split("?")[0]}?${new URLSearchParams({ q: title })}`;
      link.id = `${list.id}-${place}`;
      link.tabIndex = -1;
      link.setAttribute("role", "option");
      const item = document.createElement("li");
      item.setAttribute("role", "presentation");
      item.append(link);
      return item;
    }));
    choose(options().find((each) => each.href === before));
    list.hidden = !suggestions.length;
    input.setAttribute("aria-expanded", !list.hidden);
  }

  function cancel() {
    clearTimeout(timer);
    request?.abort();
  }

  function close() {
    cancel();
    show([]);
  }

  async function ask() {
    cancel();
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
    choose(undefined);
    // Pinyin that an input method has yet to convert is not a query.
    if (!event.isComposing) timer = setTimeout(ask, 150);
  }

  input.addEventListener("input", typed);
  input.addEventListener("compositionend", typed);
  input.addEventListener("blur", close);
  // Keeps the focus in the input, or the list would close before the click landed.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && list.hidden) {
      ask();
    } else if (step) {
      const stops = [undefined, ...options()];
      choose(stops.at((stops.indexOf(chosen()) + step) % stops.length));
    } else if (event.key === "Enter" && chosen()) {
      chosen().click();
    } else if (event.key === "Escape" && !list.hidden) {
      close();
    } else {
      return;
    }
    event.preventDefault();
  });
  addEventListener("pagehide", close);
});

// After Back, a browser shows the form as it was left, above the results of an earlier search.
addEventListener("pageshow", (event) => {
  if (event.persisted) document.querySelectorAll("form.summarizer-form").forEach((f) => f.reset());
});
