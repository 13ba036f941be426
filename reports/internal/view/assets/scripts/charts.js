/* exported drawChart, showChart, showLegend, axisStyle, timeAxis, tip */

/**
 * @typedef {{name: string, values: (number | null)[]}} Series
 * @typedef {{at: number | string, label: string}} Mark
 * @typedef {object} ChartSpec
 * @property {"bars" | "ranks" | "lines" | "steps" | "heat"} style
 * @property {"category" | "time" | "value"} xKind
 * @property {string} xLabel
 * @property {string} xUnit
 * @property {string} yLabel
 * @property {string} yUnit
 * @property {(number | string)[]} x
 * @property {Series[]} series
 * @property {Series[]} [band]
 * @property {string[]} [links]
 * @property {Mark[]} [marks]
 * @property {Mark[]} [levels]
 */

/** Series that mean the same on every page keep one colour. */
const NAMED_COLOURS = new Map([["other", "series-other"], ["unknown", "series-other"], ["failed", "series-5"], ["failed runs", "series-5"]]);

/**
 * @param {Series} series
 * @param {number} index
 * @returns {string}
 */
function seriesColour(series, index) {
  return colour(NAMED_COLOURS.get(series.name.toLowerCase()) ?? `series-${index % 6}`);
}

/**
 * Builds a tooltip from elements, since ECharts would read a string as HTML.
 * @param {string} title
 * @param {{name: string, value: string, swatch: string}[]} lines
 * @returns {HTMLElement}
 */
function tip(title, lines) {
  return make("div", { className: "tip" }, make("strong", {}, title), ...lines.map(({ name, value, swatch }) => {
    const key = make("i");
    key.style.background = swatch;
    return make("div", {}, key, name, make("b", {}, value));
  }));
}

/**
 * @param {string} name
 * @param {object} labels
 * @returns {object}
 */
function axisStyle(name, labels) {
  const [muted, line] = [colour("muted"), colour("line")];
  return {
    name, nameLocation: "middle", nameGap: 28, nameTextStyle: { color: muted },
    axisLabel: { color: muted, hideOverlap: true, ...labels },
    axisLine: { lineStyle: { color: line } }, axisTick: { show: false }, splitLine: { lineStyle: { color: line } },
  };
}

/**
 * @param {string} name
 * @param {number} width
 * @param {number} spanMs
 * @returns {object}
 */
function timeAxis(name, width, spanMs) {
  const month = spanMs > 365 * 86400e3 ? "{MMM} {yyyy}" : "{MMM} {d}";
  const formatter = { year: "{yyyy}", month, day: "{MMM} {d}", millisecond: "{mm}:{ss}.{SSS}" };
  return { ...axisStyle(name, { formatter }), type: "time", splitNumber: Math.max(2, Math.floor(width / 130)) };
}

/**
 * @param {ChartSpec} spec
 * @param {number} width
 * @returns {object}
 */
function domainAxis(spec, width) {
  if (spec.xKind === "time") return timeAxis(spec.xLabel, width, Number(spec.x.at(-1)) - Number(spec.x[0]));
  if (spec.xKind === "value") {
    const formatter = (/** @type {number} */ value) => formatTick(value, spec.xUnit);
    return { ...axisStyle(spec.xLabel, { formatter }), type: "value", minInterval: 1, max: "dataMax", splitLine: { show: false } };
  }
  const isRanks = spec.style === "ranks";
  const formatter = (/** @type {string} */ name) => formatCategory(name, spec.xUnit);
  const labels = isRanks ? { width: Math.min(200, width / 2.8), overflow: "break", lineHeight: 13, color: colour("text") } : { formatter };
  return { ...axisStyle(isRanks ? "" : spec.xLabel, labels), type: "category", data: spec.x, inverse: isRanks };
}

/**
 * @param {ChartSpec} spec
 * @param {number} width
 * @returns {object}
 */
