// Puts the page's own words in the engine's language.

import { tr, translations } from "../../waygrid-draw/page/board/dom.js";

const ATTRIBUTES = ["title", "aria-label", "placeholder"];

/** Until the engine says which it speaks: `?lang=zh`, or else the browser's. */
export function guessLanguage() {
  const wanted = new URLSearchParams(location.search).get("lang") ?? navigator.language;
  document.documentElement.lang = /^zh/i.test(wanted) ? "zh-Hans" : "en";
}

/**
 * An element whose words mean something else in another place names its message in `data-message`.
 * @param {string} language
 * @param {Record<string, string>} messages
 */
export function translatePage(language, messages) {
  document.documentElement.lang = language;
  Object.assign(translations, messages);
  for (const element of document.body.querySelectorAll("*")) {
    for (const name of ATTRIBUTES.filter((name) => element.hasAttribute(name))) {
      element.setAttribute(name, tr(element.getAttribute(name) ?? ""));
    }
    for (const node of [...element.childNodes].filter((node) => node instanceof Text)) {
      const words = node.data.trim();
      node.data = node.data.replace(words, () => messages[element.getAttribute("data-message") ?? words] ?? words);
    }
  }
}
