// The calculator of a worksheet. It works nothing out: the build has, for every combination.
(() => {
  // Which of an input's values is picked; -1 for a typed number that is not among them.
  function position(field) {
    const number = field.querySelector("[type=number]");
    if (number) {
      return number.validity.valid ? Math.round((number.value - number.min) / number.step) : -1;
    }
    const list = field.querySelector("select");
    if (list) return list.selectedIndex;
    const picked = field.querySelector(":checked");
    return picked?.type === "radio" ? Number(picked.value) : Number(Boolean(picked));
  }

  function keepTogether(field, changed) {
    const [number, slider] = field.querySelectorAll("input");
    if (changed === slider) {
      number.value = Number((Number(number.min) + slider.value * number.step).toFixed(4));
    } else if (number.validity.valid) {
      slider.value = position(field);
    }
    number.setAttribute("aria-invalid", !number.validity.valid);
    field.querySelector(".worksheet-fault").textContent = number.validationMessage;
  }

  function start(form) {
    const outputs = JSON.parse(document.getElementById(form.dataset.answers).textContent);
    const fields = new Map([...form.querySelectorAll("[data-input]")].map((f) => [f.dataset.input, f]));
    const places = form.querySelectorAll(".worksheet-answer");
    const shown = [];

    function update(event) {
      const field = event?.target.closest(".worksheet-slider");
      if (field) keepTogether(field, event.target);
      outputs.forEach(({ uses, answers }, which) => {
        let at = 0;
        for (const input of uses.map((name) => fields.get(name))) {
          at = position(input) < 0 ? NaN : at * input.dataset.count + position(input);
        }
        const answer = answers[at] ?? "?";
        if (answer === shown[which]) return;
        places[which].innerHTML = shown[which] = answer;
        places[which].classList.toggle("worksheet-words", places[which].textContent.length > 12);
        window.hexDice?.makeButtons(places[which]);
      });
    }

    form.addEventListener("input", update);
    form.addEventListener("submit", (event) => event.preventDefault());
    form.parentElement.querySelector("details")?.removeAttribute("open");
    form.hidden = false;
    update();
  }

  document.querySelectorAll(".worksheet-calculator").forEach(start);
})();
