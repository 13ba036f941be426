/* exported drawTimeline */

/** @typedef {{lane: string, label: string, status: string, href: string, start: number, end: number}} Span */

const STATUS_COLOURS = new Map([["failed", "series-5"], ["lost", "series-5"], ["running", "series-1"], ["alive", "series-other"], ["released", "series-2"]]);

/**
 * Gives each span the first track of its lane that is free when it starts.
 * @param {Span[]} spans
 * @returns {{tracks: {lane: string, freeAt: number}[], placed: number[]}}
 */
function packSpans(spans) {
  /** @type {{lane: string, freeAt: number}[]} */
  const tracks = [];
  const placed = spans.map(({ lane, start, end }) => {
    const free = tracks.findIndex((track) => track.lane === lane && track.freeAt <= start);
    const at = free < 0 ? tracks.length : free;
    tracks[at] = { lane, freeAt: end };
    return at;
  });
  return { tracks, placed };
}

/**
 * @param {HTMLElement} element
 * @param {{spans: Span[], xLabel: string}} spec The spans come lane by lane, in order of start.
 */
function drawTimeline(element, { spans, xLabel }) {
  const { tracks, placed } = packSpans(spans);
  const fills = new Map(spans.map(({ status }) => [status, ""]));
  fills.forEach((_, status) => fills.set(status, colour(STATUS_COLOURS.get(status) ?? "series-4")));
  /** @type {Map<string, string[]>} */
  const meanings = new Map();
  fills.forEach((fill, status) => meanings.set(fill, [...(meanings.get(fill) ?? []), status]));
  showLegend(element, [...meanings].map(([swatch, statuses]) => ({ name: statuses.join(", "), swatch })));
  // Each lane has its own pitch, so that hundreds of executors leave the stages readable.
  const lanes = tracks.map(({ lane }) => lane);
  const pitches = lanes.map((lane) => Math.floor(Math.max(2, Math.min(24, 200 / (lanes.lastIndexOf(lane) - lanes.indexOf(lane) + 1)))));
  /** @type {string[]} */
  const laneOfPixel = [];
  const middles = lanes.map((lane, at) => laneOfPixel.push(...Array(pitches[at]).fill(lane)) - Math.ceil(pitches[at] / 2));
  element.style.height = `${60 + laneOfPixel.length}px`;

  /** @type {(item: {dataIndex: number}, api: {coord: (point: number[]) => number[]}) => object} */
  const renderItem = ({ dataIndex }, api) => {
    const { start, end, label, status } = spans[dataIndex];
    const pitch = pitches[placed[dataIndex]];
    const [[left, middle], [right]] = [start, end].map((time) => api.coord([time, middles[placed[dataIndex]]]));
    const shape = { x: left, y: middle - pitch * 0.42, width: Math.max(right - left - 1, 1.5), height: pitch * 0.84, r: 2 };
    const ink = STATUS_COLOURS.has(status) && status !== "running" ? (status === "alive" ? colour("text") : "#fff") : "#1d1f23";
    const text = { text: pitch >= 16 && shape.width > 40 ? label : "", fill: ink, fontSize: 12, width: shape.width - 10, overflow: "truncate" };
    return { type: "rect", shape, style: { fill: fills.get(status) }, textContent: { type: "text", style: text }, textConfig: { position: "insideLeft" } };
  };
  const isLabelled = (/** @type {number} */ pixel) => pixel === laneOfPixel.indexOf(laneOfPixel[pixel]) + 12;
  showChart(element, {
    grid: { left: 2, right: 12, top: 4, bottom: 2, outerBoundsMode: "same" },
    xAxis: { ...timeAxis(xLabel, element.clientWidth, 0), min: "dataMin", max: "dataMax", splitLine: { show: true, lineStyle: { color: colour("line") } } },
    yAxis: { ...axisStyle("", { interval: isLabelled, color: colour("text") }), type: "category", inverse: true, data: laneOfPixel },
    series: [{ type: "custom", renderItem, progressive: 0, encode: { x: [0, 1], y: 2 }, data: spans.map((span, at) => [span.start, span.end, middles[placed[at]]]) }],
    tooltip: {
      formatter: (/** @type {{dataIndex: number}} */ { dataIndex }) => {
        const { label, status, start, end } = spans[dataIndex];
        return tip(label, [{ name: `${status}, from ${formatTime(start)}`, value: format(end - start, "ms"), swatch: fills.get(status) ?? "" }]);
      },
    },
  }, (index) => spans[index].href);
}
