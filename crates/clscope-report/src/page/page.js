// What every page can do: search, hide what does not differ, and change between light and dark.

const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const differences = /** @type {HTMLInputElement} */ (document.getElementById("differences"));
const switchLabel = /** @type {HTMLElement} */ (document.getElementById("switch"));
const matches = /** @type {HTMLElement} */ (document.getElementById("matches"));
const noMatch = /** @type {HTMLElement} */ (document.getElementById("no-match"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const theme = /** @type {HTMLElement} */ (document.getElementById("theme"));

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function all(parent, selector) {
  return /** @type {HTMLElement[]} */ (Array.from(parent.querySelectorAll(selector)));
}

/**
 * Lower case, with a space for each punctuation mark. A point between digits is part of a number.
 * @param {string} text
 */
function fold(text) {
  return text.toLowerCase().replace(/(?!(?<=\d)\.\d)[^\p{L}\p{N}\n]/gu, " ");
}

/**
 * One spelling for `CL_HALF_FLOAT`, `half-float` and the like.
 * @param {string} name
 */
function shortName(name) {
  return fold(name).trim().replace(/^cl /, "").replace(/ /g, "");
}

const formatNames = new Map(
  (search.dataset.formatNames ?? "").split(" ").map((name) => [shortName(name), name]),
);

/**
 * Prepares a text for the search.
 * @param {string} text
 * @param {string} format The channel order and data type, if this is the row of an image format.
 */
function index(text, format = "") {
  const constants = (format || text).match(/\bCL_\w+/g) ?? [];
  return { folded: fold(text), constants, isFormat: format !== "" };
}

/**
 * One word of the search. It may lie within a word of the text, or span several: `workgroup` and
 * `work-group` both find "work group". The name of a format matches only that whole name.
 * @param {string} word
 */
function term(word) {
  const pieces = fold(word).trim().replace(/\./g, "\\.").split(/ +/);
  const letters = pieces.join("").match(/\\?./gu) ?? [];
  const pattern = new RegExp(`${pieces.join(" *")}|(?:^| )${letters.join(" *")}`, "mu");
  const formatName = formatNames.get(shortName(word));
  return {
    formatName,
    /** @param {ReturnType<typeof index>} text */
    isIn: (text) =>
      formatName && (text.isFormat || pieces[0] === "cl")
        ? text.constants.includes(formatName)
        : pattern.test(text.folded),
  };
}

/**
 * All that an item says, with the titles that it stands under and its other names.
 * @param {HTMLElement} item
 */
function textOf(item) {
  const group = item.matches(".sheet tr") && item.parentElement;
  const titles = group ? all(group, ".group").map((title) => title.textContent) : [];
  const aliases = all(item, "th[title]").map((label) => label.title);
  const parts = Array.from(item.children, (part) => part.textContent);
  const text = [...titles, ...aliases, item.dataset.keywords, ...parts].join("\n");
  return index(text, item.matches(".matrix tr") ? aliases.join(" ") : "");
}

// A table within a finding is shown or hidden with it.
const items = all(document, "section .item:not(.item .item)").map((element) => ({
  element,
  text: textOf(element),
  differs: element.closest(".differs") !== null,
}));
const holders = all(document, "section, section .frame, section tbody").filter(
  (holder) => holder.querySelector(".item") && !holder.closest(".item"),
);

/**
 * Why no item is shown.
 * @param {ReturnType<typeof term>[]} terms
 * @param {number} found How many items match, whether or not they differ.
 */
function whyNone(terms, found) {
  if (found > 0) {
    return `"Differences only" hides all that ${terms.length > 0 ? "matches" : "is here"}.`;
  }
  const names = terms.map(({ formatName }) => formatName);
  return names.every(Boolean) && document.querySelector(".matrix")
    ? `${names.join(" ")} is not supported by any device whose formats are listed here.`
    : `No row or finding matches "${search.value.trim()}".`;
}

function filter() {
  const words = search.value.match(/[\p{L}\p{N}][\p{L}\p{N}_.-]*/gu) ?? [];
  const terms = words.map(term);
  const isFound = (/** @type {ReturnType<typeof index>} */ text) => terms.every((it) => it.isIn(text));
  const hidesAlike = differences.checked && !switchLabel.hidden;
  let [found, shown] = [0, 0];
  for (const { element, text, differs } of items) {
    const isMatch = isFound(text);
    element.hidden = !isMatch || (hidesAlike && !differs);
    found += Number(isMatch);
    shown += Number(!element.hidden);
  }
  for (const holder of holders) {
    holder.hidden = !holder.querySelector(".item:not([hidden]):not(.item .item)");
  }
  for (const link of all(document, "nav a")) {
    link.hidden = all(document, `${link.getAttribute("href")}[hidden]`).length > 0;
  }
  const isFiltered = hidesAlike || terms.length > 0;
  matches.textContent = isFiltered ? `${shown} of ${items.length}` : "";
  noMatch.hidden = !isFiltered || shown > 0;
  noMatch.textContent = noMatch.hidden ? "" : whyNone(terms, found);
  // On paper there are no controls to show that something is hidden.
  main.dataset.filter = isFiltered ? `Filtered: ${matches.textContent} rows and findings.` : "";
  // The timeline dims the events that this test rejects.
  const detail = (/** @type {string} */ text) => isFound(index(text));
  document.dispatchEvent(new CustomEvent("filter", { detail }));
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  if (event.target === search) {
    if (event.key === "Escape") {
      search.value = "";
      search.dispatchEvent(new Event("input"));
    }
  } else if (event.key === "/" && !search.hidden) {
    event.preventDefault();
    search.focus();
    search.select();
  }
}

/** @param {boolean} isDark */
function showTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  theme.textContent = isDark ? "Light" : "Dark";
  document.dispatchEvent(new Event("theme"));
}

search.hidden = items.length === 0;
switchLabel.hidden = !document.querySelector(".compared, .differs");
search.addEventListener("input", filter);
differences.addEventListener("change", filter);
document.addEventListener("keydown", shortcut);
// After Back, the browser restores the controls later than this runs, and sends no event for them.
window.addEventListener("pageshow", () => {
  filter();
  setTimeout(filter);
});
filter();

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", () => showTheme(prefersDark.matches));
theme.addEventListener("click", () => showTheme(document.documentElement.dataset.theme !== "dark"));
theme.hidden = false;
showTheme(prefersDark.matches);
