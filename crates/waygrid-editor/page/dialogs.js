// Notices and questions.

import { find, make, prose } from "../../waygrid-draw/page/board/dom.js";
import { messageOf } from "./engine.js";

let timer = 0;

/**
 * Shows a line for a while.
 * @param {string} text
 * @param {{ label: string, run: () => void }} [action]
 */
export function notify(text, action) {
  const notice = find("notice", HTMLElement);
  const hide = () => notice.replaceChildren();
  const button = make("button", "", action?.label ?? "");
  button.addEventListener("click", () => (hide(), action?.run()));
  notice.replaceChildren(make("span", "", ...prose(text)), action ? button : "");
  clearTimeout(timer);
  timer = setTimeout(hide, (action ? 9000 : 2500) + 40 * text.length);
}

/** @param {unknown} error Is told, unless it is only that a search was cancelled. */
export function complain(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) notify(messageOf(error));
}

/**
 * @template {string} Answer
 * @param {string} title
 * @param {string | HTMLElement} body
 * @param {Answer[]} answers The first has the focus.
 * @returns {Promise<Answer | undefined>}
 */
export function ask(title, body, answers) {
  const dialog = find("question-dialog", HTMLDialogElement);
  const buttons = answers.map((answer) => Object.assign(make("button", "", answer), { value: answer }));
  find("question", HTMLElement).textContent = title;
  find("question-body", HTMLElement).replaceChildren(body);
  find("answers", HTMLElement).replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(answers.find((it) => it === dialog.returnValue))));
}