function valueAxis(spec, width) {
  const isStacked = spec.style === "bars" || spec.style === "ranks";
  const heights = spec.x.map((_, at) => spec.series.map((series) => series.values[at] ?? 0).reduce((a, b) => (isStacked ? a + b : Math.max(a, b))));
  const largest = Math.max(...heights);
  const highestLevel = Math.max(0, ...(spec.levels ?? []).map((level) => Number(level.at)));
  const interval = tickStep(Math.max(largest, highestLevel), spec.yUnit);
  const isWhole = spec.series.every((series) => series.values.every((value) => Number.isInteger(value ?? 0)));
  const axis = { ...axisStyle(spec.yLabel, { formatter: (/** @type {number} */ value) => formatTick(value, spec.yUnit) }), type: "value", splitNumber: 4, minInterval: isWhole ? 1 : 0 };
  const labelRoom = width < 480 ? "50%" : "20%";
  if (spec.style === "ranks") return { ...axis, splitNumber: width < 480 ? 2 : 4, boundaryGap: [Math.min(...heights) < 0 ? labelRoom : 0, labelRoom] };
  if (interval) return { ...axis, interval, max: Math.ceil(Math.max(largest, highestLevel) / interval) * interval };
  return highestLevel > largest ? { ...axis, max: Number((highestLevel * 1.15).toPrecision(2)) } : axis;
}

/**
 * @param {ChartSpec} spec
 * @returns {object[]}
 */
function plots(spec) {
  const points = (/** @type {(number | null)[]} */ values) => (spec.xKind === "category" ? values : values.map((value, at) => [spec.x[at], value]));
  const markLine = {
    silent: true, symbol: "none", lineStyle: { color: colour("muted"), type: "dashed" },
    label: { color: colour("text"), backgroundColor: colour("panel"), padding: [1, 3], formatter: (/** @type {{name: string}} */ mark) => mark.name },
    data: [
      ...(spec.marks ?? []).map((mark) => ({ xAxis: mark.at, name: mark.label })),
      ...(spec.levels ?? []).map((level) => ({ yAxis: level.at, name: level.label, label: { position: "insideStartTop" } })),
    ],
  };
  const drawn = spec.series.map((series, index) => {
    const shared = { name: series.name, data: points(series.values), color: seriesColour(series, index), markLine: index === 0 ? markLine : undefined };
    if (spec.style === "lines") return { ...shared, type: "line", symbol: "circle", symbolSize: 6, showSymbol: spec.x.length <= 60, connectNulls: true };
    if (spec.style === "steps") return { ...shared, type: "line", step: "end", showSymbol: false, connectNulls: true, lineStyle: { width: 1.5 }, areaStyle: index === 0 ? { opacity: 0.25 } : undefined };
    if (spec.style === "bars") return { ...shared, type: "bar", stack: "all", barMaxWidth: 36 };
    const formatter = (/** @type {{value: number}} */ bar) => format(bar.value, spec.yUnit);
    const data = series.values.map((value) => ({ value, label: { position: Number(value) < 0 ? "left" : "right" } }));
    return { ...shared, data, type: "bar", stack: "all", barMaxWidth: 18, label: { show: spec.series.length === 1, color: colour("text"), formatter } };
  });
  if (!spec.band) return drawn;
  const [low, high] = spec.band.map((edge) => edge.values);
  const edge = { type: "line", stack: "band", stackStrategy: "all", silent: true, symbol: "none", lineStyle: { opacity: 0 } };
  const widths = high.map((value, at) => (value === null ? null : value - (low[at] ?? 0)));
  return [...drawn, { ...edge, data: points(low) }, { ...edge, data: points(widths), areaStyle: { color: colour("series-other"), opacity: 0.35 } }];
}

/**
 * @param {ChartSpec} spec
 * @param {number} at
 * @returns {HTMLElement}
 */
function tipAt(spec, at) {
  const x = spec.x[at];
  const titles = { category: () => String(x), time: () => formatTime(Number(x)), value: () => `${spec.xLabel}: ${format(Number(x), spec.xUnit)}` };
  return tip(titles[spec.xKind](), spec.series.flatMap((series, index) => {
    const value = series.values[at];
    return value === null ? [] : [{ name: series.name, value: format(value, spec.yUnit), swatch: seriesColour(series, index) }];
  }));
}

