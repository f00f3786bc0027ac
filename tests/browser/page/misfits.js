// Draws each of `states`, which come as JSON, and lists what is out of sight, cut off or covered.
async (states) => {
  const { update } = await import("./page/store.js");
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const called = (it) =>
    `${it.getAttribute("class") ?? it.tagName} "${it.textContent.slice(0, 20)}"`;
  const apart = (a, b) =>
    a.right <= b.left + 1 ||
    b.right <= a.left + 1 ||
    a.bottom <= b.top + 1 ||
    b.bottom <= a.top + 1;
  const found = [];
  for (const [name, state] of Object.entries(JSON.parse(states))) {
    update({ state });
    const say = (fault) => found.push(`${innerWidth}x${innerHeight}, ${name}: ${fault}`);
    const { game } = state;
    const wanted = {
      ".hand .card": game.seats[game.seat]?.cards.length ?? 0,
      ".pile": game.result ? 0 : 2,
      ".pot": !game.lives && !game.result ? 1 : 0,
      ".headline": game.result ? 1 : 0,
      ".standings tbody tr": game.final.length,
      ".hint": state.hint ? 1 : 0,
      ...(!game.final.length && { ".plate": game.seats.length }),
    };
    for (const [selector, number] of Object.entries(wanted)) {
      if (all(selector).length !== number) say(`${all(selector).length} of ${selector}`);
    }
    for (const it of all("html, main, .middle, .notes, .controls button, .plate, .piles")) {
      if (it.scrollHeight > it.clientHeight + 1) say(`${called(it)} is too tall`);
      if (it.scrollWidth > it.clientWidth + 1) say(`${called(it)} is too wide`);
    }
    const parts = all(
      "h1, .bar button, .plate, .held .card:not(.back), .doing > *, .pile, .pot, .outcome, .notes, .slot, .points, .controls :is(button, input, p)",
    );
    const boxes = parts.map((it) => it.getBoundingClientRect());
    boxes.forEach((box, n) => {
      const inSight =
        box.left > -1 && box.top > -1 && box.right < innerWidth + 1 && box.bottom < innerHeight + 1;
      if (!inSight) say(`${called(parts[n])} is off the screen`);
      const under = parts.find((_, m) => m < n && !apart(box, boxes[m]));
      if (under) say(`${called(parts[n])} covers ${called(under)}`);
      if (parts[n].matches("button:enabled") && Math.min(box.width, box.height) < 32)
        say(`${called(parts[n])} is too small`);
    });
    for (const hint of all(".hint")) {
      const under = all(".slot, .controls button").find(
        (it) => !apart(it.getBoundingClientRect(), hint.getBoundingClientRect()),
      );
      if (under) say(`the hint covers ${called(under)}`);
    }
    for (const tail of all(".head + .tail")) {
      if (tail.scrollWidth > tail.clientWidth + 1) say(`the end of ${called(tail)} is cut off`);
    }
  }
  return found;
};
