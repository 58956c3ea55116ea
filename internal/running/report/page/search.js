// The search box. It ignores letter case, and all of its terms must match.

// globMatcher follows the command line: * and ? also match a slash, and a final slash stands for all under it.
function globMatcher(glob) {
  const [first, ...rest] = glob.replace(/\/$/, "/*").split("*")
    .map((piece) => piece.replace(/[\\^$.+()[\]{}|]/g, "\\$&").replaceAll("?", "."));
  const last = rest.length ? `.*${rest.pop()}` : "";
  // A lookahead is never entered again, so many stars cannot make the match slow.
  const middle = rest.map((piece, i) => `(?=(.*?${piece}))(?:\\${i + 1})`).join("");
  const pattern = new RegExp(`^${first}${middle}${last}$`, "s");
  return (name) => pattern.test(name);
}

// parseSearch returns a test for each term. A test takes the names and the text of what is searched.
function parseSearch(query) {
  return [...query.toLowerCase().matchAll(/"([^"]*)"?|(name:)?(\S*)/g)].flatMap(([, phrase, nameOnly, term]) => {
    if (term && /[*?]/.test(term)) {
      const matches = globMatcher(term);
      return ({ names }) => names.some(matches);
    }
    const wanted = phrase ?? term;
    if (!wanted) return [];
    return nameOnly ? ({ names }) => names.some((name) => name.includes(wanted)) : ({ text }) => text.includes(wanted);
  });
}

const searchable = (names, texts) =>
  ({ names: names.map((name) => name.toLowerCase()), text: [...names, ...texts].join("\n").toLowerCase() });

const searchableRow = (row) =>
  searchable([row.name], row.cells.flatMap((r) => (r ? [r.word, r.message, r.parts, r.reason, r.notes, r.output] : [])));

const searchableFinding = (finding) => searchable([finding.id, ...finding.shares.keys()],
  finding.cells.flatMap((f) => [f.title, f.example, f.checks, ...f.seenOn, ...f.cases.map((share) => share.summary)]));

const searchablePlot = (plot) => searchable([plot.title], []);
