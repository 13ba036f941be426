/* exported GraphView */

/** Graphs of fewer boxes are taken in at a glance, and need no tools. */
const MIN_BOXES_FOR_TOOLS = 6;
const ZOOM_STEP = 1.4;
const MAX_ZOOM = 2;

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {string} label What it does, if its text is a sign.
 * @returns {HTMLButtonElement}
 */
function toolButton(text, onclick, label = "") {
  return make("button", { type: "button", onclick, title: label, ariaLabel: label || null }, text);
}

/** A graph that can be zoomed, searched and folded, with the details of one box beside it. */
class GraphView {
  canvas = make("div", { className: "canvas" });
  viewport = make("div", { className: "viewport" }, make("div", {}, this.canvas));
  details = make("aside", { hidden: true, ariaLabel: "Details" });
  size = { width: 0, height: 0 };
  scale = 1;

  /**
   * @param {HTMLElement} element
   * @param {{nodes: GraphNode[], isWide: boolean}} spec In a tree, a box comes before its inputs.
   */
  constructor(element, { nodes, isWide }) {
    this.element = element;
    this.isWide = isWide;
    this.nodes = nodes;
    this.boxes = new Map(nodes.map((node) => [node.id, nodeBox(node)]));
    /** The box that each one feeds, in a tree. */
    this.consumers = new Map(isWide ? [] : nodes.flatMap((node) => (node.from ?? []).map((id) => [id, node])));
    /** The box that the Tab key reaches. Arrow keys lead to the others. */
    this.current = nodes.find((node) => node.mark) ?? nodes.find((node) => node.flag) ?? nodes[0];

    for (const node of nodes) {
      if (!node.href) this.face(node).addEventListener("click", () => this.open(node));
      if (!isWide && node.from) this.box(node).append(Object.assign(toolButton("", () => this.toggle(node), "Fold or unfold its inputs"), { className: "toggle", tabIndex: -1 }));
    }
    this.canvas.append(...this.boxes.values());
    element.replaceChildren(nodes.length < MIN_BOXES_FOR_TOOLS ? "" : this.tools(), make("div", { className: "panes" }, this.viewport, this.details));
    this.listen();
    this.refresh();
    this.moveTo(this.current);
  }

  /** @param {GraphNode} node */
  box(node) {
    return /** @type {HTMLElement} */ (this.boxes.get(node.id));
  }

  /** @param {GraphNode} node */
  face(node) {
    return /** @type {HTMLElement} */ (this.box(node).firstElementChild);
  }

  tools() {
    const marked = this.nodes.find((node) => node.mark);
    const foldAll = (/** @type {boolean} */ isFolded) => {
      // What leads to the current box stays open.
      this.nodes.forEach((node) => (node.isFolded = isFolded));
      this.unfoldTo(this.current);
      this.refresh();
      this.moveTo(this.current);
    };
    return make("div", { className: "tools" }, ...this.searchTools(),
      marked ? toolButton(marked.mark ?? "", () => this.visit(marked.id)) : "",
      ...(this.isWide ? [] : [toolButton("Fold all", () => foldAll(true)), toolButton("Unfold all", () => foldAll(false))]),
      toolButton("−", () => this.zoom(this.scale / ZOOM_STEP), "Zoom out"),
      toolButton("+", () => this.zoom(this.scale * ZOOM_STEP), "Zoom in"),
      toolButton("Fit", () => this.zoom(0)));
  }

  searchTools() {
    const search = make("input", { type: "search", placeholder: "Find", ariaLabel: "Find a box by any of its text" });
    const tally = make("output");
    const texts = this.nodes.map((node) => [node.title, node.lines, node.flag, node.facts?.map(([, value]) => value)].flat().join(" ").toLowerCase());
    let matches = this.nodes.slice(0, 0);
    let at = 0;
    const step = (/** @type {number} */ by) => {
      at = matches.length && (at + by + matches.length) % matches.length;
      tally.value = matches.length ? `${at + 1} of ${matches.length}` : search.value.trim() && "None";
      next.hidden = matches.length < 2;
      if (!matches.length) return;
      this.zoom(Math.max(this.scale, 1));
      this.moveTo(matches[at]);
    };
    const next = Object.assign(toolButton("Next", () => step(1)), { hidden: true });
    search.addEventListener("input", () => {
      const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
      const isMatch = texts.map((text) => words.length > 0 && words.every((word) => text.includes(word)));
      this.nodes.forEach((node, index) => this.box(node).classList.toggle("found", isMatch[index]));
      matches = this.nodes.filter((_, index) => isMatch[index]);
      step(-at);
    });
    search.addEventListener("keydown", ({ key, shiftKey }) => key === "Enter" && step(shiftKey ? -1 : 1));
    return [search, next, tally];
  }

