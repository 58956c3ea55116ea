// The results, and the three lists that are made from them: rows, findings and plots.

const classes = ["unexpected", "flake", "known", "skip", "pass"]; // most surprising first
const severities = { // the worst first
  wrong: "A valid program gets a wrong result or damaged memory, with no error",
  crash: "A valid program crashes or hangs",
  refused: "A valid call or program gets an error",
  minor: "An invalid call is mishandled, a query is wrong, or only the sign of a zero or the kind of a NaN is",
};
const standings = {
  new: "No baseline expects it, and no driver is known to have it",
  "seen before": "The baseline of this run does not expect it, but some drivers are known to have it",
  known: "The baseline of this run expects it",
};

const [devices, ...results] = byId("data").textContent.trim().split("\n").map((line) => JSON.parse(line));
const several = devices.length > 1;

const word = (r) => (r ? r.word ?? r.class : "absent");
const outcome = (r) => (r?.word ? r.word.replace(/^(known|flaky) /, "") : word(r));
const standing = (f) => (f.known ? "known" : f.seenOn.length ? "seen before" : "new");

function describeDevice(device) {
  const properties = Object.fromEntries(device.properties);
  return [device.name, properties.driver, properties.library].filter(Boolean).join(" · ");
}
for (const device of devices) {
  const alike = devices.filter((other) => describeDevice(other) === describeDevice(device));
  device.label = describeDevice(device) + (alike.length > 1 ? ` · device ${device.index}` : "");
}

// A row is one case. Its cells are its results, one for each device, and undefined where it did not run.
const rowsByName = new Map();
for (const r of results) {
  if (!rowsByName.has(r.name)) rowsByName.set(r.name, { name: r.name, cells: devices.map(() => undefined), rank: Infinity });
  const row = rowsByName.get(r.name);
  row.cells[r.device ?? 0] = r;
  row.rank = Math.min(row.rank, classes.indexOf(r.class));
}
const rows = [...rowsByName.values()].sort((a, b) => a.rank - b.rank || (a.name < b.name ? -1 : 1));

// A finding is one cause. Its cells are its records, one for each device that has it, and its shares are its cases by name.
const findingsById = new Map();
devices.forEach((device, i) => device.findings?.forEach((record, position) => {
  if (!findingsById.has(record.id)) findingsById.set(record.id, { id: record.id, cells: [], shares: new Map() });
  const finding = findingsById.get(record.id);
  finding.cells.push(Object.assign(record, { device: i, position, rank: Object.keys(severities).indexOf(record.severity) }));
  for (const share of record.cases) {
    const row = rowsByName.get(share.name);
    if (!row || finding.shares.has(share.name)) continue;
    finding.shares.set(share.name, share);
    (row.findings ??= []).push(finding);
  }
}));

// As on the console, what a baseline expects comes last.
const worseFirst = (a, b) => !!a.known - !!b.known || a.rank - b.rank || a.position - b.position;
for (const finding of findingsById.values()) finding.worst = [...finding.cells].sort(worseFirst)[0];
const findings = [...findingsById.values()].sort((a, b) => worseFirst(a.worst, b.worst));

const overBound = (plot, point) => point.ulp > (plot.bound ?? Infinity);
const plotFails = (plot) => Boolean(plot.failures) || overBound(plot, plot.worst);
const plots = devices.flatMap((d) => d.plots ?? []).sort((a, b) => plotFails(b) - plotFails(a) || a.title.localeCompare(b.title));
