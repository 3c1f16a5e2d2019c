// What the page has to show, as ms-html-data.c writes it. The scripts are joined into one.
/* exported clamp, query, joinPieces, loadData, selection */
"use strict";

/**
 * @typedef {[x: number, y: number, width: number, height: number]} Rect
 * @typedef {number[]} PieceList Numbers of pieces; -n stands for the n that follow the one before.
 * @typedef {[frame: number, advance: number, pieces: PieceList]} Version
 * @typedef {[bounds: Rect, parts: Version[][]]} Stack As in core/scene/parts/ms-parts.h.
 * @typedef {{width: number, height: number, isListing: boolean, stacks: Stack[]}} PictureData
 *
 * @typedef {object} View
 * @property {boolean} isSlide
 * @property {boolean} inStep Its panes have one layout, and so move together.
 * @property {string} notes
 * @property {string[]} headings By pane, if there are two.
 * @property {PictureData[][]} layouts From the widest to the narrowest, each by pane.
 * @property {boolean} hasPhoneLayout The last is for nothing wider than a phone.
 * @property {PieceList} title
 * @property {PieceList} legend
 *
 * @typedef {object} Stop
 * @property {number} view
 * @property {number} first Its frames, which count from the start of its view.
 * @property {number} last
 * @property {number[]} ticks By pane.
 * @property {Rect[][][]} subjects By layout and pane: all that the step is about, and its heart.
 * @property {PieceList} caption
 *
 * @typedef {object} Data
 * @property {View[]} views
 * @property {Stop[]} stops
 * @property {string[]} pieces Markup, in which users' text is escaped.
 * @property {[text: string, born?: number, died?: number][][]} openings Plain text, with ticks.
 * @property {string} style
 */

const selection = /** @type {Selection} */ (getSelection());

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function query(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.max(Math.min(value, most), least);
}

/**
 * @param {Data} data
 * @param {PieceList} list
 */
function joinPieces(data, list) {
  return list
    .map((n, i) =>
      n >= 0 ? data.pieces[n] : data.pieces.slice(list[i - 1] + 1, list[i - 1] + 1 - n).join("")
    )
    .join("");
}

/** @param {(data: Data) => void} use Is called at once, unless the data is packed. */
function loadData(use) {
  const { type, text } = query("#data", HTMLScriptElement);
  if (type === "application/json") {
    use(JSON.parse(text));
    return;
  }
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const gunzip = new (Reflect.get(window, "DecompressionStream"))("gzip");
  const packed = /** @type {ReadableStream} */ (new Response(bytes).body);
  new Response(packed.pipeThrough(gunzip)).json().then(use);
}
