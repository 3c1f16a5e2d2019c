/* Part of a Mirscope report: filters, sorting, and the reader's own marks and notes.
 *
 * Those stay in the browser, under each row's key, so they outlast a new report on the same rows.
 */
"use strict";

/** A table of more rows takes long to lay out. */
const ROWS_AT_ONCE = 500;

/** @param {string} name @returns {any} */
function load(name) {
  try {
    return JSON.parse(localStorage.getItem("mirscope-" + name) || "null");
  } catch (error) {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
function store(name, value) {
  try {
    localStorage.setItem("mirscope-" + name, JSON.stringify(value));
  } catch (error) {
    // A sandboxed page has no storage, and works on without it.
  }
}

/** @param {ParentNode} root @param {string} selector @returns {any} */
const findOne = (root, selector) => root.querySelector(selector);
/** @param {string} selector @returns {any[]} */
const findAll = (selector) => [...document.querySelectorAll(selector)];

/** @param {HTMLElement} holder @param {object} change */
function mark(holder, change) {
  const key = holder.dataset.key || "";
  store(key, { ...load(key), ...change });
}

/** Shows what is stored of a row or a group, in place of what the report came with.
 * @param {HTMLElement} holder */
function showMark(holder) {
  const saved = load(holder.dataset.key || "") || {};
  if ("seen" in saved) findOne(holder, "input").checked = saved.seen;
  if (!("note" in saved)) return;
  if (holder instanceof HTMLTableRowElement) {
    findOne(holder, "q")?.remove();
    if (saved.note) {
      holder.cells[1].appendChild(document.createElement("q")).textContent = saved.note;
    }
  } else if (findOne(holder, ".note")) {
    findOne(holder, ".note").value = saved.note;
  }
}

/** @param {Event} event */
function takeMark(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const holder = /** @type {HTMLElement | null} */ (input.closest("[data-key]"));
  if (!holder) return;
  mark(holder, input.type === "checkbox" ? { seen: input.checked } : { note: input.value });
}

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
  const name = "view-" + findOne(document, "h1").dataset.review;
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

/** Next and Previous follow the list as the reader last filtered and sorted it. */
function followList() {
  /** @type {string[][]} */
  const order = load("order") || [];
  for (const section of findAll("section")) {
    const place = order.findIndex(([key]) => key === section.dataset.key);
    for (const [selector, step] of Object.entries({ ".previous a": -1, ".next a": 1 })) {
      const href = order[place + step]?.[1] || "";
      if (place < 0 || !findOne(section, selector)) continue;
      findOne(section, selector).href = /^function-[\w#.]+$/.test(href) ? href : "index.html#list";
    }
  }
}

/** @param {KeyboardEvent} event */
function takeKey(event) {
  const selector = { j: ".next a", k: ".previous a", s: "input" }[event.key];
  const section = findOne(document, "section:target") || findOne(document, "section");
  const isTyping = /** @type {HTMLElement} */ (event.target).matches(".note");
  if (selector && section && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) {
    findOne(section, selector)?.click();
  }
}

document.documentElement.classList.add("has-script");
const holders = findAll("[data-key]");
const tableRows = findAll("#rows tbody tr");
holders.forEach(showMark);
addEventListener("pageshow", (event) => event.persisted && holders.forEach(showMark));
addEventListener("input", takeMark);
addEventListener("keydown", takeKey);
findOne(document, "#copy")?.addEventListener("click", () => copySummary(tableRows));
if (tableRows.length > 0) setUpTable(tableRows);
else followList();
