// The server's types, and what all parts of the page use.

/**
 * @typedef {object} Param
 * @property {string} name
 * @property {string} type
 * @property {string} default
 * @property {string} description
 * @property {string[]} [choices]
 * @property {number} [components]
 * @property {number[] | null} [range]
 *
 * @typedef {object} Effect
 * @property {string} name
 * @property {string} category
 * @property {string} summary
 * @property {Param[]} params
 * @property {(number[] | null)[]} numbers What each parameter comes to now. Lengths are in pixels.
 *
 * @typedef {{name: string, settings: [string, string][]}} Link
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no #${id}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Posts `body`, if there is one. Throws the server's message.
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<Response>}
 */
export async function ask(route, body) {
  const json = { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const request = body && { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(route, request).catch(() => {
    throw new Error("fxbatch does not answer. Has the preview been stopped?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {unknown} error Null clears the message. */
export function showError(error) {
  const [box, text] = [byId("error", HTMLElement), error instanceof Error ? error.message : ""];
  // Setting the same text again would drop the user's selection.
  if (box.textContent !== text) box.textContent = text;
}
