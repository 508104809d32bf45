// Shows the library's picture, lets its parts glide, and passes on what is clicked.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const key = (part) => part.dataset.piece ?? "lift";

export class Board {
  /** `onPick({ move, piece })` gets what a part stands for. A swap's first half has no move. */
  constructor(element, onPick) {
    this.element = element;
    const pick = (event) => {
      const part = event.target.closest("[data-move], [data-put-back], [data-take]");
      if (!part) return;
      event.preventDefault();
      const { move, piece } = part.dataset;
      onPick({ move, piece: piece && +piece });
    };
    element.addEventListener("click", pick);
    element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") pick(event);
    });
  }

  // --8<-- [start:show]
  show(svg) {
    const movable = () => [...this.element.querySelectorAll("[data-piece], [data-part=lift]")];
    const before = new Map(movable().map((part) => [key(part), part.getAttribute("transform")]));
    this.element.innerHTML = svg; // The library has escaped every name in it.
    for (const part of stillness.matches ? [] : movable()) {
      const [from, to] = [before.get(key(part)), part.getAttribute("transform")];
      if (from && from !== to) {
        part.animate({ transform: [from, to] }, { duration: 450, easing: "ease-in-out" });
      }
    }
  }
  // --8<-- [end:show]
}
