// The overview bar and the film strip. Only the stills in view exist, so a long drive costs no more than a short one.

const STILL_PX = Math.round(Math.min(Math.max(88 * drive.aspect, 60), 160));
const PX_PER_S = STILL_PX / drive.step;
const UNLABELLED = "#d3d9e1";

const film = element("film");
const overview = element("overview");
const shownStills = new Map();
const colourOf = (stretch, places) => places.get(placeKey(stretch.name))?.colour ?? UNLABELLED;
const timeAt = (event) => (event.clientX - element("reel").getBoundingClientRect().left) / PX_PER_S;

function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Keep as many children in `parent` as `count`, reusing those that it has, so that focus and drags carry on. */
function resize(parent, count, makeChild) {
  while (parent.children.length > count) parent.lastElementChild.remove();
  for (let index = parent.children.length; index < count; index++) parent.append(makeChild(index));
  return [...parent.children];
}

function showOnFilm(time, share = 0.5) {
  film.scrollLeft = time * PX_PER_S - film.clientWidth * share;
}

function drawStills() {
  const first = Math.floor(film.scrollLeft / STILL_PX) - 3;
  const last = first + film.clientWidth / STILL_PX + 7;
  for (const [step, figure] of shownStills) {
    if (step >= first && step <= last) continue;
    figure.remove();
    shownStills.delete(step);
  }
  for (let step = first; step <= last; step++) {
    if (shownStills.has(step) || !drive.stills[step]) continue;
    const caption = make("figcaption", {}, clock(step * drive.step));
    const figure = make("figure", {}, make("img", { src: drive.stills[step], alt: "" }), caption);
    Object.assign(figure.style, { left: `${step * STILL_PX}px`, width: `${STILL_PX}px` });
    shownStills.set(step, element("stills").appendChild(figure));
  }
  const percent = (px) => `${(100 * px) / film.scrollWidth}%`;
  Object.assign(overview.lastElementChild.style, { left: percent(film.scrollLeft), width: percent(film.clientWidth) });
}

function drawOverview(places) {
  const canvas = overview.firstElementChild;
  canvas.width = overview.clientWidth;
  const [pen, scale] = [canvas.getContext("2d"), canvas.width / drive.duration];
  stretches.forEach((stretch, index) => {
    const [left, right] = [Math.round(stretch.start * scale), Math.round(endOf(index) * scale)];
    pen.fillStyle = colourOf(stretch, places);
    pen.fillRect(left, 0, right - left - (right - left > 3), 1);
  });
}

function drawMarks(places) {
  resize(element("marks"), stretches.length, makeMark).forEach((mark, index) => {
    const [stretch, band, cut] = [stretches[index], mark.firstChild, mark.lastChild];
    const look = [stretch.start, endOf(index), stretch.name, colourOf(stretch, places)].join();
    if (mark.look === look) return;
    mark.look = look;
    band.firstChild.textContent = stretch.name;
    band.style.setProperty("--colour", colourOf(stretch, places));
    band.style.width = `${(endOf(index) - stretch.start) * PX_PER_S}px`;
    band.style.left = cut.style.left = `${stretch.start * PX_PER_S}px`;
    cut.ariaValueText = clock(stretch.start);
  });
}

function makeMark(index) {
  const title = "Drag, or use the arrow keys. Delete removes this cut.";
  const cut = make("div", { className: "cut", tabIndex: -1, role: "slider", title, hidden: index === 0 });
  cut.onpointerdown = (down) => {
    const offset = stretches[index].start - timeAt(down);
    let moved = false;
    cut.setPointerCapture(down.pointerId);
    cut.onpointermove = (move) => {
      change(() => moveCut(index, timeAt(move) + offset), { undoable: !moved });
      moved = true;
    };
  };
  cut.onlostpointercapture = () => (cut.onpointermove = null);
  cut.ondblclick = (event) => event.stopPropagation();
  cut.onkeydown = (event) => {
    const nudge = { ArrowLeft: -1, ArrowRight: 1 }[event.key] * (event.shiftKey ? 1 : SHORTEST_S);
    if (nudge) {
      change(() => moveCut(index, stretches[index].start + nudge));
      cut.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === "Delete" || event.key === "Backspace") {
      cut.blur();
      change(() => removeCut(index));
    } else return;
    event.preventDefault();
  };
  const band = make("div", { className: "band", onclick: () => focusRow(index, { moveFilm: false }) }, make("span"));
  return make("div", {}, band, cut);
}

element("reel").style.width = `${Math.max(drive.duration, drive.step) * PX_PER_S}px`;
film.onscroll = drawStills;
film.ondblclick = (event) => {
  change(() => addCut(timeAt(event)));
  focusRow(indexAt(timeAt(event) + SHORTEST_S), { moveFilm: false });
};
film.onwheel = (event) => {
  if (event.ctrlKey) return;
  film.scrollLeft += event.deltaX + event.deltaY;
  event.preventDefault();
};
overview.onclick = (event) => {
  const time = (event.offsetX / overview.clientWidth) * drive.duration;
  focusRow(indexAt(time));
  showOnFilm(time);
};
