// Pointing at a value on the page fills in the form that asked for it.

let form = null;
let start = null;

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-point]")) return;
  stop();
  form = target.closest("form");
  document.getElementById(`pane-${form.elements.side.value}`).classList.add("pointing");
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && stop());

document.addEventListener("pointerdown", (event) => {
  const overlay = event.target.closest(".pointing .sheet svg");
  if (!overlay) return;
  event.preventDefault();
  overlay.setPointerCapture(event.pointerId);
  start = fractions(event, overlay);
});

document.addEventListener("pointermove", (event) => {
  const overlay = start && event.target.closest(".pointing .sheet svg");
  if (overlay) draw(overlay, boxTo(event, overlay));
});

document.addEventListener("pointerup", async (event) => {
  const sheet = event.target.closest(".pointing .sheet");
  if (sheet?.matches(".text")) {
    const text = getSelection().toString().trim();
    if (text) fill({ text, file: "", page: "", box: "" });
  } else if (sheet && start) {
    const overlay = sheet.querySelector("svg");
    const query = new URLSearchParams({ ...sheet.dataset, box: boxTo(event, overlay) });
    start = null;
    try {
      const found = await (await fetch(`${sheet.closest(".pane").dataset.url}words/?${query}`)).json();
      draw(overlay, found.box);
      fill(found);
    } catch {
      document.getElementById("offline").hidden = false;
    }
  }
});

function fill({ text, ...place }) {
  if (!form) return;
  for (const [name, value] of Object.entries(place)) form.elements[name].value = value;
  Object.assign(form.elements.value, { value: text, placeholder: "No words were read there. Type it." });
  form.elements.value.focus();
  stop();
}

function stop() {
  document.querySelector(".pointing")?.classList.remove("pointing");
  form = start = null;
}

function fractions({ clientX, clientY }, overlay) {
  const { left, top, width, height } = overlay.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height].map((n) => Math.min(Math.max(n, 0), 1));
}

function boxTo(event, overlay) {
  const [[x0, y0], [x1, y1]] = [start, fractions(event, overlay)];
  return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
}

function draw(overlay, [left, top, right, bottom]) {
  const edges = { x: left, y: top, width: right - left, height: bottom - top };
  const lasso = overlay.querySelector(".lasso");
  for (const [name, size] of Object.entries(edges)) lasso.setAttribute(name, `${size * 100}%`);
}
