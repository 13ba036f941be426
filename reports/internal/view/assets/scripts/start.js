/** @type {WeakMap<HTMLElement, GraphView>} */
const GRAPHS = new WeakMap();

/** How long a button says that it has copied. */
const COPIED_MS = 1500;

/** Opens the folds around the place that the address names. After a slash, it may name a box of a graph there. */
function revealTarget() {
  const [id, nodeId] = location.hash.slice(1).split("/");
  const target = document.getElementById(id);
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  drawStale();
  target?.scrollIntoView();
  if (target && nodeId) GRAPHS.get(findAll(".graph", target)[0])?.visit(nodeId);
}

/**
 * Draws a chart, timeline, graph or flame graph from the JSON that follows it.
 * @param {HTMLElement} element
 */
function draw(element) {
  // A graph suits any width and theme, and so keeps what the reader has done to it.
  if (element.closest("details:not([open])") || element.clientWidth === 0 || GRAPHS.has(element)) return;
  const spec = JSON.parse(element.nextElementSibling?.textContent ?? "");
  element.dataset.width = String(element.offsetWidth);
  if (element.matches(".chart")) drawChart(element, spec);
  else if (element.matches(".timeline")) drawTimeline(element, spec);
  else if (element.matches(".graph")) GRAPHS.set(element, new GraphView(element, spec));
  else drawFlame(element, spec);
}

function drawAll() {
  findAll(".drawing").forEach(draw);
}

/** Draws what has just been unfolded, or has changed its width. */
function drawStale() {
  findAll(".drawing").filter((element) => element.dataset.width !== String(element.offsetWidth)).forEach(draw);
}

/** Follows the system's theme until the reader chooses one. */
function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  system.addEventListener("change", drawAll);
  findAll("#theme")[0].addEventListener("click", () => {
    dataset.theme = (dataset.theme ? dataset.theme === "dark" : system.matches) ? "light" : "dark";
    drawAll();
    localStorage.setItem("embers-theme", dataset.theme);
  });
  try {
    dataset.theme = localStorage.getItem("embers-theme") ?? "";
  } catch {
    // A sandboxed viewer has no storage, and keeps the system's theme.
  }
}

/**
 * Selects a snippet too, so that it can be copied by hand where the clipboard is closed to pages.
 * @param {HTMLElement} button
 */
async function copySnippet(button) {
  const snippet = /** @type {HTMLElement} */ (button.previousElementSibling);
  getSelection()?.selectAllChildren(snippet);
  try {
    await navigator.clipboard.writeText(snippet.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
}

addEventListener("DOMContentLoaded", () => {
  startTheme();
  findAll(".table").forEach(enhanceTable);
  findAll(".copy").forEach((button) => button.addEventListener("click", () => copySnippet(button)));
  drawAll();
  revealTarget();
  addEventListener("hashchange", revealTarget);
  // A link to the place that the address already names changes no hash.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")?.href === location.href) revealTarget();
  });
  addEventListener("resize", drawStale);
  document.addEventListener("toggle", drawStale, true);
  matchMedia("print").addEventListener("change", drawAll);
});
