// Talk to the server. A change is kept in the browser until the server has answered for it.

import { byId, setStatus, showAlert } from "./dom.js";

const RETRY_MS = 1500;
const TIMEOUT_MS = 20000;
const PREFIX = `mva-marking ${location.pathname} `;
const UNSAVED = `${PREFIX}unsaved `;
const xsrf = document.querySelector("meta[name=xsrf]").content;
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const page = newId();
const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

export const onHub = Boolean(xsrf);
export const recall = (name) => localStorage.getItem(PREFIX + name) ?? "";
export const remember = (name, value) => localStorage.setItem(PREFIX + name, value);

/** The server's answer that it will not do something. Asking again would not help. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** One request, which fails with a Refusal or with any other error if it may work later. */
export async function post(action, body = {}, options = {}) {
  const headers = onHub
    ? { "X-XSRFToken": xsrf }
    : { Authorization: `token ${recall("token")}`, "X-Marker": encodeURIComponent(recall("marker")) };
  const response = await fetch(`api/${action}`, {
    method: "POST",
    headers,
    body: JSON.stringify({ page, names: byId("names").checked, ...body }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...options,
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  if (error && response.status <= 500) throw new Refusal(response.status, error);
  throw Object.assign(new Error(), { reason: error });
}

/** Ask until the server answers, and say so meanwhile. */
export async function ask(action, body, meanwhile = "Trying again.") {
  for (let failed = false; ; failed = true) {
    try {
      const reply = await (await post(action, body)).json();
      if (failed) showAlert();
      return reply;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      showAlert(`${error.reason ?? "There is no connection to the server."} ${meanwhile}`);
      if (body?.request) setStatus("Not saved", "bad");
      await pause();
    }
  }
}

export const forget = (change) => localStorage.removeItem(UNSAVED + change.body.request);
export const newChange = (action, body) => ({ action, body: { ...body, request: newId() } });

/** The changes that an earlier visit could not save. */
export const unsaved = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(UNSAVED))
    .map((key) => JSON.parse(localStorage.getItem(key)));

/** Carry out a change. After a conflict or a lost sign-in it is still kept, until `forget`. */
export async function save(change) {
  localStorage.setItem(UNSAVED + change.body.request, JSON.stringify(change));
  setStatus("Saving…");
  try {
    const meanwhile = "Your change is not saved yet. This browser keeps it, and is trying again.";
    const reply = await ask(change.action, change.body, meanwhile);
    forget(change);
    setStatus("Saved", "good");
    return reply;
  } catch (error) {
    if (error.status === 400 || (error.status === 409 && change.action !== "mark")) forget(change);
    setStatus("Not saved", "bad");
    throw error;
  }
}
