/* exported enhanceTable */

/** Tables of fewer rows are taken in at a glance, and need no filter. */
const MIN_ROWS_TO_FILTER = 8;

/** A shorter word would be found in some run's id by chance. */
const MIN_ID_LETTERS = 4;

/**
 * @param {HTMLTableCellElement} cell
 * @returns {string}
 */
function rawValue(cell) {
  return cell.dataset.value ?? cell.textContent ?? "";
}

/**
 * Quotes a CSV field, and keeps a spreadsheet from reading text as a formula.
 * @param {string} value
 * @returns {string}
 */
function csvField(value) {
  const text = /^[=+\-@\t\r]/.test(value) && Number.isNaN(Number(value)) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * Orders rows by a column, with unknown values last either way.
 * @param {HTMLTableRowElement[]} rows
 * @param {number} column
 * @param {boolean} isNumber
 * @param {number} direction
 */
function sortRows(rows, column, isNumber, direction) {
  const collator = new Intl.Collator("en", { numeric: true });
  rows.sort((first, second) => {
    const [a, b] = [rawValue(first.cells[column]), rawValue(second.cells[column])];
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    return direction * (isNumber ? Number(a) - Number(b) : collator.compare(a, b));
  });
}

/**
 * Saves a table as it is filtered and sorted.
 * @param {HTMLElement} frame
 * @param {() => string[][]} records
 * @returns {HTMLElement}
 */
function csvLink(frame, records) {
  const download = `${frame.closest("[id]")?.id}-table.csv`;
  const link = make("a", { className: "button csv", href: "#", download, title: "Save these rows and columns, as filtered and sorted" }, "CSV");
  link.addEventListener("click", () => {
    const text = records().map((record) => `${record.map(csvField).join(",")}\n`).join("");
    link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  });
  return link;
}

/**
 * Links to the file in csv/ that a table is drawn from, if there is one.
 * @param {HTMLElement} frame
 * @returns {HTMLElement[]}
 */
function fileLinks({ dataset: { csv } }) {
  if (!csv) return [];
  return [make("a", { className: "file", href: csv, title: "The whole file, with its own rows and columns" }, csv.replace(/\?.*/, "").replace(/.*\//, ""))];
}

/**
 * @param {HTMLTableRowElement} row
 * @param {string[]} words In lower case.
 * @returns {boolean}
 */
function hasWords(row, words) {
  const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
  const runID = row.dataset.run?.toLowerCase() ?? "";
  return words.every((word) => text.includes(word) || (word.length >= MIN_ID_LETTERS && runID.includes(word)));
}

/**
 * Adds sorting, filtering and saving to a table that is already readable without them.
 * @param {HTMLElement} frame
 * @param {number} position Among the page's tables.
 */
function enhanceTable(frame, position) {
  const body = /** @type {HTMLTableSectionElement} */ (frame.querySelector("tbody"));
  const headings = findAll("th", frame);
  const rows = [...body.rows];
  const picked = headings.findIndex((heading) => heading.dataset.key === frame.dataset.pick);
  // A browser would fill these in after Back without an event, so the history keeps them instead.
  const search = make("input", { type: "search", autocomplete: "off", placeholder: "Filter", ariaLabel: "Filter the rows", hidden: rows.length < MIN_ROWS_TO_FILTER });
  const pick = make("select", { autocomplete: "off", hidden: picked < 0 });
  const tally = make("output");
  const more = make("button", { type: "button", className: "more" });
  const printed = make("p", { className: "note printed" });
  const shown = Number(frame.dataset.shown);
  /** @type {{words: string, pick: string, column: number, isDescending: boolean, showsAll: boolean}} */
  const choices = history.state?.[`table${position}`] ?? {
    words: "", pick: "", column: -1, isDescending: false,
    showsAll: rows.length <= shown * 1.3, // a button for the last few rows would save no room
  };

  const matching = () => {
    const words = choices.words.toLowerCase().split(/\s+/);
    const matches = rows.filter((row) => hasWords(row, words) && (!pick.value || rawValue(row.cells[picked]) === pick.value));
    const sorted = headings[choices.column];
    if (sorted) sortRows(matches, choices.column, sorted.classList.contains("number"), choices.isDescending ? -1 : 1);
    return matches;
  };
  const refresh = (showsAll = choices.showsAll) => {
    const matches = matching();
    body.replaceChildren(...(showsAll ? matches : matches.slice(0, shown)));
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    headings[choices.column]?.setAttribute("aria-sort", choices.isDescending ? "descending" : "ascending");
    tally.value = matches.length < rows.length ? `${matches.length} of ${rows.length} rows` : "";
    printed.textContent = tally.value && `${tally.value} pass the filter "${`${choices.words} ${pick.value}`.trim()}".`;
    more.hidden = body.rows.length === matches.length;
    more.textContent = `Show all ${matches.length} rows`;
  };
  const choose = (/** @type {Partial<typeof choices>} */ changed) => {
    Object.assign(choices, changed);
    refresh();
    history.replaceState({ ...history.state, [`table${position}`]: choices }, "");
  };

  if (picked >= 0) {
    const values = [...new Set(rows.map((row) => rawValue(row.cells[picked])))].filter(Boolean).sort();
    pick.ariaLabel = headings[picked].textContent;
    pick.append(new Option(`${pick.ariaLabel}: all`, ""), ...values.map((value) => new Option(value)));
    search.hidden = false;
  }
  headings.forEach((heading, column) => {
    const button = make("button", { type: "button" }, heading.textContent ?? "");
    heading.replaceChildren(button);
    button.addEventListener("click", () => {
      choose({ column, isDescending: column === choices.column ? !choices.isDescending : heading.classList.contains("number") });
    });
  });
  [search.value, pick.value] = [choices.words, choices.pick];
  search.addEventListener("input", () => choose({ words: search.value }));
  pick.addEventListener("input", () => choose({ pick: pick.value }));
  more.addEventListener("click", () => {
    choose({ showsAll: true });
    findAll(".scroll", frame)[0].focus({ preventScroll: true });
  });
  addEventListener("beforeprint", () => refresh(true));
  addEventListener("afterprint", () => refresh());
  // A name that is cut short can be read in full by pointing at it.
  body.addEventListener("pointerover", ({ target }) => {
    const cell = /** @type {HTMLElement} */ (target).closest("td");
    if (cell && cell.scrollWidth > cell.clientWidth) cell.title = cell.textContent ?? "";
  });

  const records = () => [headings.map((heading) => heading.dataset.key ?? ""), ...matching().map((row) => [...row.cells].map(rawValue))];
  const tools = findAll(".tools", frame)[0];
  tools.append(tally, pick, search, csvLink(frame, records), ...fileLinks(frame));
  // A table that opens its section needs no row of its own for them.
  if (frame.matches(".panel > header + .table, .panel > header + .note + .table")) frame.parentElement?.firstElementChild?.append(tools);
  findAll(".scroll", frame)[0].after(more, printed);
  refresh();
}
