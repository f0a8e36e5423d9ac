// The form in which one answer is marked: rubric items, points and a comment.

import { counted, fill, h, inert, kbd, points } from "./dom.js";

const MOST_SUGGESTIONS = 5;

export class MarkForm {
  constructor({ card, items, part, comments }) {
    Object.assign(this, { card, items, part, comments });
    this.list = h("div.items");
    this.points = h("input.points", { id: "points", inputMode: "decimal", autocomplete: "off", oninput: () => this.typed() });
    this.comment = h("textarea", { id: "comment", rows: 2, maxLength: 10000, oninput: () => this.suggest() });
    this.together = h("input", { id: "together", type: "checkbox", checked: true });
    this.suggestions = h("div.suggestions");
    this.remark = h("span.quiet");
    this.reset();
  }

  /** Show the mark as the gradebook has it. A blank answer starts with no item met. */
  reset() {
    const { card } = this;
    const blank = card.answer.isBlank && card.manual === null;
    const own = card.met ? card.adjustment !== 0 : card.manual !== null;
    this.set({
      met: card.met ?? (blank && this.items.length ? [] : null),
      points: own ? points(card.manual) : blank && !this.items.length ? "0" : "",
      comment: card.comment,
    });
    this.adjustment = card.adjustment;
    this.draw();
    this.stored = JSON.stringify(this.values);
  }

  set(values) {
    this.met = values.met && new Set(values.met.filter((id) => this.items.some((item) => item.id === id)));
    this.points.value = values.points;
    this.comment.value = values.comment;
    this.typed();
    this.suggest();
  }

  get values() {
    return { met: this.met && [...this.met].sort(), points: this.points.value.trim(), comment: this.comment.value };
  }

  get isChanged() {
    return JSON.stringify(this.values) !== this.stored;
  }

  get stamps() {
    const { id, stamps } = this.card;
    return this.together.checked ? stamps : { [id]: stamps[id] };
  }

  get sum() {
    return this.items.reduce((sum, item) => sum + (this.met?.has(item.id) ? item.points : 0), 0);
  }

  within(value) {
    return Math.max(0, Math.min(this.part.most, value));
  }

  typed() {
    const value = Number(this.points.value.replace(",", "."));
    this.adjustment = this.met && this.points.value.trim() && Number.isFinite(value) ? value - this.sum : 0;
    this.draw();
  }

  /** Tick or untick the item of this number. 0 says that the answer meets none. */
  toggle(number) {
    const item = this.items[number - 1];
    if (number === 0) {
      this.met = this.met?.size === 0 ? null : new Set();
      this.adjustment = 0;
    } else if (item) {
      this.met ??= new Set();
      if (!this.met.delete(item.id)) this.met.add(item.id);
    } else return;
    this.points.value = this.adjustment ? points(this.within(this.sum + this.adjustment)) : "";
    this.draw();
  }

  draw() {
    const choice = (number, chosen, text, worth) =>
      h("button.item", { type: "button", ariaPressed: String(chosen), onclick: () => this.toggle(number) },
        kbd(number < 10 ? String(number) : " "), text, h("span.number", {}, worth));
    fill(this.list, this.items.length > 0 && [
      this.items.map((item, at) => choice(at + 1, Boolean(this.met?.has(item.id)), inert("div", item.html),
        `${item.points < 0 ? "−" : "+"}${points(Math.abs(item.points))}`)),
      choice(0, this.met?.size === 0, h("div", {}, "None of these"), "0")]);
    const { auto, extra } = this.card;
    this.points.placeholder = this.met ? points(this.within(this.sum)) : auto === null ? "" : points(auto);
    this.remark.textContent = [
      this.met && this.adjustment && `items ${points(this.sum)}, adjusted by ${points(this.adjustment)}`,
      !this.part.isQuestion && auto !== null && `automatic: ${points(auto)}`,
      extra && `extra credit: ${points(extra)}`,
    ].filter(Boolean).join("; ");
  }

  /** Offer the comments of this question that hold the words of the line being typed. */
  suggest() {
    const lines = this.comment.value.split("\n");
    const words = lines.pop().toLowerCase().split(/\s+/);
    const fits = (text) => !this.comment.value.includes(text) && words.every((word) => text.toLowerCase().includes(word));
    const use = (text) => {
      this.comment.value = [...lines, text].join("\n");
      this.suggest();
    };
    fill(this.suggestions, this.comments.filter(fits).slice(0, MOST_SUGGESTIONS).map((text) =>
      h("button.suggestion", { type: "button", title: text, onclick: () => use(text) }, text)));
  }

  get elements() {
    const same = Object.keys(this.card.stamps).length;
    return [
      this.list,
      h("div.row", {}, h("label", { htmlFor: "points" }, kbd("p"), " Points"), this.points,
        h("b", {}, `/ ${points(this.part.most)}`), this.remark),
      h("label", { htmlFor: "comment" }, kbd("c"), " Comment for the student"),
      this.comment,
      this.suggestions,
      same > 1 && h("label.notice", {}, this.together, " ", kbd("a"),
        ` Give this mark to all ${counted(same, this.card.answer.isBlank ? "blank answer" : "identical answer")}`),
    ];
  }
}
