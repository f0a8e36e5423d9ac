// The screen on which one answer is read and marked.

import { editRubric, fileList, showNotebook } from "./dialogs.js";
import { byId, counted, fill, h, inert, kbd, points, setStatus, showAlert, when } from "./dom.js";
import { MarkForm } from "./form.js";
import { address } from "./overview.js";
import { ask, forget, newChange, post, save } from "./server.js";

const RENEW_MS = 20000;

function answerOf(about, { answer, others, pending, manual, comment }) {
  if (answer.cause) {
    return [h("div.notice", {}, h("b", {}, "The grader could not read this submission. "), answer.cause),
      h("p", {}, "Mend the files and grade again, or read them and give each score here."),
      fileList(about, answer.files)];
  }
  const absent = answer.isBlank ? "This answer is blank." : `No answer was found in its place. Look in ${answer.elsewhere || "the whole notebook"}.`;
  return [
    pending && (manual !== null || comment) && h("div.notice", {}, "This work has changed since it was marked. Check the mark, and save it again."),
    answer.doubt && h("div.notice", {}, answer.doubt),
    answer.verdict && h("pre.output.verdict", {}, answer.verdict),
    answer.html ? inert("div.answer", answer.html) : h("div.answer.quiet", {}, absent),
    answer.files && fileList(about, answer.files),
    others.some(({ answers, cells }) => answers.length + cells.length) && [
      h("h3", {}, "What else they wrote, in case the answer is there"),
      others.map(({ name, answers, cells }) => h("details", { open: true }, h("summary", {}, name),
        cells.length > 0 && h("details.stray", { open: !answer.isBlank },
          h("summary", {}, `${counted(cells.length, "cell")} with their own text or comments`),
          cells.map((html) => inert("div.cell", html))),
        answers.map(({ label, html }) => h("div.other", {}, h("span.quiet", {}, label), inert("div.cell", html)))))],
    answer.figures?.length > 0 && [h("h3", {}, "From the student's notebook"), answer.figures.map((html) => inert("div.cell", html))],
  ];
}

export class AnswerScreen {
  /** `run` carries out one step at a time. `alone` goes through one submission, and not the class. */
  constructor(assignment, marker, run, alone) {
    Object.assign(this, { assignment, marker, run, alone, conflict: null });
    this.timer = setInterval(() => this.hold(Object.keys(this.view?.card?.stamps ?? {})), RENEW_MS);
  }

  hold(members) {
    if (this.view) post("hold", { ...this.about, members }, { keepalive: !members.length }).catch(() => {});
  }

  close() {
    clearInterval(this.timer);
  }

  get about() {
    return { assignment: this.assignment, part: this.view.part.key, submission: this.view.card?.id ?? "" };
  }

  get stay() {
    return this.alone ? "alone" : "here";
  }

  get hasUnsaved() {
    return Boolean(this.form?.isChanged);
  }

  async show(place) {
    const shown = this.view && [this.view.part.key, this.view.card?.id].join();
    this.view = await ask("view", { assignment: this.assignment, ...place });
    this.form = this.view.card && new MarkForm(this.view);
    history.replaceState(null, "", address({ ...this.about, move: this.view.card ? this.stay : "next" }));
    this.draw();
    if (shown !== [this.view.part.key, this.view.card?.id].join()) scrollTo(0, 0);
    if (this.form && !this.view.items.length && this.view.card.pending) this.focus(this.form.points);
  }

  focus(box) {
    box.focus({ preventScroll: box === this.form.points });
    if (box === this.form.points) box.select();
  }

  /** Go to another answer, unless that would drop something. */
  async go(place) {
    if (this.hasUnsaved) return showAlert("This mark is not saved. Press Enter to save it, or Esc to discard it.");
    showAlert();
    await this.show({ ...this.about, ...place });
  }

  step(move) {
    if (!this.alone) return this.go({ move });
    const { sheet, part } = this.view;
    const at = sheet.findIndex((row) => row.key === part.key);
    const ahead = [...sheet.slice(at + 1), ...sheet.slice(0, at + 1)];
    const to = { next: ahead.find((row) => row.pending) ?? part, forward: ahead[0], back: sheet.at(at - 1) }[move];
    return this.go({ part: to.key, move: "alone" });
  }

