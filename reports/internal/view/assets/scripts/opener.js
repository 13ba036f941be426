/** On the page that stands in for a run, puts the run that the address names into the command. */
function fillOpener() {
  const command = document.querySelector("#opener pre");
  const run = new URLSearchParams(location.hash.slice(1)).get("run")?.replaceAll(/\p{Cc}/gu, "");
  if (!command || !run) return;
  const word = /^[\w@.:/-]+$/.test(run) ? run : `'${run.replaceAll("'", "'\\''")}'`;
  command.textContent = `embers report --run ${word}`;
}

addEventListener("DOMContentLoaded", fillOpener);
addEventListener("hashchange", fillOpener);
