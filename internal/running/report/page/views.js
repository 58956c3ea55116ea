// The tabs, the filters and the address. The address holds all that chooses what is shown, and the page is drawn from it.

// A filter is a group of buttons, of which one may be pressed. Its key is its name in the address, and `of` gives the
// value of one cell. With several devices, an item stays if one and the same cell passes every filter.
const views = {
  findings: {
    title: "Findings", noun: "finding", items: findings, searchable: searchableFinding, draw: findingList, byKey: findingsById,
    filters: [
      { key: "severity", values: Object.keys(severities), hints: severities, of: (f) => f.severity },
      { key: "standing", values: Object.keys(standings), hints: standings, of: standing },
    ],
  },
  cases: {
    title: "Cases", noun: "case", items: rows, searchable: searchableRow, draw: caseTable, byKey: rowsByName,
    filters: [
      { key: "only", values: classes, of: (r) => r.class },
      { key: "status", values: ["fail", "crash", "timeout", "fixed"], of: outcome },
    ],
  },
  accuracy: { title: "Accuracy", noun: "plot", items: plots, searchable: searchablePlot, draw: plotList, filters: [] },
};

// A page of nothing but accuracy was asked for because of its plots.
const firstView = plots.length && results.every((r) => r.plots || r.class === "skip") ? "accuracy" : findings.length ? "findings" : "cases";

let state;

function readAddress() {
  const text = location.hash.slice(1);
  // The first release's addresses hold only a search of the cases.
  const fields = Object.fromEntries(new URLSearchParams(!text || text.includes("=") ? text : `view=cases&q=${text}`));
  const view = fields.case ? "cases" : fields.finding ? "findings" : fields.view;
  return { ...fields, view: Object.hasOwn(views, view) ? view : firstView };
}

// search returns the items of a view that match, and remembers them for as long as only the filters change.
function search(view) {
  const query = state.q ?? "";
  if (view.found?.query !== query) {
    const tests = parseSearch(query);
    const matches = (item) => tests.every((test) => test((item.searchable ??= view.searchable(item))));
    view.found = { query, items: view.items.filter(matches) };
  }
  return view.found.items;
}

const driversDiffer = (row) => new Set(row.cells.map(outcome)).size > 1;

const passes = (cell, filters) => cell && filters.every((f) => !state[f.key] || f.of(cell) === state[f.key]);

const filtered = (items, filters) => (filters.length ? items.filter((item) => item.cells.some((cell) => passes(cell, filters))) : items);

// valueCounts says how many items each button of a filter would leave.
function valueCounts(items, filter, others) {
  const counts = new Map();
  for (const item of items) {
    item.cells.filter((cell) => passes(cell, others)).map(filter.of).forEach((value, i, values) => {
      if (values.indexOf(value) === i) counts.set(value, (counts.get(value) ?? 0) + 1);
    });
  }
  return counts;
}

// The buttons of a view are made once, so that the one just pressed keeps the focus.
function makeFilter(view, filter) {
  const occurs = (value) => view.items.some((item) => item.cells.some((cell) => cell && filter.of(cell) === value));
  filter.buttons = filter.values.filter(occurs).map((value) => {
    const button = html("button", { type: "button", class: value, value, title: filter.hints?.[value] ?? "" });
    button.onclick = () => change({ [filter.key]: state[filter.key] === value ? "" : value });
    return button;
  });
  filter.group = html("span", { class: "filter", role: "group", "aria-label": filter.key }, ...filter.buttons);
  byId("filters").append(filter.group);
}

function makeTab(name, view) {
  view.tab = html("a", { class: "tab", id: `tab-${name}` });
  view.tab.hidden = name !== "cases" && !view.items.length;
  byId("tabs").append(view.tab);
  for (const filter of view.filters) makeFilter(view, filter);
}

function showControls(current, items) {
  for (const [name, view] of Object.entries(views)) {
    view.tab.href = address({ view: name, q: state.q });
    view.tab.setAttribute("aria-current", view === current);
    view.tab.replaceChildren(view.title, " ", html("span", { class: "faint" }, count(search(view).length)));
    for (const filter of view.filters) filter.group.hidden = view !== current || !filter.buttons.length;
  }
  for (const filter of current.filters) {
    const counts = valueCounts(items, filter, current.filters.filter((other) => other !== filter));
    for (const button of filter.buttons) {
      button.textContent = `${button.value} ${count(counts.get(button.value) ?? 0)}`;
      button.setAttribute("aria-pressed", state[filter.key] === button.value);
      button.classList.toggle("empty", !counts.has(button.value));
    }
  }
  byId("differ-label").hidden = !several || current !== views.cases;
  byId("differ").checked = Boolean(state.differ);
  if (byId("search").value !== (state.q ?? "")) byId("search").value = state.q ?? "";
}

function show() {
  const view = views[state.view], key = state.case || state.finding;
  const found = view === views.cases && state.differ ? search(view).filter(driversDiffer) : search(view);
  const items = key ? [view.byKey.get(key)].filter(Boolean) : filtered(found, view.filters);
  showControls(view, found);
  const note = !key ? `No ${view.noun} matches.` : items.length ? `One ${view.noun}.` : `This run has no ${view.noun} ${key}.`;
  const showAll = html("a", { href: address({ view: state.view }) }, `Show all ${view.noun}s`);
  byId("list").replaceChildren();
  fill(byId("list"), {}, [
    (key || !items.length) && html("p", { id: "note", role: "status" }, note, " ", showAll),
    items.length > 0 && view.draw(items),
  ]);
}

// scrollToStart brings the first item under the controls, unless it is in sight already.
const scrollToStart = () => scrollTo(0, Math.min(scrollY, byId("results").offsetTop));

// change is for the search and the filters, which add nothing to the browser's history.
function change(fields) {
  state = { ...state, ...fields, case: "", finding: "" };
  show();
  scrollToStart();
  history.replaceState("visited", "", address(state));
}

function followAddress() {
  state = readAddress();
  // A link to one thing shows it open, even if the reader had closed it.
  openRows.delete(`\n${state.case}`);
  openFindings.delete(state.finding);
  show();
  // On the way back to an address, the browser restores the scroll position itself.
  if (history.state) return;
  scrollToStart();
  history.replaceState("visited", "");
}

showHeader();
for (const [name, view] of Object.entries(views)) makeTab(name, view);
byId("search").oninput = () => change({ q: byId("search").value });
byId("differ").onchange = () => change({ differ: byId("differ").checked ? "1" : "" });
document.onkeydown = (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").focus();
};
onpopstate = followAddress;
followAddress();
