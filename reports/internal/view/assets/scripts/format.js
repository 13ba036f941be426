/* exported format, formatTick, formatTime, formatCategory, tickStep */

// Values are written as the Go package units writes them; testdata/number_formats.csv has the cases.

const BYTE_UNITS = ["KiB", "MiB", "GiB", "TiB", "PiB"];

/**
 * @param {number} value
 * @returns {string}
 */
function formatPlain(value) {
  return value.toLocaleString("en-US", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

/**
 * @param {number} milliseconds
 * @returns {string}
 */
function formatSpan(milliseconds) {
  const [seconds, minutes] = [Math.round(milliseconds / 1e3), Math.round(milliseconds / 60e3)];
  if (milliseconds < 1e3) return `${formatPlain(milliseconds)} ms`;
  if (milliseconds < 9950) return `${(milliseconds / 1e3).toFixed(1)} s`;
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/**
 * Formats a value in the unit that its column's name ends in.
 * @param {number} value
 * @param {string} unit
 * @returns {string}
 */
function format(value, unit) {
  if (value < 0) return `−${format(-value, unit)}`;
  switch (unit) {
    case "usd":
      if (value > 0 && value < 0.0995) return value < 0.0005 ? "<$0.001" : `$${value.toFixed(3)}`;
      return format(value, "cents");
    case "cents":
      return value.toLocaleString("en-US", { style: "currency", currency: "USD" });
    case "ms":
      return formatSpan(value);
    case "bytes": {
      if (value < 1024) return value === 1 ? "1 byte" : `${Math.round(value)} bytes`;
      const power = Math.min(Math.floor(Math.log2(value) / 10), BYTE_UNITS.length);
      const tenths = Math.floor((Math.floor(value / 1024 ** (power - 1)) * 10) / 1024);
      return `${(tenths / 10).toFixed(1)} ${BYTE_UNITS[power - 1]}`;
    }
    case "share":
    case "change":
      if (value > 0 && value < 0.0995) return value < 0.0005 ? "<0.1%" : `${(value * 100).toFixed(1)}%`;
      return `${formatPlain(Math.round(value * 100))}%`;
    case "ratio":
      return `${formatPlain(Math.round(value * 10) / 10)}×`;
    default:
      return formatPlain(value);
  }
}

/**
 * Formats a round value for an axis, which has no room for zeros and must tell small steps apart.
 * @param {number} value
 * @param {string} unit
 * @returns {string}
 */
function formatTick(value, unit) {
  if (value === 0) return "0";
  if (unit === "usd" && value > 0 && value < 0.1) return `$${formatPlain(value)}`;
  const text = format(value, unit).replace(/\.0+\b| 0 (s|min)$/, "");
  return /^[\d,]{9,}$/.test(text) ? value.toLocaleString("en-US", { notation: "compact" }) : text;
}

/**
 * Finds a step between ticks that is round in time or in bytes, where powers of ten are not.
 * @param {number} largest
 * @param {string} unit
 * @returns {number | undefined}
 */
function tickStep(largest, unit) {
  const least = largest / 5;
  if (unit === "bytes" && least > 1) return 2 ** Math.ceil(Math.log2(least));
  if (unit !== "ms" || least < 10e3) return undefined;
  return [15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 43200].map((seconds) => seconds * 1e3).find((step) => step >= least);
}

/**
 * Formats a time that has already been shifted into the report's zone.
 * @param {number} milliseconds
 * @returns {string}
 */
function formatTime(milliseconds) {
  return new Date(milliseconds).toISOString().slice(0, 19).replace("T", " ").replace(" 00:00:00", "");
}

/**
 * Shortens a date on an axis, and leaves any other name alone.
 * @param {string} name
 * @param {string} period What the date is the start of.
 * @returns {string}
 */
function formatCategory(name, period) {
  if (!/^\d{4}-\d\d-\d\d$/.test(name)) return name;
  if (period === "year") return name.slice(0, 4);
  return new Date(name).toLocaleDateString("en-US", { month: "short", [period === "month" ? "year" : "day"]: "numeric", timeZone: "UTC" });
}
