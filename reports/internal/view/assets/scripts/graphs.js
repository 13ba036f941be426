/* exported nodeBox, layOut, nearestBox */

/**
 * @typedef {object} GraphNode
 * @property {string} id
 * @property {string} title
 * @property {string[]} [lines]
 * @property {string} [status]
 * @property {string} [flag]
 * @property {string} [mark]
 * @property {number} [share]
 * @property {string} [href]
 * @property {[string, string][]} [facts]
 * @property {{Text: string, Href: string}[]} [links]
 * @property {string[]} [from]
 * @property {boolean} [isFolded]
 */

/**
 * A box's first child is the link or button that holds its text.
 * @param {GraphNode} node
 * @returns {HTMLElement}
 */
function nodeBox(node) {
  const face = node.href ? make("a", { href: node.href }) : make("button", { type: "button" });
  // A name wraps between its words, and a line between its figures.
  const words = node.title.split(/(?<=[a-z])(?=[A-Z])/).flatMap((word) => [word, make("wbr")]);
  const figures = (/** @type {string} */ line) => line.split(/(?<= · )/).map((figure) => make("span", {}, figure));
  face.append(make("strong", {}, ...words), ...(node.lines ?? []).map((line) => make("span", {}, ...figures(line))));
  if (node.mark) face.append(make("mark", {}, node.mark));
  if (node.flag) face.append(make("em", {}, node.flag));
  face.tabIndex = -1;
  const box = make("div", { className: "node" }, face);
  Object.assign(box.dataset, { id: node.id, status: node.status ?? "" });
  box.style.setProperty("--share", String(node.share ?? 0));
  return box;
}

/** @typedef {{left: number, top: number, width: number, height: number, from: string[]}} Placed */

/** The room around a graph and between its boxes, in pixels. */
const GAP = 28;

/**
 * Places a tree so that its data flows down. A box lies straight below its first input, and the others lie to the
 * right. So a chain of joins takes two columns however long it is, where a layout by ranks would make a staircase.
 * @param {Map<string, Placed>} places A box comes before its inputs.
 */
function placeTree(places) {
  /** @type {number[]} The top of the free space in each column. */
  const free = [];
  const at = (/** @type {string} */ id) => /** @type {Placed} */ (places.get(id));
  /** @type {(box: Placed) => number} */
  const chainHeight = (box) => box.height + GAP + (box.from.length ? chainHeight(at(box.from[0])) : 0);
  /** @type {(box: Placed, column: number, top: number) => number} It returns the last column that it takes. */
  const place = (box, column, top) => {
    const [first, ...others] = box.from.map(at);
    let last = first ? place(first, column, top) : column;
    let beside = column;
    // Each ends as near to the box as it can.
    for (const other of others) beside = place(other, beside + 1, free[column] - chainHeight(other));
    last = Math.max(last, beside);
    Object.assign(box, { left: GAP + column * (box.width + GAP), top: Math.max(GAP, top, ...free.slice(column, beside + 1).filter(Boolean)) });
    for (let crossed = column + 1; crossed <= beside; crossed++) free[crossed] = box.top;
    free[column] = box.top + box.height + GAP;
    return last;
  };
  const inputs = new Set([...places.values()].flatMap((box) => box.from));
  [...places].filter(([id]) => !inputs.has(id)).reduce((column, [, root]) => place(root, column, 0) + 1, 0);
}

/**
 * Places boxes in ranks from left to right.
 * @param {Map<string, Placed>} places
 */
function placeRanks(places) {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: 12, ranksep: 2 * GAP, marginx: GAP, marginy: GAP });
  places.forEach(({ width, height }, id) => graph.setNode(id, { width, height }));
  places.forEach((box, id) => box.from.forEach((input) => graph.setEdge(input, id, {})));
  dagre.layout(graph);
  places.forEach((box, id) => Object.assign(box, { left: graph.node(id).x - box.width / 2, top: graph.node(id).y - box.height / 2 }));
}

/**
 * Leads from the side of one box to the facing side of the next.
 * @param {Placed} from
 * @param {Placed} to
 * @param {boolean} isWide
 * @returns {SVGElement}
 */
function arrow(from, to, isWide) {
  const [x1, y1] = isWide ? [from.left + from.width, from.top + from.height / 2] : [from.left + from.width / 2, from.top + from.height];
  const [x2, y2] = isWide ? [to.left, to.top + to.height / 2] : [to.left + to.width / 2, to.top];
  const midX = (x1 + x2) / 2;
  const course = isWide ? `C${midX} ${y1} ${midX} ${y2} ${x2} ${y2}m-5 -3l5 3l-5 3` : `V${y2 - GAP * 0.65}H${x2}V${y2}m-3 -5l3 5l3 -5`;
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", `M${x1} ${y1}${course}`);
  return path;
}

/**
 * Places the boxes that are not hidden, and draws the arrows between them.
 * @param {HTMLElement} canvas
 * @param {GraphNode[]} nodes
 * @param {Map<string, HTMLElement>} boxes
 * @param {boolean} isWide
 * @returns {{width: number, height: number}}
 */
function layOut(canvas, nodes, boxes, isWide) {
  const isShown = (/** @type {string} */ id) => boxes.get(id)?.hidden === false;
  const places = new Map(nodes.filter(({ id }) => isShown(id)).map(({ id, from = [] }) => {
    const { offsetWidth: width, offsetHeight: height } = /** @type {HTMLElement} */ (boxes.get(id));
    return [id, { left: 0, top: 0, width, height, from: from.filter(isShown) }];
  }));
  (isWide ? placeRanks : placeTree)(places);
  places.forEach(({ left, top }, id) => Object.assign(boxes.get(id)?.style ?? {}, { left: `${left}px`, top: `${top}px` }));

  const all = [...places.values()];
  const arrows = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  arrows.append(...all.flatMap((box) => box.from.map((id) => arrow(/** @type {Placed} */ (places.get(id)), box, isWide))));
  canvas.querySelector("svg")?.remove();
  canvas.prepend(arrows);
  return { width: GAP + Math.max(...all.map((box) => box.left + box.width)), height: GAP + Math.max(...all.map((box) => box.top + box.height)) };
}

/**
 * Finds the box that an arrow key leads to, preferring those in line.
 * @param {HTMLElement} from
 * @param {HTMLElement[]} boxes
 * @param {string} key
 * @returns {HTMLElement | undefined}
 */
function nearestBox(from, boxes, key) {
  const middle = (/** @type {HTMLElement} */ box) => [box.offsetLeft + box.offsetWidth / 2, box.offsetTop + box.offsetHeight / 2];
  const [x, y] = middle(from);
  const sign = key === "ArrowUp" || key === "ArrowLeft" ? -1 : 1;
  const distances = boxes.filter((box) => !box.hidden).map((box) => {
    const [right, down] = [middle(box)[0] - x, middle(box)[1] - y];
    const [along, aside] = key === "ArrowUp" || key === "ArrowDown" ? [down, right] : [right, down];
    return { box, along: along * sign, distance: along * sign + 2 * Math.abs(aside) };
  });
  return distances.filter(({ along }) => along > 20).sort((a, b) => a.distance - b.distance)[0]?.box;
}
