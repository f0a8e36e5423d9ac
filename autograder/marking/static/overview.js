// What is left to do in an assignment.

import { byId, counted, fill, h, points } from "./dom.js";
import { ask, post } from "./server.js";

export const address = (place) => `#${new URLSearchParams(place)}`;

function partsTable(assignment, parts, total) {
  const row = (part) => {
    const move = part.isQuestion || part.left ? "next" : "forward";
    const state = part.left ? `${part.left} left` : part.isQuestion ? "done" : "";
    return h("tr", {},
      h("td", {},
        h("a", { href: address({ assignment, part: part.key, move }) }, part.label),
        part.markers.length > 0 && h("span.quiet", {}, ` ${part.markers.join(", ")} here now`)),
      h("td.number.quiet", {}, `${points(part.most)} pt`),
      part.isQuestion
        ? h("td.bar", {}, h("progress", { max: total || 1, value: total - part.left }))
        : h("td.bar.quiet", {}, part.byHand > 0 && `${part.byHand} set by hand`),
      h(`td.number.${part.left ? "waiting" : "good"}`, {}, state));
  };
  return h("table", {}, parts.map(row));
}

async function showTally(element, assignment) {
  try {
    const { final, others, missing, reasons } = await (await post("tally", { assignment }, { signal: null })).json();
    fill(element,
      h("p", {}, `${final} final, ${others} not final, ${missing} not handed in.`),
      h("table", {}, reasons.map(([note, count]) =>
        h("tr", {}, h("td.number", {}, count), h("td.wide", {}, note)))));
  } catch (error) {
    fill(element, h("p.quiet", {}, error.status ? error.message : "The server did not answer."));
  }
}

export async function showOverview(assignment, assignments) {
  const { total, parts, review } = await ask("overview", { assignment });
  const questions = parts.filter((part) => part.isQuestion);
  const exercises = parts.filter((part) => !part.isQuestion);
  const left = questions.reduce((sum, part) => sum + part.left, 0);
  const tally = h("div", { id: "tally" }, h("p.quiet", {}, "Checking every submission…"));
  const refusal = h("p.bad", { role: "alert" });
  const who = h("input", { id: "who", placeholder: "Id, address or name", ariaLabel: "Student", required: true });
  const find = async (event) => {
    event.preventDefault();
    try {
      const { submission } = await ask("find", { assignment, text: who.value });
      location.hash = address({ assignment, submission, move: "alone" });
    } catch (error) {
      refusal.textContent = error.message;
    }
  };
  fill(byId("place"), assignments.map((name) =>
    name === assignment ? h("b", {}, name) : h("a", { href: address({ assignment: name }) }, name)));
  fill(byId("main"), h("div.overview", {},
    h("div.spread", {},
      h("h1", {}, total + review.length === 0 ? "Nothing is graded yet"
        : left ? `${counted(left, "answer")} left to mark` : "No written answer is left to mark"),
      h("form.row", { onsubmit: find }, who, h("button", {}, "Open a student"))),
    refusal,
    total + review.length === 0 && h("p", {}, `Collect the work, and run mva grade ${assignment}.`),
    questions.length > 0 && [h("h2", {}, "Written questions"), partsTable(assignment, questions, total)],
    review.length > 0 && [
      h("h2", {}, `Needs review (${review.length})`),
      h("table", {}, review.map(({ id, name, causes }) => h("tr", {},
        h("td.name", {}, h("a", { href: address({ assignment, submission: id, move: "alone" }) }, name)),
        h("td.wide", {}, causes.map((cause) => h("div", {}, cause))))))],
    h("h2", {}, "Marks"), tally,
    exercises.length > 0 && [
      h("h2", {}, "Exercises"),
      h("p.quiet", {}, "These are scored automatically. Open one to read the code or to change a score."),
      partsTable(assignment, exercises, total)]));
  showTally(tally, assignment);
}
