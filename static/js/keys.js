// Shortcuts are declared in the markup: pressing x acts on the nearest element with data-key="x".

const OFF = "shortcuts-off";
const FIELDS = "input:not([type=checkbox]), select, textarea";

const toggle = document.getElementById("shortcuts-on");
toggle.checked = !localStorage.getItem(OFF);
toggle.addEventListener("change", () => localStorage.setItem(OFF, toggle.checked ? "" : "yes"));

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.target.matches(FIELDS)) {
    if (event.key === "Escape") stopTyping(event.target);
  } else if (toggle.checked && press(event)) {
    event.preventDefault();
  }
});

function press({ key, repeat, shiftKey }) {
  if (key === "j" || key === "k") return step(key === "j" ? 1 : -1);
  // A key held down must not decide the next question too, nor Caps Lock approve a letter.
  if ((repeat && /^\w$/.test(key)) || (key === "A" && !shiftKey)) return false;
  const target = targetFor(key === "=" ? "+" : key);
  if (!target) return false;
  if (target.matches(FIELDS)) {
    target.closest("details")?.setAttribute("open", "");
    target.focus();
    target.select?.();
  } else if (key === "A" && !isOnScreen(target)) {
    target.focus(); // the first press shows the letter, and the second approves it
  } else {
    target.click();
  }
  return true;
}

function isOnScreen(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}

function targetFor(key) {
  const card = document.querySelector(".card.selected");
  const pane = document.querySelector(".pane.active");
  return [...document.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)].find(
    (each) =>
      [null, card].includes(each.closest(".card")) &&
      [null, pane].includes(each.closest(".pane")) &&
      (each.matches(FIELDS) || each.checkVisibility()),
  );
}

function step(by) {
  const items = [...document.querySelectorAll("[data-item]")].filter((each) => each.checkVisibility());
  const current = items.findIndex((each) => each.matches(".selected, :focus"));
  items[current < 0 ? 0 : current + by]?.focus();
  return items.length > 0;
}

function stopTyping(field) {
  field.closest(".actions details")?.removeAttribute("open");
  field.blur();
  field.closest("[data-item]")?.focus();
}
