// The windows that open over the page: the rubric's editor, the notebook, the keys, one's name.

import { counted, fill, h, inert, kbd, points, showAlert, showDialog } from "./dom.js";
import { ask, newChange, post, recall, remember, save } from "./server.js";

const KEYS = [
  ["1 … 9", "Tick or untick a rubric item"],
  ["0", "None of the items"],
  ["Enter", "Save, and go to the next answer that nobody has"],
  ["p", "Type the points: 0.5 and 0,5 are a half"],
  ["c", "Write a comment. ↓ picks an earlier one, and Ctrl+Enter saves"],
  ["a", "Mark identical answers together, or this one alone"],
  ["s", "Skip this answer"],
  ["← →", "The answer before or after, marked or not"],
  ["u", "Undo your last change"],
  ["r", "Change the rubric"],
  ["n", "The whole notebook, and the files handed in"],
  ["Esc", "Leave a box, and then discard what is not saved"],
];

export function showKeys() {
  showDialog("Keys", h("table", {}, KEYS.map(([key, says]) =>
    h("tr", {}, h("td.name", {}, kbd(key)), h("td.wide", {}, says)))));
}

export function askName() {
  const name = h("input", { id: "name", value: recall("marker"), maxLength: 60, ariaLabel: "Your name" });
  const dialog = showDialog("Who is marking?",
    h("p", {}, "The other markers see this name beside each change that you make."),
    h("form.row", { method: "dialog" }, name, h("button.primary", {}, "Start")));
  name.focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    if (name.value.trim()) remember("marker", name.value.trim().toWellFormed());
    resolve();
  }, { once: true }));
}

/** Buttons that download what a student handed in. No such file is ever opened as a page. */
export function fileList(about, files) {
  const download = async (name) => {
    try {
      const href = URL.createObjectURL(await (await post("file", { ...about, name }, { signal: null })).blob());
      h("a", { href, download: name.split("/").pop() }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    } catch (error) {
      showAlert(error.status ? error.message : "The file could not be fetched. Try again.");
    }
  };
  return h("div.row.files", {}, files.map((name) => h("button", { onclick: () => download(name) }, `↓ ${name}`)));
}

export async function showNotebook(about, name) {
  const { cells, files } = await ask("notebook", about);
  showDialog(name, fileList(about, files), cells.map((cell) => inert("div.cell", cell)));
}

/** Edit a question's rubric. `reload` fetches and returns the question as it then stands. */
export function editRubric(about, view, reload) {
  let seen = view.items;
  const [list, refusal] = [h("div"), h("div.bad", { role: "alert" })];
  const total = h("span.quiet");
  const addUp = () => {
    const sum = [...list.children].reduce((sum, row) => sum + Math.max(0, row.read().points.replace(",", ".") || 0), 0);
    total.className = points(sum) === points(view.part.most) ? "quiet" : "waiting";
    total.textContent = Number.isNaN(sum) ? "" : `The items add up to ${points(sum)} of ${points(view.part.most)}.`;
  };
  const add = (item) => {
    const uses = view.uses[item.id] ?? 0;
    const row = h("div.row.edited", {},
      h("input.points", { value: points(item.points), inputMode: "decimal", ariaLabel: "Points" }),
      h("textarea", { value: item.text, rows: 2, maxLength: 500, ariaLabel: "What the answer does" }),
      h("span.quiet", {}, counted(uses, "answer")),
      h("button", { type: "button", onclick: () => (row.remove(), addUp()) }, "Remove"));
    row.read = () => ({ id: item.id, points: row.children[0].value, text: row.children[1].value });
    list.append(row);
    addUp();
    return row;
  };
  const submit = async (event) => {
    event.preventDefault();
    const items = [...list.children].map((row) => row.read());
    try {
      await save(newChange("rubric", { ...about, seen, items }));
      dialog.close();
      await reload();
    } catch (error) {
      if (error.status === 409) seen = (await reload()).items;
      fill(refusal, error.message, error.status === 409 && [
        " It now reads as follows. Saving again replaces it with yours.", itemList(seen)]);
    }
  };
  const itemList = (items) =>
    h("ul", {}, items.map((item) => h("li", {}, `(${points(item.points)}) ${item.text}`)));
  seen.forEach(add);
  const dialog = showDialog(`The rubric, out of ${points(view.part.most)}`,
    h("p.quiet", {}, "Every mark given with this rubric follows the change. Marked answers count as missing a new item until you tick it. Negative points make a deduction. Students see these texts."),
    view.sourceItems && h("div.notice", {}, "The items in the source have changed since marking began. They now read:", itemList(view.sourceItems)),
    h("form", { onsubmit: submit, oninput: addUp }, list, refusal, h("div.row", {},
      h("button", { type: "button", onclick: () => add({ id: "", points: 0.5, text: "" }).children[1].focus() }, "Add an item"),
      h("button.primary", {}, "Save the rubric"), total)));
  list.querySelector("input")?.select();
  list.querySelector("input")?.focus();
}
