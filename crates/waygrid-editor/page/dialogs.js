// Notices, warnings and questions.

import { find, make, prose, tr } from "../../waygrid-draw/page/board/dom.js";
import { messageOf } from "./engine.js";

/** @typedef {{ label: string, run: () => unknown }} Action */

let timer = 0;
/** @type {Promise<unknown>} There is one dialog, so a question waits for the last. */
let questions = Promise.resolve();

/**
 * A button whose failures are told. The second click of a double click does nothing, as by then another button may
 * have come under the pointer.
 * @param {Action} action
 * @returns {HTMLElement}
 */
export function button({ label, run }) {
  const element = make("button", "", label);
  element.addEventListener("click", ({ detail }) => detail > 1 || (async () => run())().catch(complain));
  return element;
}

/**
 * Makes the buttons of a list like these. The old ones stay, so that the focus does and a press gets its click.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} buttons
 */
export function refill(list, buttons) {
  buttons.forEach((button, index) => {
    const [old, { title, ariaLabel, ariaPressed, ariaDisabled, onclick }] = [list.children.item(index), button];
    if (!old) return list.append(button);
    Object.assign(old, { title, ariaLabel, ariaPressed, ariaDisabled, onclick }).replaceChildren(...button.childNodes);
  });
  [...list.children].slice(buttons.length).forEach((old) => old.remove());
}

/**
 * Shows a line for a while.
 * @param {string} text Empty, to take the last one down.
 * @param {Action} [action]
 */
export function notify(text, action) {
  const notice = find("notice", HTMLElement);
  const hide = () => notice.replaceChildren();
  const more = action ? button({ ...action, run: () => (hide(), action.run()) }) : "";
  notice.replaceChildren(...(text ? [make("span", "", ...prose(text)), more] : []));
  clearTimeout(timer);
  timer = setTimeout(hide, (action ? 9000 : 2500) + 40 * text.length);
}

/**
 * Shows a line about the open document, until it is closed.
 * @param {string} text Empty, to take the last one down.
 * @param {Action} [action]
 */
export function warn(text, action) {
  const actions = [...(action ? [action] : []), { label: tr("Close"), run: () => warn("") }];
  const parts = text ? [make("span", "", ...prose(text)), ...actions.map(button)] : [];
  find("warning", HTMLElement).replaceChildren(...parts);
}

/** @param {unknown} error Is told, unless it is only that a search was cancelled. */
export function complain(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) notify(messageOf(error));
}

/**
 * @param {string} title
 * @param {string | HTMLElement} body
 * @param {string[]} answers The first is the one that Enter gives.
 * @returns {Promise<string | undefined>}
 */
export function ask(title, body, answers) {
  const dialog = find("question-dialog", HTMLDialogElement);
  const buttons = answers.map((answer) => Object.assign(make("button", "", answer), { value: answer }));
  return (questions = questions.then(() => {
    find("question", HTMLElement).textContent = title;
    find("question-body", HTMLElement).replaceChildren(...(typeof body === "string" ? prose(body) : [body]));
    find("answers", HTMLElement).replaceChildren(...buttons);
    dialog.returnValue = "";
    dialog.showModal();
    return new Promise((resolve) => (dialog.onclose = () => resolve(answers.find((it) => it === dialog.returnValue))));
  }));
}

/** Makes each dialog's cross close it, and keeps a double click in one from painting the board behind it. */
export function enableDialogs() {
  /** @type {MouseEvent | undefined} */
  let last;
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
    dialog.addEventListener("click", (event) => (last = event));
  }
  const dropSecondPress = (/** @type {PointerEvent} */ event) => {
    if (!last || event.timeStamp - last.timeStamp > 500) return;
    if (Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < 4) event.stopPropagation();
  };
  find("stage", HTMLElement).addEventListener("pointerdown", dropSecondPress, { capture: true });
}
