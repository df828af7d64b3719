// Rolls the trees that hexfolio.dice parsed, as dice/roll.py does, and keeps the tray of rolls.
window.hexDice = (() => {
  "use strict";
  const KEPT = 50;
  // The script's address differs between the editions, so the referee's rolls stay in theirs.
  const STORE = `hexfolio-rolls ${document.currentScript.src.split("?")[0]}`;
  const tray = () => document.querySelector(".tray");
  let rolls = [];

  const die = (faces) => 1 + Math.floor(Math.random() * faces);

  // Each die that is thrown is added to `thrown`.
  function roll(tree, thrown = []) {
    if (typeof tree === "number") return tree;
    const [kind, first, second, keep, explosions] = tree;
    if (kind === "+") return roll(first, thrown) + roll(second, thrown);
    if (kind === "*") return roll(first, thrown) * roll(second, thrown) + 0;
    if (kind === "in") return Number(roll(["d", 1, second, 0, 0], thrown) <= first);
    const shown = Array.from({ length: first }, () => {
      let total = 0;
      for (let again = 0, face = second; again <= explosions && face === second; again++) {
        total += face = die(second);
      }
      return total;
    });
    thrown.push(...shown);
    shown.sort((a, b) => a - b);
    const kept = keep >= 0 ? shown.slice(-keep) : shown.slice(0, -keep);
    return kept.reduce((a, b) => a + b);
  }

  function element(tag, name, ...children) {
    const made = document.createElement(tag);
    if (name) made.className = name;
    made.append(...children);
    return made;
  }

  function makeButtons(root) {
    for (const dice of root.querySelectorAll(".dice")) {
      dice.setAttribute("role", "button");
      dice.tabIndex = 0;
    }
  }

  function rollInPlace(dice) {
    const tree = JSON.parse(dice.dataset.dice);
    const thrown = [];
    const value = roll(tree, thrown);
    const isChance = tree[0] === "in";
    const result = isChance ? tray().dataset[value ? "yes" : "no"] : String(value);
    const faces = isChance || (thrown.length > 1 && thrown.length <= 12) ? thrown.join(" ") : "";
    if (dice.nextSibling?.className !== "dice-result") dice.after(element("output", "dice-result"));
    dice.nextSibling.replaceChildren(element("b", "", result));
    dice.nextSibling.title = faces;
    remember(dice.textContent, faces ? `${result} (${faces})` : result);
  }

  function remember(what, result) {
    keep([[what, result], ...rolls].slice(0, KEPT));
  }

  function keep(kept) {
    rolls = kept;
    const line = ([what, result]) => [element("span", "tray-what", `${what}: `), result];
    tray().hidden = !rolls.length;
    tray().querySelector(".tray-last").replaceChildren(...rolls.slice(0, 1).flatMap(line));
    tray().querySelector("ol").replaceChildren(...rolls.map((r) => element("li", "", ...line(r))));
    try {
      sessionStorage.setItem(STORE, JSON.stringify(rolls));
    } catch {
      // Without storage, the tray lasts as long as the page.
    }
  }

  async function copy(button) {
    try {
      await navigator.clipboard.writeText(rolls.map((one) => one.join(": ")).join("\n"));
    } catch {
      // The clipboard is closed to pages that are not served over HTTPS.
      getSelection().selectAllChildren(tray().querySelector("ol"));
      if (!document.execCommand("copy")) return;
    }
    button.dataset.words ??= button.textContent;
    button.textContent = tray().dataset.copied;
    setTimeout(() => (button.textContent = button.dataset.words), 1500);
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest(".dice")) rollInPlace(target.closest(".dice"));
    else if (target.matches(".tray-copy")) copy(target);
    else if (target.matches(".tray-clear")) keep([]);
  });

  document.addEventListener("keydown", (event) => {
    if (event.target.matches(".dice") && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      event.target.click();
    }
  });

  document.addEventListener("DOMContentLoaded", () => {
    makeButtons(document);
    try {
      keep(JSON.parse(sessionStorage.getItem(STORE)) ?? []);
    } catch {
      keep([]);
    }
  });

  return { roll, remember, element, makeButtons, words: () => tray().dataset };
})();
