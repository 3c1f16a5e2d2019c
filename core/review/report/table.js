/* The filters and the sorting of a report's index. It runs after marks.js. */
/* global findAll, findOne, load, store */
"use strict";

/** A table of more rows takes long to lay out. */
const ROWS_AT_ONCE = 500;

/** @param {string} text */
function asCode(text) {
  const longest = Math.max(0, ...(text.match(/`+/g) || []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return longest > 0 ? `${fence} ${text} ${fence}` : fence + text + fence;
}

/** @param {HTMLTableRowElement[]} rows */
async function copySummary(rows) {
  const source = findOne(document, "#markdown");
  const notes = rows.filter((row) => findOne(row, "q")).map((row) => {
    const names = [findOne(row, "small").textContent, findOne(row, "a").textContent];
    return `- ${names.filter(Boolean).map(asCode).join(" ")}: ${findOne(row, "q").textContent}\n`;
  });
  source.value = source.defaultValue +
    (notes.length > 0 ? `\n**${source.dataset.notes}**\n\n${notes.join("")}` : "");
  try {
    await navigator.clipboard.writeText(source.value);
    findOne(document, "#copy").textContent = findOne(document, "#copy").dataset.done;
  } catch (error) {
    Object.assign(source, { hidden: false, rows: 12, cols: 100 }).select();
  }
}

/** Numbers start with the worst, and words with the first.
 * @param {HTMLTableRowElement[]} rows @param {HTMLTableCellElement} heading @param {number} sign */
function sorted(rows, heading, sign) {
  const worst = Number(heading.dataset.worst || 0);
  /** @param {HTMLTableRowElement} row @returns {any} */
  const keyOf = (row) => {
    const cell = row.cells[heading.cellIndex];
    const text = cell.textContent || "";
    if (heading.cellIndex === 0) return Number(findOne(cell, "input").checked);
    if (!worst) return text;
    if (cell.children.length === 0) return -worst * (Number(text.replace("−", "-")) || 0);
    return -(text.match(/\d+/g) || []).reduce((sum, count) => sum + Number(count), 0);
  };
  return rows.map((row) => ({ row, key: keyOf(row) }))
    .sort((a, b) => sign * (Number(a.key > b.key) - Number(a.key < b.key)))
    .map(({ row }) => row);
}

/** @param {HTMLTableRowElement[]} rows */
function setUpTable(rows) {
  const name = "view-" + findOne(document, "#review").textContent;
  const view = { kind: "", target: "", words: "", unseen: false, column: -1, sign: 1 };
  Object.assign(view, load(name));
  const [kind, target, words, unseen, group, more] =
    ["#kind", "#target", "#words", "#unseen", "#group", "#more"].map((id) => findOne(document, id));
  const headings = findAll("#rows th");
  let limit = ROWS_AT_ONCE;

  function list() {
    Object.assign(view, { kind: kind.value, target: target.value, words: words.value });
    view.unseen = unseen.checked;
    const tags = [view.kind, view.target, group.value].filter(Boolean);
    const wanted = view.words.toLowerCase().split(" ").filter(Boolean);
    let listed = rows.filter((row) =>
      tags.every((tag) => ` ${row.dataset.tags} `.includes(` ${tag} `)) &&
      wanted.every((word) => (row.textContent || "").toLowerCase().includes(word)) &&
      !(view.unseen && findOne(row, "input").checked));
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    if (headings[view.column]) {
      listed = sorted(listed, headings[view.column], view.sign);
      headings[view.column].setAttribute("aria-sort", view.sign > 0 ? "descending" : "ascending");
    }
    findOne(document, "#rows tbody").replaceChildren(...listed.slice(0, limit));
    findOne(document, "#shown").textContent = `${listed.length} / ${rows.length}`;
    more.hidden = listed.length <= limit;
    group.hidden = !group.value;
    store(name, view);
    store("order", listed.map((row) => [row.dataset.key, findOne(row, "a").getAttribute("href")]));
  }

  kind.value = view.kind;
  target.value = view.target;
  words.value = view.words;
  unseen.checked = view.unseen;
  [kind, target, words, unseen].forEach((control) => control.addEventListener("input", list));
  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    const isDone = view.column === column && view.sign < 0;
    Object.assign(view, { sign: view.column === column ? -1 : 1, column: isDone ? -1 : column });
    list();
  }));
  [group, ...findAll("#groups button")].forEach((button) => button.addEventListener("click", () => {
    group.value = button === group ? "" : button.value;
    group.textContent = "× " + button.closest("details")?.querySelector("summary").textContent;
    list();
    findOne(document, "#list").scrollIntoView();
  }));
  more.addEventListener("click", () => {
    limit += 4 * ROWS_AT_ONCE;
    list();
  });
  list();
}

const tableRows = findAll("#rows tbody tr");
findOne(document, "#copy").addEventListener("click", () => copySummary(tableRows));
if (tableRows.length > 0) setUpTable(tableRows);
