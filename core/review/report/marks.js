/* The reader's own marks and notes, on every page of a report.
 *
 * Those stay in the browser, under each row's key, so they outlast a new report on the same rows.
 */
"use strict";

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
holders.forEach(showMark);
addEventListener("pageshow", (event) => event.persisted && holders.forEach(showMark));
addEventListener("input", takeMark);
addEventListener("keydown", takeKey);
followList();