  async submit() {
    const { form, view: { card, items } } = this;
    if (form && (form.isChanged || card.pending)) {
      const change = newChange("mark", { ...this.about, ...form.values, stamps: form.stamps, seen: items });
      try {
        await save(change);
      } catch (error) {
        if (error.status !== 409) throw error;
        return this.showConflict(change, error.message);
      }
      form.stored = JSON.stringify(form.values);
    }
    await this.step("next");
  }

  /** Show the mark as it now stands, and keep the refused one until the marker has chosen. */
  async showConflict(change, message) {
    const { part, submission, met, seen, comment } = change.body;
    await this.show({ part, submission, move: this.stay });
    document.activeElement.blur();
    const ticked = seen.flatMap((item, at) => (met?.includes(item.id) ? [at + 1] : []));
    const mine = [met && `ticked ${ticked.join(" and ") || "no item"}`, change.body.points && `${change.body.points} points`, comment && `“${comment}”`];
    this.conflict = change;
    showAlert(h("span", {}, h("b", {}, message), ` The form shows what is stored now. Yours is not saved: ${mine.filter(Boolean).join("; ")}.`),
      h("button", { onclick: () => this.settle(false) }, "Keep what is stored ", kbd("k")),
      h("button", { onclick: () => this.settle(true) }, "Put mine back in the form ", kbd("m")));
  }

  settle(withMine) {
    if (withMine) {
      this.form.set(this.conflict.body);
      this.form.together.checked = Object.keys(this.conflict.body.stamps).length > 1;
    }
    forget(this.conflict);
    this.conflict = null;
    setStatus(withMine ? "Enter saves yours" : "");
    showAlert();
  }

  async undo(entry) {
    if (this.hasUnsaved) return this.go();
    entry ??= this.view.history.find((row) => row.marker === this.marker && !row.undone && !row.undoes);
    if (!entry) return showAlert("None of the latest changes here is yours to undo.");
    const { submission } = await save(newChange("undo", { ...this.about, change: entry.id }));
    const to = submission || this.about.submission;
    await this.go({ submission: to, move: to ? this.stay : "next" });
    setStatus("Undone", "good");
  }

  /** Fetch the same answer again, and keep what the marker has filled in. */
  async refresh() {
    const { form } = this;
    await this.show({ ...this.about, move: form ? this.stay : "next" });
    if (form && this.form) this.form.together.checked = form.together.checked;
    if (form?.isChanged) {
      this.form.set(form.values);
      this.form.card.stamps = form.card.stamps; // what was changed meanwhile is still a conflict
    }
    return this.view;
  }

  get commands() {
    const { form, view } = this;
    return {
      Enter: () => this.submit(),
      ArrowLeft: () => this.step("back"),
      ArrowRight: () => this.step("forward"),
      s: () => this.step("next"),
      u: () => this.undo(),
      r: () => view.part.isQuestion && editRubric(this.about, view, () => this.refresh()),
      ...(form && {
        n: () => showNotebook(this.about, view.card.name),
        p: () => this.focus(form.points),
        c: () => this.focus(form.comment),
        a: () => form.together.click(),
        Escape: () => (form.reset(), showAlert()),
      }),
    };
  }

