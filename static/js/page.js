// Small behaviours that any page can ask for with a data attribute.

import "./keys.js";

const byId = (id) => document.getElementById(id);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.opens) byId(button.dataset.opens).showModal();
  if (button?.dataset.fills) byId(button.dataset.fills).value = button.value;
});

document.addEventListener("change", ({ target }) => {
  if ("submits" in target.dataset) target.form.requestSubmit();
});

document.addEventListener("input", ({ target }) => {
  const mirror = target.id && document.querySelector(`[data-mirrors="${CSS.escape(target.id)}"]`);
  if (mirror) mirror.textContent = target.value;
});

// An upload can take a while, and a second click would open a second deal.
document.addEventListener("submit", ({ target, submitter }) => {
  if (!(target.dataset.busy && submitter)) return;
  const label = submitter.textContent;
  Object.assign(submitter, { textContent: target.dataset.busy, disabled: true });
  const restore = () => Object.assign(submitter, { textContent: label, disabled: false });
  addEventListener("pageshow", restore, { once: true });
});

// A list that refreshes itself waits while a person is choosing from one of its menus.
document.addEventListener("htmx:beforeRequest", (event) => {
  const polls = event.target.getAttribute("hx-trigger")?.startsWith("every");
  if (polls && event.target.querySelector("select:focus")) event.preventDefault();
});

for (const name of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(name, () => (byId("offline").hidden = false));
}
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) byId("offline").hidden = true;
});