/**
 * @param {ChartSpec} spec
 * @param {number} width
 * @returns {object}
 */
function heatOption(spec, width) {
  const cells = spec.series.flatMap((series, row) => series.values.flatMap((value, column) => (value === null ? [] : [[column, row, value]])));
  const max = Math.max(...cells.map((cell) => cell[2]));
  return {
    grid: { left: 0, right: 4, top: 36, bottom: 0, outerBoundsMode: "same" },
    xAxis: domainAxis(spec, width),
    yAxis: { ...axisStyle("", {}), type: "category", inverse: true, data: spec.series.map((series) => series.name) },
    visualMap: {
      min: 0, max, orient: "horizontal", right: 0, top: 0, itemWidth: 10, itemHeight: 100, text: [`${format(max, spec.yUnit)} ${spec.yLabel}`, "0"],
      textStyle: { color: colour("muted") }, inRange: { color: [colour("sunken"), colour("series-0")] },
    },
    series: [{ type: "heatmap", data: cells, itemStyle: { borderColor: colour("panel"), borderWidth: 2 } }],
    tooltip: {
      formatter: (/** @type {{value: number[], color: string}} */ { value: [column, row, value], color }) =>
        tip(`${spec.series[row].name}, ${spec.x[column]}`, [{ name: spec.yLabel, value: format(value, spec.yUnit), swatch: color }]),
    },
  };
}

/**
 * Draws an ECharts option in the page's theme.
 * @param {HTMLElement} element
 * @param {{tooltip?: object, [part: string]: unknown}} option
 * @param {(index: number) => string | undefined} linkAt
 */
function showChart(element, option, linkAt) {
  echarts.dispose(element);
  const chart = echarts.init(element, null, { renderer: "svg" });
  const tooltip = { confine: true, backgroundColor: colour("panel"), borderColor: colour("line"), textStyle: { color: colour("text") }, ...option.tooltip };
  chart.setOption({ animation: false, useUTC: true, textStyle: { fontFamily: getComputedStyle(element).fontFamily }, ...option, tooltip });
  chart.on("click", ({ dataIndex }) => {
    const link = linkAt(dataIndex);
    if (link === location.hash && link) revealTarget();
    else if (link) location.assign(link);
  });
}

/**
 * Sets a legend above a chart, as text that wraps on a narrow screen.
 * @param {HTMLElement} element
 * @param {{name: string, swatch: string}[]} entries
 */
function showLegend(element, entries) {
  element.parentElement?.querySelector(".legend")?.remove();
  element.before(make("div", { className: "legend" }, ...entries.map(({ name, swatch }) => {
    const key = make("i");
    key.style.background = swatch;
    return make("span", { title: name }, key, name);
  })));
}

/**
 * @param {HTMLElement} element
 * @param {ChartSpec} spec
 */
function drawChart(element, spec) {
  const width = element.clientWidth;
  const linkAt = (/** @type {number} */ index) => spec.links?.[index];
  if (spec.style === "heat") {
    showChart(element, { ...heatOption(spec, width) }, linkAt);
    return;
  }
  const isRanks = spec.style === "ranks";
  if (isRanks) element.style.height = `${64 + 28 * spec.x.length}px`;
  if (spec.series.length > 1 || spec.series[0].name !== spec.yLabel) {
    const isDrawn = (/** @type {Series} */ series) => series.values.some((value) => (spec.style === "bars" ? value : value !== null));
    showLegend(element, spec.series.flatMap((series, index) => (isDrawn(series) ? [{ name: series.name, swatch: seriesColour(series, index) }] : [])));
  }
  const [domain, values] = [domainAxis(spec, width), valueAxis(spec, width)];
  showChart(element, {
    grid: { left: 2, right: 12, top: spec.marks ? 26 : 10, bottom: 2, outerBoundsMode: "same" },
    xAxis: isRanks ? values : domain,
    yAxis: isRanks ? domain : values,
    series: plots(spec),
    tooltip: { trigger: "axis", formatter: (/** @type {{dataIndex: number}[]} */ [point]) => tipAt(spec, point.dataIndex) },
  }, linkAt);
}
