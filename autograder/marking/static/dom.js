// Build elements. Strings always become text; only `inert` takes HTML, which the server has cleaned.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** An element such as `h("button.plain", { onclick }, "Undo")`. Empty children are left out. */
export function h(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

export const fill = (element, ...children) => element.replaceChildren(...present(children));
export const inert = (name, html) => h(name, { innerHTML: html });
export const kbd = (key) => h("kbd", {}, key);
export const points = (value) => String(Math.round(value * 1e4) / 1e4);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const when = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function setStatus(text, kind = "") {
  Object.assign(byId("status"), { textContent: text, className: kind });
}

/** Show a message at the top of the page until the next one. With no children, remove it. */
export function showAlert(...children) {
  fill(byId("alert"), children);
  byId("alert").hidden = !children.length;
}

export function showDialog(title, ...children) {
  const dialog = byId("dialog");
  const close = h("button.plain", { type: "button", onclick: () => dialog.close() }, "Close ", kbd("Esc"));
  fill(dialog, h("div.spread", {}, h("h2", {}, title), close), children);
  if (!dialog.open) dialog.showModal();
  return dialog;
}
