// A search box, where this script's tag stands. Its styles neither reach the page nor are reached.

(() => {
  const script = document.currentScript;
  const words = document.documentElement.lang.startsWith("zh")
    ? { search: "搜索", none: "没有找到相关文章。", failed: "暂时无法搜索。", more: "更多结果",
        count: (n) => `共 ${n} 条结果`, corrected: (q) => `以下是“${q}”的结果` }
    : { search: "Search", none: "Nothing matches.", failed: "Search is unavailable right now.",
        more: "More results", count: (n) => `${n} ${n === "1" ? "result" : "results"}`,
        corrected: (q) => `Showing results for “${q}”` };
  const PAGE = 10;

  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :host { display: block; position: relative; max-width: 36em; }
    * { box-sizing: border-box; }
    input { width: 100%; padding: .45em .7em; font: inherit; color: inherit; background: none;
      border: 1px solid GrayText; border-radius: 6px; }
    section { position: absolute; z-index: 1000; top: calc(100% + 4px); left: 0; min-width: 100%;
      width: min(36em, 100vw - 16px); max-height: 70vh; overflow-y: auto; text-align: start;
      font-size: .95rem; line-height: 1.45; color: CanvasText; background: Canvas;
      border: 1px solid GrayText; border-radius: 6px; box-shadow: 0 6px 20px #0003; }
    ul, p { margin: 0; padding: 0; list-style: none; }
    a, p, button { display: block; padding: .55em .8em; overflow-wrap: anywhere; }
    a { color: inherit; text-decoration: none; border-top: 1px solid #8884; }
    a:hover, a:focus { background: #8882; outline-offset: -2px; }
    strong { display: block; color: LinkText; }
    p, span { font-size: .9em; }
    button { width: 100%; font: inherit; }
    [hidden] { display: none; }`);

  function element(tag, properties = {}, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  const label = script.dataset.placeholder || words.search;
  const input = element("input", { type: "search", placeholder: label, maxLength: 200, part: "input" });
  const status = element("p");
  const list = element("ul");
  const more = element("button", { type: "button" }, words.more);
  const panel = element("section", { hidden: true, part: "results" }, status, list, more);
  const box = element("div", { className: "summarizer-search" });
  input.setAttribute("aria-label", label);
  status.setAttribute("role", "status");
  box.setAttribute("role", "search");
  const root = box.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [styles];
  root.append(input, panel);

  function item(post) {
    // The server escapes the two fields that are HTML.
    const title = post.title_html ? { innerHTML: post.title_html } : { textContent: post.title || post.id };
    const text = post.snippet_html ? { innerHTML: post.snippet_html } : { textContent: post.summary };
    const link = element("a", { tabIndex: 0 }, element("strong", title), element("span", text));
    if (post.url) link.href = post.url;
    return element("li", {}, link);
  }

  let timer, request, page;
  const shown = new Set();

  async function ask(route, parameters) {
    const query = new URLSearchParams({ q: input.value, ...parameters });
    const answer = await fetch(new URL(`${route}?${query}`, script.src), { signal: request.signal });
    if (!answer.ok) throw new Error(answer.status);
    return answer.json();
  }

  async function search(number = 1) {
    cancel();
    if (!input.value.trim()) return close();
    request = new AbortController();
    try {
      const [found, { suggestions }] = await Promise.all([
        ask("search", { page: number, limit: PAGE }),
        number === 1 ? ask("suggest", { limit: 3 }) : { suggestions: [] },
      ]);
      if (number === 1) list.replaceChildren(), shown.clear();
      // A word that is half typed is found only by suggestions, and is no slip.
      const isUnfinished = suggestions.length && (found.corrected || !found.count);
      const posts = (isUnfinished ? suggestions : found.results).filter(({ id }) => !shown.has(id));
      for (const post of posts) shown.add(post.id);
      list.append(...posts.map(item));
      page = number;
      more.hidden = isUnfinished || number * PAGE >= found.count;
      const count = isUnfinished ? `${posts.length}` : `${found.count}${found.count_is_exact ? "" : "+"}`;
      status.textContent = !shown.size ? words.none
        : found.corrected && !isUnfinished ? words.corrected(found.corrected) : words.count(count);
    } catch (error) {
      if (error.name === "AbortError") return;
      list.replaceChildren();
      more.hidden = true;
      status.textContent = words.failed;
    }
    panel.hidden = false;
    // A box at the right of a header opens leftwards.
    const room = document.documentElement.clientWidth - box.getBoundingClientRect().left - 8;
    panel.style.left = `${Math.min(0, room - panel.offsetWidth)}px`;
  }

  function cancel() {
    clearTimeout(timer);
    request?.abort();
  }

  function close() {
    cancel();
    panel.hidden = true;
  }

  function typed(event) {
    cancel();
    // Pinyin that an input method has yet to convert is not a query.
    if (!event.isComposing) timer = setTimeout(search, 150);
  }

  input.addEventListener("input", typed);
  input.addEventListener("compositionend", typed);
  more.addEventListener("click", () => (list.lastChild.firstChild.focus(), search(page + 1)));
  root.addEventListener("keydown", (event) => {
    event.stopPropagation(); // The page cannot see that this is an input, and may have shortcuts.
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape" && !panel.hidden) {
      input.focus();
      close();
    } else if ((event.key === "Enter" && event.target === input) || (step && panel.hidden)) {
      search();
    } else if (step) {
      const stops = [input, ...panel.querySelectorAll("a, button:not([hidden])")];
      stops.at((stops.indexOf(root.activeElement) + step) % stops.length).focus();
    } else {
      return;
    }
    event.preventDefault();
  });
  for (const name of ["pointerdown", "focusin"]) {
    document.addEventListener(name, (event) => event.target === box || close());
  }

  function place() {
    if (script.closest("body")) script.before(box);
    else document.body.prepend(box);
  }
  if (document.body) place();
  else addEventListener("DOMContentLoaded", place);
})();
