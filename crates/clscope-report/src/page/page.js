// What every page can do: search, hide what does not differ, and change between light and dark.

const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const differences = /** @type {HTMLInputElement} */ (document.getElementById("differences"));
const switchLabel = /** @type {HTMLElement} */ (document.getElementById("switch"));
const matches = /** @type {HTMLElement} */ (document.getElementById("matches"));
const theme = /** @type {HTMLElement} */ (document.getElementById("theme"));

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function all(parent, selector) {
  return /** @type {HTMLElement[]} */ (Array.from(parent.querySelectorAll(selector)));
}

/**
 * Lets `max-compute-units` find CL_DEVICE_MAX_COMPUTE_UNITS.
 * @param {string} text
 */
function fold(text) {
  return text.toLowerCase().replace(/-/g, "_");
}

/**
 * All that an item says, with the titles that it stands under.
 * @param {HTMLElement} item
 */
function wordsOf(item) {
  const group = item.matches(".sheet tr") && item.parentElement;
  const titles = group ? all(group, ".group").map((title) => title.textContent) : [];
  const aliases = all(item, "th[title]").map((label) => label.title);
  const parts = Array.from(item.children, (part) => part.textContent);
  return fold([...titles, ...aliases, ...parts].join("\n"));
}

// A table within a finding is shown or hidden with it.
const items = all(document, "section .item:not(.item .item)").map((element) => ({
  element,
  words: wordsOf(element),
  differs: element.closest(".differs") !== null,
}));
const holders = all(document, "section, section .frame, section tbody").filter(
  (holder) => holder.querySelector(".item") && !holder.closest(".item"),
);

function filter() {
  const terms = fold(search.value).split(/\s+/).filter(Boolean);
  const hidesAlike = differences.checked && !switchLabel.hidden;
  let shown = 0;
  for (const { element, words, differs } of items) {
    element.hidden = (hidesAlike && !differs) || !terms.every((term) => words.includes(term));
    shown += element.hidden ? 0 : 1;
  }
  for (const holder of holders) {
    holder.hidden = !holder.querySelector(".item:not([hidden]):not(.item .item)");
  }
  for (const link of all(document, "nav a")) {
    link.hidden = all(document, `${link.getAttribute("href")}[hidden]`).length > 0;
  }
  const isFiltered = hidesAlike || terms.length > 0;
  matches.textContent = isFiltered ? `${shown} of ${items.length}` : "";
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
filter();

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", () => showTheme(prefersDark.matches));
theme.addEventListener("click", () => showTheme(document.documentElement.dataset.theme !== "dark"));
theme.hidden = false;
showTheme(prefersDark.matches);