  /** What a key does, given where the focus is. Nothing means that the browser handles it. */
  action({ key, code, target, ctrlKey, metaKey, altKey }) {
    const { form, commands } = this;
    if (this.conflict) return !(ctrlKey || metaKey) && { k: () => this.settle(false), m: () => this.settle(true) }[key];
    if (key === "Enter" && (ctrlKey || metaKey)) return commands.Enter;
    if (ctrlKey || metaKey || altKey) return null;
    const first = form?.suggestions.firstChild;
    if (target === form?.comment) {
      const atEnd = !target.value.slice(target.selectionEnd).includes("\n");
      return { Escape: () => target.blur(), ArrowDown: atEnd && first && (() => first.focus()) }[key];
    }
    if (target === form?.points) {
      if (key === "Escape") return () => target.blur();
      return (key === "Enter" || /^[a-z]$/.test(key) || !target.value) && commands[key];
    }
    if (target.matches(".suggestion") && key.match(/^Arrow(Up|Down)$/)) {
      return () => (key === "ArrowDown" ? target.nextSibling ?? target : target.previousSibling ?? form.comment).focus();
    }
    if (key === "Enter" && target.matches("a, button, summary")) return null;
    // By position too, as a French keyboard has its digits under Shift.
    const digit = /^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1];
    if (digit && form) return this.view.items.length ? () => form.toggle(Number(digit)) : (this.focus(form.points), null);
    return commands[key];
  }

  button(name, key, label, shown = key) {
    const onclick = () => !this.conflict && this.run(this.commands[key]);
    return h(name, { type: "button", onclick }, label, label && " ", shown && kbd(shown));
  }

  draw() {
    const { part, card, left, total, markers } = this.view;
    const model = part.model && [h("h3", {}, "Model answer"), inert("div.model", part.model)];
    fill(byId("place"), h("a", { href: address({ assignment: this.assignment }) }, this.assignment), h("b", {}, part.label),
      !this.alone && h("span.quiet", { id: "left" }, `${left} of ${total} left`),
      markers.length > 0 && h("span.quiet", {}, `with ${markers.join(", ")}`));
    fill(byId("main"), h("div.marking", {},
      h("article", {}, inert("div.prompt", part.prompt), card ? this.card() : this.done(), !part.isQuestion && model),
      h("aside", {},
        this.form?.elements,
        card && h("div.row", {}, this.button("button.primary", "Enter", "Save and next"), this.button("button", "s", "Skip")),
        h("div.row", {},
          this.button("button.plain", "ArrowLeft", "Back", "←"), this.button("button.plain", "ArrowRight", "On", "→"),
          this.button("button.plain", "u", "Undo"), part.isQuestion && this.button("button.plain", "r", "Rubric")),
        this.view.sourceItems && h("div.notice", {}, "The rubric in the source has changed. Open the rubric to compare."),
        part.isQuestion && model,
        this.view.sheet && this.sheet(),
        this.changes())));
  }

  card() {
    const { card, part } = this.view;
    const [last] = card.history;
    const href = address({ ...this.about, move: this.alone ? "here" : "alone" });
    return [
      h("div.spread", {}, h("h2", { id: "student" }, card.name),
        h("div.row", {}, !card.answer.cause && h("a", { href }, this.alone ? "The class's answers" : "All their scores"),
          this.button("button.plain", "n", "Notebook"))),
      card.manual !== null && h("p.good", {}, `Marked ${points(card.manual)} / ${points(part.most)}.`,
        last && ` Last changed here by ${last.marker}, ${when(last.time)}.`),
      card.heldBy && h("div.notice", {}, `${card.heldBy} has this answer open too.`),
      answerOf(this.about, card),
    ];
  }

  done() {
    const { left, markers } = this.view;
    return h("div.done", {},
      h("h2", {}, left ? "Nothing is left for you here" : "Every answer here is marked"),
      left > 0 && h("p", {}, `${counted(left, "answer")} still open with ${markers.join(", ")}.`),
      h("p", {}, h("a", { href: address({ assignment: this.assignment }) }, "See what else is left"), ", or look through the answers with ← and →."));
  }

  sheet() {
    const { sheet, part } = this.view;
    const waiting = sheet.filter((row) => row.pending).length;
    return h("details.sheet", { open: true },
      h(`summary.${waiting ? "waiting" : "good"}`, {}, waiting ? `${counted(waiting, "score")} left in this submission` : "Every score in this submission is settled"),
      h("table", {}, sheet.map((row) => h(row.key === part.key ? "tr.current" : "tr", {},
        h("td.wide", {}, h("a", { href: address({ ...this.about, part: row.key, move: "alone" }) }, row.label)),
        h(row.pending ? "td.number.waiting" : "td.number", {}, `${row.pending || row.score === null ? "?" : points(row.score)} / ${points(row.most)}`)))));
  }

  changes() {
    const { history } = this.view;
    return history.length > 0 && h("details.history", {}, h("summary", {}, "Latest changes"),
      history.map((entry) => h("div.spread", {},
        h("div", {}, entry.undoes && "Undo: ", entry.summary, h("div.quiet", {}, `${entry.marker}, ${when(entry.time)}`)),
        entry.undone ? h("span.quiet", {}, "undone")
          : h("button.plain", { onclick: () => !this.conflict && this.run(() => this.undo(entry)) }, "Undo"))));
  }
}
