// The labels: stretches, each from its `start` in seconds until the next one's. The browser stores every change.

const element = (id) => document.getElementById(id);
const drive = JSON.parse(element("drive").textContent);
const STORAGE_KEY = `places-labels-${drive.key}`;
const SHORTEST_S = 0.1;
const UNDO_DEPTH = 200;
const RETURN_SHARE = 0.25; // of a stretch's frames, which must match one earlier stretch

let stretches = structuredClone(drive.stretches);
const undoStack = [];

const endOf = (index) => stretches[index + 1]?.start ?? drive.duration;
const tidy = (name) => name.trim().replace(/\s+/g, " ");
const placeKey = (name) => tidy(name.normalize("NFKC")).toLowerCase();
const isReserved = (name) => placeKey(name) === "unknown";
const stillAt = (time) => drive.stills[Math.floor(time / drive.step)];

function indexAt(time) {
  let [low, high] = [0, stretches.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (stretches[middle].start <= time) low = middle;
    else high = middle;
  }
  return low;
}

function clock(time) {
  const tenths = Math.round(time * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

function say(text) {
  element("message").textContent = text;
  element("message").hidden = !text;
}

function restore() {
  try {
    stretches = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? stretches;
  } catch {
    say("This browser keeps nothing for the page, so save your labels before you reload or close it.");
  }
}

function store() {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(stretches));
  } catch {
    say("This browser could not keep the last change, so save your labels before you reload or close the page.");
  }
}

function remember() {
  undoStack.push(structuredClone(stretches));
  if (undoStack.length > UNDO_DEPTH) undoStack.shift();
}

function addCut(time) {
  const start = Math.round(time * 10) / 10;
  const index = indexAt(start);
  if (Math.min(start - stretches[index].start, endOf(index) - start) < SHORTEST_S / 2) return;
  stretches.splice(index + 1, 0, { start, name: stretches[index].name });
}

function moveCut(index, time) {
  const [earliest, latest] = [stretches[index - 1].start + SHORTEST_S, endOf(index) - SHORTEST_S];
  if (earliest <= latest) stretches[index].start = Math.round(Math.min(Math.max(time, earliest), latest) * 10) / 10;
}

function removeCut(index) {
  const [removed] = stretches.splice(index, 1);
  stretches[index - 1].name ||= removed.name;
}

/** Each place once, by its key: its first spelling and its colour. Golden-angle steps keep the hues apart. */
function listPlaces() {
  const places = new Map();
  for (const { name } of stretches) {
    const key = placeKey(name);
    if (key && !places.has(key)) {
      places.set(key, { name: tidy(name), colour: `hsl(${(210 + 137.5 * places.size) % 360} 70% 72%)` });
    }
  }
  return places;
}

/** For each stretch, the earlier stretch that it returns to and a time in that one, if there is one. */
function listReturns() {
  const matches = stretches.map(() => new Map());
  for (const [time, earlier] of drive.returns) {
    const [index, target] = [indexAt(time), indexAt(earlier)];
    if (target === index) continue;
    if (!matches[index].has(target)) matches[index].set(target, []);
    matches[index].get(target).push(earlier);
  }
  return matches.map((byTarget, index) => {
    const [target, times] = [...byTarget].sort((a, b) => b[1].length - a[1].length)[0] ?? [0, []];
    const share = (times.length * drive.framePeriod) / (endOf(index) - stretches[index].start);
    return share >= RETURN_SHARE ? { target, time: times[times.length >> 1] } : null;
  });
}

/** As spreadsheets.to_cell does, keep a spreadsheet from working a name out as a formula. */
function csvCell(name) {
  const cell = /^'*[=+\-@]/.test(name) ? `'${name}` : name;
  return /[",;|]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

function labelsFile() {
  const places = listPlaces();
  const rows = [];
  stretches.forEach(({ start, name }, index) => {
    const place = places.get(placeKey(name))?.name;
    const last = rows.at(-1);
    if (place && last?.place === place && last.end === start) last.end = endOf(index);
    else if (place) rows.push({ start, end: endOf(index), place });
  });
  return ["start,end,place", ...rows.map((row) => `${row.start},${row.end},${csvCell(row.place)}`), ""].join("\n");
}
