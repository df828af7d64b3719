// A click on a room shows its entry at the foot of the map, which stays in sight.
// Without this script, the same click jumps to the entry in the key.
(() => {
  "use strict";

  function close(level) {
    level.querySelector(".dungeon-card")?.remove();
    level.querySelector(".chosen")?.classList.remove("chosen");
  }

  function show(level, room, entry) {
    close(level);
    room.classList.add("chosen");

    const copy = entry.cloneNode(true);
    for (const part of [copy, ...copy.querySelectorAll("[id]")]) part.removeAttribute("id");
    copy.querySelector(".room-number").href = `#${entry.id}`;

    const button = document.createElement("button");
    button.textContent = "×";
    button.setAttribute("aria-label", level.dataset.close);
    button.addEventListener("click", () => {
      close(level);
      room.focus({ preventScroll: true });
    });

    const card = document.createElement("div");
    card.className = "dungeon-card";
    card.tabIndex = -1;
    card.append(button, copy);
    card.addEventListener("keydown", (event) => event.key === "Escape" && button.click());
    level.querySelector(".dungeon-map").append(card);
    card.focus({ preventScroll: true });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest(".dungeon-sheet a, .dungeon-card .room-exits a");
    const href = link?.getAttribute("href");
    if (!href?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const entry = document.getElementById(href.slice(1));
    const level = entry.closest(".dungeon-level");
    const room = level.querySelector(`.dungeon-sheet a[href="${href}"]`);
    event.preventDefault();
    const byStairs = !level.contains(link);
    if (byStairs) close(link.closest(".dungeon-level"));
    show(level, room, entry);
    if (byStairs) room.scrollIntoView({ block: "center", inline: "center" });
  });
})();
