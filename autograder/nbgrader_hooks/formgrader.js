// Added to each page of the formgrader. See formgrader.py.
(function () {
  // A submission that has no mark has no total either.
  if (window.roundToPrecision) {
    const round = roundToPrecision;
    roundToPrecision = (number, digits) => (number === null ? "–" : round(number, digits));
  }
  if (!window.GradeUI) return;

  // A number box drops the comma of 0,5, and the formgrader then saves the maximum in place of 5.
  for (const box of document.querySelectorAll("input.score, input.extra-credit")) {
    box.type = "text";
    box.inputMode = "decimal";
  }
  const { save, render } = GradeUI.prototype;
  GradeUI.prototype.save = function () {
    const most = this.model.get("max_score");
    for (const [box, limit] of [[this.$score[0], most], [this.$extra_credit[0], Infinity]]) {
      const typed = box.value.trim().replace(",", ".");
      box.setCustomValidity("");
      if (typed && !(/^(\d+\.?\d*|\.\d+)$/.test(typed) && Number(typed) <= limit)) {
        const range = limit === Infinity ? "of 0 or more" : `from 0 to ${most}`;
        box.setCustomValidity(`${box.value} was not saved: give a number ${range}.`);
        this.render();
        box.reportValidity();
        return;
      }
      box.value = typed;
    }
    save.call(this);
  };
  // "Resolve" also confirms a comment or extra credit whose answer has changed.
  GradeUI.prototype.render = function () {
    render.call(this);
    if (this.model.get("needs_manual_grade") && this.model.get("auto_score") !== null) {
      this.$mark_graded.show();
    }
  };
})();
