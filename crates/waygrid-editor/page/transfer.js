// Bytes in and out of the page: downloads, and levels in links.

import { tr } from "../../waygrid-draw/page/board/dom.js";

/** As in the engine. */
export const MOST_BYTES = 32 << 20;

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/**
 * @param {string} text
 * @returns {Blob}
 */
export function fromBase64(text) {
  return new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const href = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The level goes after `#`, which a browser sends to no server.
 * @param {string} text
 * @returns {Promise<string>}
 */
export async function linkTo(text) {
  const packed = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).blob();
  const letters = (await toBase64(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#level=${letters}`, location.href).href;
}

/** @returns {Promise<string | undefined>} The level in the page's own address. */
export async function linkedText() {
  const letters = new URLSearchParams(location.hash.slice(1)).get("level");
  if (letters === null) return undefined;
  let size = 0;
  const limit = new TransformStream({
    transform(bytes, stream) {
      if ((size += bytes.length) > MOST_BYTES) throw new RangeError();
      stream.enqueue(bytes);
    },
  });
  try {
    const packed = fromBase64(letters.replaceAll("-", "+").replaceAll("_", "/")).stream();
    return await new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).text();
  } catch {
    throw new Error(
      size > MOST_BYTES ? tr("the level in this link is too large") : tr("this link is damaged or cut short"),
    );
  }
}
