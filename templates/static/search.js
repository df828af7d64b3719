// Search over the edition's own text, which comes as scripts so that it works from file://.
(() => {
  "use strict";
  const button = document.querySelector(".hf-find");
  if (!button) return;
  const { root, shards, none, found, close } = button.dataset;
  const SHOWN = 30;
  const documents = [];
  let loaded = 0;
  let dialog, input, status, list;

  // Lower case with no accents, and of the same length, so that an offset holds in both texts.
  const STRUCK = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "s", æ: "a", œ: "o", þ: "t", ς: "σ", "’": "'" };
  const folded = new Map();
  function foldLetter(letter) {
    if (!folded.has(letter)) {
      const plain = /[\uac00-\ud7a3]/.test(letter) ? letter : letter.normalize("NFD")[0].toLowerCase()[0];
      folded.set(letter, STRUCK[plain] ?? plain);
    }
    return folded.get(letter);
  }
  const fold = (text) => text.replace(/[^\0-\x7f]/g, foldLetter).toLowerCase();

  // Scripts that have no spaces between words match anywhere.
  const LETTER = /[\p{L}\p{N}]/u;
  const UNSPACED = /[\u0e00-\u0eff\u2e80-\u9fff]/;
  function* starts(text, term) {
    for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + 1)) {
      if (!at || !LETTER.test(text[at - 1]) || UNSPACED.test(term)) yield at;
    }
  }
  function weigh(text, term, most) {
    let weight = 0;
    let count = 0;
    for (const at of starts(text, term)) {
      weight += LETTER.test(text[at + term.length] ?? " ") ? 0.5 : 1;
      if (++count === most) break;
    }
    return weight;
  }

  window.hexfolioSearch = (shard) => {
    for (const [url, title, where, names, text, sections] of shard) {
      const headings = fold(sections.map((section) => section[2]).join("\n"));
      documents.push({ url, title, where, text, sections, headings, name: fold(title), names: fold(names), body: fold(text) });
    }
    // While shards pour in, searching after each one would hold the rest up.
    if (++loaded === Number(shards) || !(loaded & (loaded - 1))) show();
  };

  function score(doc, terms, phrase) {
    let total = 0;
    for (const term of terms) {
      const inText = weigh(doc.body, term, 12);
      const weight = 12 * weigh(doc.name, term, 1) + 6 * weigh(doc.names, term, 1) + 4 * weigh(doc.headings, term, 1);
      if (!weight && !inText) return 0;
      total += weight + (3 * inText) / (inText + 0.5 + doc.body.length / 3000);
    }
    if (doc.name === phrase) total += 20;
    return total + (terms.length > 1 && doc.body.includes(phrase) ? 5 : 0) - doc.name.length / 1000;
  }

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  function highlighted(text, terms) {
    const plain = fold(text);
    const spans = terms.flatMap((term) => [...starts(plain, term)].map((at) => [at, at + term.length]));
    const pieces = [];
    let done = 0;
    for (const [start, end] of spans.sort((a, b) => a[0] - b[0] || b[1] - a[1])) {
      if (start < done) continue;
      pieces.push(text.slice(done, start), element("mark", {}, text.slice(start, end)));
      done = end;
    }
    return [...pieces, text.slice(done)];
  }

  function result(doc, terms, phrase) {
    const inTitle = terms.every((term) => weigh(doc.name, term, 1));
    const heading = doc.sections.find((section) => terms.every((term) => weigh(fold(section[2]), term, 1)));
    const hits = [phrase, ...terms].map((term) => starts(doc.body, term).next().value);
    const at = inTitle ? 0 : (heading?.[0] ?? hits.find((hit) => hit !== undefined) ?? 0);
    const section = inTitle ? null : doc.sections.findLast(([offset]) => offset <= at);
    const line = at && doc.text.lastIndexOf("\n", at - 1) + 1;
    const from = at - line > 60 ? Math.min(at, doc.text.indexOf(" ", at - 50) + 1 || at) : line;
    const words = doc.text.slice(from, from + 170).trim().replace(/\n/g, " · ");
    const excerpt = (from > line ? "…" : "") + (doc.text.length > from + 171 ? words.replace(/\s\S*$/, "…") : words);
    const link = element(
      "a",
      { href: root + doc.url + (section?.[1] ? `#${section[1]}` : ""), onclick: () => dialog.close() },
      element("b", {}, ...highlighted(doc.title, terms)),
      element("small", {}, section?.[2] ?? doc.where),
      element("p", {}, ...highlighted(excerpt, terms)),
    );
    return element("li", {}, link);
  }

  function show() {
    const terms = fold(input.value.normalize("NFC")).match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}']*/gu) ?? [];
    const phrase = terms.join(" ");
    const scored = terms.length ? documents.map((doc) => [score(doc, terms, phrase), doc]) : [];
    const ranked = scored.filter(([points]) => points > 0).sort((a, b) => b[0] - a[0] || (a[1].url < b[1].url ? -1 : 1));
    list.replaceChildren(...ranked.slice(0, SHOWN).map(([, doc]) => result(doc, terms, phrase)));
    const waiting = loaded < Number(shards);
    status.textContent = !terms.length ? "" : waiting ? "…" : ranked.length ? `${found}: ${ranked.length}` : none;
  }

  function move(event) {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  }

  function open() {
    if (!dialog) {
      const label = button.textContent;
      input = element("input", { type: "search", placeholder: label, ariaLabel: label, oninput: show });
      status = element("p", { role: "status" });
      list = element("ol", {});
      const shut = element("button", { onclick: () => dialog.close() }, close);
      dialog = element("dialog", { className: "hf-search", ariaLabel: label, onkeydown: move }, input, shut, status, list);
      dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
      document.body.append(dialog);
      for (let n = 0; n < shards; n++) document.head.append(element("script", { src: `${root}static/search/${n}.js` }));
    }
    if (!dialog.open) dialog.showModal();
    input.select();
  }

  button.addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const typing = event.target.closest?.("input, textarea, select, [contenteditable]");
    if ((event.key === "/" && !typing) || (event.key === "k" && (event.ctrlKey || event.metaKey))) {
      event.preventDefault();
      open();
    }
  });
})();
