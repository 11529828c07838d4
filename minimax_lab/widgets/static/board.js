// The play board. Python sends a reel of scenes (see scenes.py); we show them in turn.
const BEAR = `<svg viewBox="0 0 40 36" aria-hidden="true"><g fill="#C08A4E"><circle cx="8" cy="8" r="7"/>
<circle cx="32" cy="8" r="7"/><ellipse cx="20" cy="21" rx="16" ry="14"/></g>
<ellipse cx="20" cy="26" rx="7" ry="6" fill="#FBEBD0"/><g fill="#1A1A1A"><circle cx="13" cy="17" r="2"/>
<circle cx="27" cy="17" r="2"/><ellipse cx="20" cy="24" rx="3" ry="2.2"/></g></svg>`;

const BOARDS = {
  nim(scene, piece) {
    const bin = (bears, index) => {
      const pieces = bears.map(({ move, label }) => Object.assign(piece("mml-bear", move, label), { innerHTML: BEAR }));
      const stack = element("div", "mml-bin", ...pieces);
      stack.style.width = `${46 * Math.max(1, Math.ceil(bears.length / 7))}px`;
      return element("div", "", stack, `bin ${index + 1}`);
    };
    return element("div", "mml-nim", ...scene.bins.map(bin));
  },

  grid(scene, piece) {
    const cell = ({ mark, move, label, last }) => piece(`mml-cell mml-${mark}${last ? " mml-last" : ""}`, move, label, mark);
    const grid = element("div", "mml-grid", ...scene.cells.map(cell));
    grid.style.gridTemplateColumns = `repeat(${scene.columns}, auto)`;
    return grid;
  },

  drops(scene, piece) {
    const grid = BOARDS.grid(scene, piece);
    grid.classList.add("mml-drops");
    grid.append(...Array.from({ length: scene.columns }, (_, index) => element("span", "", String(index + 1))));
    return grid;
  },

  // MAX sows towards its store on the right: along the top if clockwise, else along the bottom.
  sowing(scene, piece) {
    const holes = scene.pits.length / 2 - 1;
    const board = element("div", "mml-sowing");
    const put = (child, area) => {
      child.style.gridArea = area;
      board.append(child);
    };
    scene.pits.forEach((seeds, pit) => {
      const ours = pit <= holes;
      const top = ours === scene.clockwise;
      const [side, hole] = ours ? ["MAX", pit + 1] : ["MIN", pit - holes];
      const store = hole > holes;
      const column = ours ? hole + 1 : holes + 2 - hole;
      const classes = `mml-pit mml-${side}${store ? " mml-store" : ""}${pit === scene.active ? " mml-last" : ""}`;
      const label = store ? `${side} store` : `${side} hole ${hole}`;
      put(piece(classes, scene.moves[pit], label, String(seeds)), store ? `2 / ${column} / 4` : `${top ? 2 : 3} / ${column}`);
      put(element("span", "", store ? side : String(hole)), `${top ? 1 : 4} / ${column}`);
    });
    return board;
  },

  text: (scene) => element("pre", "mml-text", scene.text),
};

export default {
  render({ model, el }) {
    const table = element("div", "mml-table");
    const words = element("div", "mml-sentence");
    words.setAttribute("aria-live", "polite");
    const skip = button("Skip", "Skip the animation", () => run(Infinity));
    const root = element("div", "mml mml-board", table, element("div", "mml-controls", words, skip));
    root.tabIndex = -1;
    ownKeys(root, {});
    let timer, at;

    const send = (move) => model.send({ move, serial: model.get("reel").serial });
    const piece = (className, move, label, text = "") => {
      const made = button(text, label, () => send(move));
      made.className = className;
      made.disabled = move === null || move === undefined;
      return made;
    };

    function run(from) {
      clearTimeout(timer);
      const { scenes } = model.get("reel");
      at = Math.min(from, scenes.length - 1);
      const scene = scenes[at];
      const buttons = (scene.buttons ?? []).map((label, move) => button(label, label, () => send(move)));
      if (table.contains(document.activeElement)) root.focus({ preventScroll: true });
      table.replaceChildren(BOARDS[scene.kind](scene, piece), element("div", "mml-moves", ...buttons));
      table.style.minHeight = `${table.offsetHeight}px`; // so that the page does not jump as bins empty
      words.textContent = scene.words;
      skip.hidden = scenes.length - at < 3;
      if (at < scenes.length - 1) timer = setTimeout(() => run(at + 1), scene.ms);
    }

    el.append(root);
    run(0);
    model.on("change:reel", () => run(model.get("reel").resume ? at : 0));
    return () => clearTimeout(timer);
  },
};
