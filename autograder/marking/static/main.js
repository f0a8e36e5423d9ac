// Start the page, and choose the screen from the address.

import { AnswerScreen } from "./answer.js";
import { askName, showKeys } from "./dialogs.js";
import { byId, fill, h, showAlert } from "./dom.js";
import { address, showOverview } from "./overview.js";
import { ask, onHub, recall, remember, save, unsaved } from "./server.js";

let [course, screen, busy, moved] = [null, null, false, false];
const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** Carry out one step. Keys pressed meanwhile are dropped: they were not meant for the next answer. */
async function run(step) {
  if (busy) return;
  document.body.ariaBusy = busy = true;
  try {
    await step();
  } catch (error) {
    showAlert(error.message);
  } finally {
    document.body.ariaBusy = busy = false;
  }
  if (moved) run(route);
}

function newScreen(assignment, alone) {
  screen?.close();
  return (screen = new AnswerScreen(assignment, course.marker, run, alone));
}

/** Send what an earlier visit left unsaved. True means that a conflict is now on the screen. */
async function sendUnsaved() {
  for (const change of unsaved().filter(({ body }) => course.assignments.includes(body.assignment))) {
    try {
      await save(change);
    } catch (error) {
      if (error.status === 409 && change.action === "mark") {
        await newScreen(change.body.assignment, false).showConflict(change, error.message);
        return true;
      }
      showAlert(`A change from your last visit was not saved. ${error.message}`);
    }
  }
}

async function signIn() {
  course = await ask("start");
  if (!onHub && !recall("marker")) {
    await askName();
    course = await ask("start");
  }
  Object.assign(byId("marker"), { hidden: false, disabled: onHub, textContent: course.marker });
}

async function route() {
  moved = false;
  if (place().token) {
    remember("token", encodeURIComponent(place().token));
    history.replaceState(null, "", location.pathname);
    course = null;
  }
  if (screen?.hasUnsaved && !confirm("Leave this answer without saving its mark?")) {
    return history.replaceState(null, "", address({ ...screen.about, move: screen.stay }));
  }
  showAlert();
  byId("dialog").close();
  if (!course) {
    await signIn();
    if (await sendUnsaved()) return;
  }
  const { assignment = course.assignments[0], part = "", submission = "", move = "next" } = place();
  screen?.close();
  screen = null;
  fill(byId("main"), h("div.overview", {}, h("a", { href: "#" }, "Overview")));
  document.title = `Marking ${assignment}`;
  if (part || submission) await newScreen(assignment, move === "alone").show({ part, submission, move });
  else await showOverview(assignment, course.assignments);
}

addEventListener("keydown", (event) => {
  if (byId("dialog").open || event.isComposing || !course) return;
  if (event.key === "?" && !event.target.matches("textarea, #who")) return event.preventDefault(), showKeys();
  const action = screen?.view && screen.action(event);
  if (!action) return;
  event.preventDefault();
  // A held Enter would confirm answers that nobody has read.
  if (!event.repeat || event.key.startsWith("Arrow")) run(action);
});
// After a click, Enter should save, and not press the same control again.
addEventListener("click", (event) => event.detail && event.target.closest("button, summary, [type=checkbox]")?.blur());
// What is typed while a save is on its way would be lost with the form.
for (const name of ["beforeinput", "click"]) {
  byId("main").addEventListener(name, (event) => {
    if (busy && event.isTrusted) event.preventDefault(), event.stopPropagation();
  }, true);
}
addEventListener("hashchange", () => ((moved = true), run(route)));
addEventListener("beforeunload", (event) => screen?.hasUnsaved && event.preventDefault());
addEventListener("pagehide", () => screen?.hold([]));
byId("help").onclick = showKeys;
byId("names").onchange = () => run(() => (screen?.view ? screen.refresh() : route()));
byId("marker").onclick = () => run(async () => {
  await askName();
  await signIn();
  if (screen) screen.marker = course.marker;
});
run(route);
