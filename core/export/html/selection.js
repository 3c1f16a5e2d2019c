// Selects the text of a picture by lines. A browser knows no lines in SVG: left to itself, it
// selects half the graph as soon as the pointer passes the end of a row.
/* global followDrag, selection */
/* exported beginSelection, copySelection */

const LINE_REACH = 0.85; // Of a line's height: how far from its middle a press still means it.

/** @typedef {{line: number, offset: number}} Caret */
/** @type {{lines: SVGTextElement[], from: Caret, to: Caret, text: string} | null} */
let selected = null;

/** @param {Element} text */
function middleOf(text) {
  const { top, height } = text.getBoundingClientRect();
  return top + height / 2;
}

/**
 * The lines of code around `target` without their signs and gutter, or else the words it is in.
 * @param {Element} target
 */
function linesAround(target) {
  const box = target.closest("g.block, g.code");
  const words = target.closest("text") && target.closest("g, svg");
  if (!box) return words ? [...words.querySelectorAll("text")] : [];
  const selector = box.matches(".block") ? ".row text.ms-code" : "text.ms-code";
  const texts = /** @type {SVGTextElement[]} */ ([...box.querySelectorAll(selector)]).filter(
    (text) => getComputedStyle(text).textAnchor === "start"
  );
  return texts.filter((text, i) => !texts[i + 1] || middleOf(texts[i + 1]) > middleOf(text) + 2);
}

/**
 * @param {SVGTextElement[]} lines
 * @param {MouseEvent} event
 * @returns {Caret}
 */
function caretAt(lines, { clientX, clientY }) {
  const distances = lines.map((text) => Math.abs(middleOf(text) - clientY));
  const line = distances.indexOf(Math.min(...distances));
  const text = lines[line];
  const toScreen = /** @type {DOMMatrix} */ (text.getScreenCTM());
  const x = (clientX - toScreen.e) / toScreen.a;
  const count = text.getNumberOfChars();
  let offset = 0;
  for (; offset < count; offset++) {
    const letter = text.getExtentOfChar(offset);
    if (letter.x + letter.width / 2 > x) break;
  }
  return { line, offset };
}

/**
 * @param {SVGTextElement[]} lines
 * @param {Caret} caret
 * @returns {[Node, number]}
 */
function findInDocument(lines, { line, offset }) {
  const walker = document.createTreeWalker(lines[line], NodeFilter.SHOW_TEXT);
  let left = offset;
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (left <= String(node.nodeValue).length) return [node, left];
    left -= String(node.nodeValue).length;
  }
  return [lines[line], lines[line].childNodes.length];
}

/**
 * Says whether the press was on a line.
 * @param {MouseEvent} press
 */
function beginSelection(press) {
  const lines = linesAround(/** @type {Element} */ (press.target));
  const from = lines.length > 0 ? caretAt(lines, press) : null;
  const line = from && lines[from.line];
  const reach = line ? line.getBoundingClientRect().height * LINE_REACH : 0;
  if (!from || !line || Math.abs(middleOf(line) - press.clientY) > reach) return false;
  /** @param {MouseEvent} event */
  const extend = (event) => {
    if (!line.isConnected) return;
    const to = caretAt(lines, event);
    selection.setBaseAndExtent(...findInDocument(lines, from), ...findInDocument(lines, to));
    selected = { lines, from, to, text: String(selection) };
  };
  extend(press);
  followDrag(extend);
  return true;
}

/**
 * A row that wraps is copied as one line, and one that is cut short in full.
 * @param {ClipboardEvent} event
 * @param {(row: Element) => string} wholeText
 */
function copySelection(event, wholeText) {
  if (!selected || !selected.text || selected.text !== String(selection)) return;
  const { lines } = selected;
  const [from, to] = [selected.from, selected.to].sort(
    (a, b) => a.line - b.line || a.offset - b.offset
  );
  /** @type {Map<Element, string>} */
  const rows = new Map();
  for (let i = from.line; i <= to.line; i++) {
    const row = lines[i].closest(".row") || lines[i];
    const text = String(lines[i].textContent);
    const end = i === to.line ? to.offset : text.length;
    const part = text.slice(i === from.line ? from.offset : 0, end);
    rows.set(row, (rows.get(row) || "") + part);
  }
  const texts = [...rows].map(([row, part]) => {
    const shown = lines.filter((line) => row.contains(line)).map((line) => line.textContent);
    return row.hasAttribute("data-opens") && part === shown.join("") ? wholeText(row) : part;
  });
  if (event.clipboardData) event.clipboardData.setData("text/plain", texts.join("\n"));
  event.preventDefault();
}