  listen() {
    const { viewport } = this;
    viewport.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
      event.preventDefault();
      const box = nearestBox(this.box(this.current), [...this.boxes.values()], event.key);
      this.moveTo(this.nodes.find((node) => this.box(node) === box) ?? this.current);
      this.face(this.current).focus({ preventScroll: true });
    });
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && !this.details.hidden && this.close());
    // A trackpad's pinch comes as a wheel with the Control key.
    viewport.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(this.scale * Math.exp(-event.deltaY / 300));
    }, { passive: false });
    viewport.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && event.buttons === 1) viewport.scrollBy(-event.movementX, -event.movementY);
    });
  }

  /** Hides what is folded, and lays out the rest. */
  refresh() {
    /** @type {Map<string, number>} */
    const below = new Map();
    for (const node of [...this.nodes].reverse()) below.set(node.id, (node.from ?? []).reduce((sum, id) => sum + 1 + (below.get(id) ?? 0), 0));
    for (const node of this.nodes) {
      const consumer = this.consumers.get(node.id);
      this.box(node).hidden = Boolean(consumer && (consumer.isFolded || this.box(consumer).hidden));
      const toggle = this.box(node).querySelector(".toggle");
      if (toggle) Object.assign(toggle, { textContent: node.isFolded ? `+${below.get(node.id)}` : "−", ariaExpanded: String(!node.isFolded) });
    }
    this.size = layOut(this.canvas, this.nodes, this.boxes, this.isWide);
    this.viewport.style.setProperty("--width", String(this.size.width));
    this.viewport.style.setProperty("--height", String(this.size.height));
  }

  /**
   * Zooms about the middle of the view, and no further out than shows it all.
   * @param {number} wanted
   */
  zoom(wanted) {
    const { viewport } = this;
    const [halfWidth, halfHeight] = [viewport.clientWidth / 2, viewport.clientHeight / 2];
    const fit = Math.min(1, viewport.clientWidth / this.size.width, viewport.clientHeight / this.size.height);
    const scale = Math.min(Math.max(wanted, fit), MAX_ZOOM);
    const [before, view] = [this.canvas.getBoundingClientRect(), viewport.getBoundingClientRect()];
    const [x, y] = [(view.left + halfWidth - before.left) / this.scale, (view.top + halfHeight - before.top) / this.scale];
    this.scale = scale;
    viewport.style.setProperty("--scale", String(scale));
    viewport.scrollTo(x * scale - halfWidth, y * scale - halfHeight);
  }

  /**
   * @param {GraphNode} node
   * @returns {boolean} Whether a fold hid it.
   */
  unfoldTo(node) {
    for (let above = this.consumers.get(node.id); above; above = this.consumers.get(above.id)) above.isFolded = false;
    return Boolean(this.box(node).hidden);
  }

  /**
   * Makes a box the current one, in the middle of the view. Details that are open follow it.
   * @param {GraphNode} node
   */
  moveTo(node) {
    if (this.unfoldTo(node)) this.refresh();
    this.box(this.current).classList.remove("current");
    this.face(this.current).tabIndex = -1;
    this.current = node;
    this.box(node).classList.add("current");
    this.face(node).tabIndex = 0;
    if (!this.details.hidden) this.describe(node);
    const [box, view] = [this.box(node).getBoundingClientRect(), this.viewport.getBoundingClientRect()];
    this.viewport.scrollBy((box.left + box.right - view.left - view.right) / 2, (box.top + box.bottom - view.top - view.bottom) / 2);
  }

  /** @param {GraphNode} node */
  toggle(node) {
    node.isFolded = !node.isFolded;
    this.refresh();
    this.moveTo(node);
  }

  /** @param {GraphNode} node */
  open(node) {
    this.details.hidden = false;
    this.zoom(Math.max(this.scale, 1));
    this.moveTo(node);
    this.details.parentElement?.scrollIntoView({ block: "nearest" });
  }

  close() {
    this.details.hidden = true;
    this.face(this.current).focus();
  }

  /**
   * Opens the box that a link leads to.
   * @param {string} id
   */
  visit(id) {
    const node = this.nodes.find((other) => other.id === id);
    if (!node) return;
    this.open(node);
    this.element.scrollIntoView();
    this.face(node).focus({ preventScroll: true });
  }

  /** @param {GraphNode} node */
  describe(node) {
    const fold = toolButton(node.isFolded ? "Unfold its inputs" : "Fold its inputs", () => {
      this.toggle(node);
      this.face(node).focus({ preventScroll: true });
    });
    this.details.replaceChildren(
      make("header", {}, make("h3", {}, node.title), toolButton("Close", () => this.close())),
      ...(node.lines ?? []).map((line) => make("p", {}, line)),
      make("p", { className: "links" }, ...(node.links ?? []).map(({ Text, Href }) => (Href ? make("a", { href: Href }, Text) : make("span", {}, Text)))),
      make("dl", {}, ...(node.facts ?? []).flatMap(([label, value]) => [make("dt", {}, label), make("dd", {}, value)])),
      this.box(node).querySelector(".toggle") ? fold : "",
    );
    this.details.scrollTop = 0;
  }
}
