// The list of stretches and the toolbar.

const SAMPLES = 5;
const list = element("stretches");
let returns = [];

// A row gets its pictures only as it nears the screen.
const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      target.isNear = isIntersecting;
      if (target.isConnected) drawSamples(target);
    }
  },
  { rootMargin: "600px" },
);

/** Every edit goes through here. */
function change(edit, { undoable = true } = {}) {
  if (undoable) remember();
  say("");
  edit();
  store();
  draw();
}

function draw() {
  const places = listPlaces();
  returns = listReturns();
  resize(list, stretches.length, makeRow).forEach((row) => drawRow(row, places));
  drawMarks(places);
  drawOverview(places);
  drawStills();
  const labelled = stretches.reduce((sum, { start, name }, index) => sum + (tidy(name) ? endOf(index) - start : 0), 0);
  const share = Math.floor((100 * labelled) / drive.duration + 1e-6);
  const count = `${places.size} ${places.size === 1 ? "place" : "places"}`;
  element("progress").textContent = `${share}% of ${clock(drive.duration)} labelled, ${count}`;
  element("undo").disabled = !undoStack.length;
}

function drawRow(row, places) {
  const [stretch, match] = [stretches[row.index], returns[row.index]];
  const when = `${clock(stretch.start)} – ${clock(endOf(row.index))}`;
  const suggested = match ? tidy(stretches[match.target].name) : "";
  const look = [when, stretch.name, colourOf(stretch, places), match?.time, suggested].join();
  if (row.look === look) return;
  row.look = look;
  const [input, hint] = [row.querySelector("input"), row.querySelector(".return")];
  row.style.setProperty("--colour", colourOf(stretch, places));
  row.querySelector(".when span").textContent = when;
  if (input.value !== stretch.name) input.value = stretch.name;
  input.ariaLabel = `Place, ${when}`;
  input.setCustomValidity(isReserved(stretch.name) ? "This name is reserved. Leave it empty instead." : "");
  hint.hidden = !match || (suggested !== "" && placeKey(suggested) === placeKey(stretch.name));
  if (match) hint.textContent = `${suggested || "Here"} again, as at ${clock(match.time)}?`;
  drawSamples(row);
}

function drawSamples(row) {
  const [start, end] = [stretches[row.index].start, endOf(row.index)];
  const span = row.isNear ? `${start} ${end}` : "";
  if (row.sampled === span) return;
  row.sampled = span;
  // A still shows the start of its step, so the first whole step keeps the previous stretch out of this one.
  const first = Math.min(Math.ceil(start / drive.step) * drive.step, (start + end) / 2);
  const times = Array.from({ length: span ? SAMPLES : 0 }, (_, n) => first + ((n + 0.5) / SAMPLES) * (end - first));
  const stills = new Map(times.filter(stillAt).map((time) => [stillAt(time), time]));
  const images = [...stills].map(([src, time]) => make("img", { src, alt: clock(time), onclick: () => showOnFilm(time) }));
  row.querySelector(".samples").replaceChildren(...images);
}

function makeRow(index) {
  const row = Object.assign(element("row").content.firstElementChild.cloneNode(true), { index });
  const input = row.querySelector("input");
  const rename = (name, options) => change(() => (stretches[index].name = name), options);
  let typed = false;
  input.onfocus = () => {
    typed = false;
    showOnFilm(stretches[index].start, 0.3);
    element("names").replaceChildren(...[...listPlaces().values()].map(({ name }) => make("option", { value: name })));
  };
  input.oninput = () => {
    rename(input.value, { undoable: !typed });
    typed = true;
  };
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || index + 1 === stretches.length) return;
    if (event.shiftKey) change(() => (stretches[index + 1].name = input.value));
    focusRow(index + 1);
  };
  row.querySelector(".split").onclick = () => {
    change(() => addCut((stretches[index].start + endOf(index)) / 2));
    focusRow(Math.min(index + 1, stretches.length - 1));
  };
  row.querySelector(".join").onclick = () => change(() => removeCut(index));
  row.querySelector(".return").onclick = () => {
    const { target, time } = returns[index];
    if (tidy(stretches[target].name)) rename(stretches[target].name);
    showOnFilm(time);
  };
  nearScreen.observe(row);
  return row;
}

function focusRow(index, { moveFilm = true } = {}) {
  const [row, filmPosition] = [list.children[index], film.scrollLeft];
  row.scrollIntoView({ block: "nearest" });
  row.querySelector("input").focus({ preventScroll: true });
  row.querySelector("input").select();
  if (!moveFilm) film.scrollLeft = filmPosition;
}

function save() {
  const reserved = stretches.findIndex((stretch) => isReserved(stretch.name));
  if (reserved >= 0) {
    say("“unknown” is what the robot says when it is not sure. Leave that stretch empty, or give it another name.");
    focusRow(reserved);
  } else if (!listPlaces().size) {
    say("Name at least one stretch first.");
  } else {
    const href = URL.createObjectURL(new Blob([labelsFile()], { type: "text/csv" }));
    make("a", { href, download: drive.fileName }).click();
    say(`Your browser has ${drive.fileName}. Give that file to “places train” with --labels.`);
  }
}

element("save").onclick = save;
element("undo").onclick = () => change(() => (stretches = undoStack.pop()), { undoable: false });
element("restart").onclick = () => {
  if (confirm("Drop your cuts and names?")) change(() => (stretches = structuredClone(drive.stretches)));
};
window.onresize = draw;
window.onstorage = () => {
  restore(); // the same page in another tab has changed them
  draw();
};
restore();
draw();
