
// Who you are, and where. Appended to the preview's own module, for its `state` and `dispatch`.
{
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const hint = make("p", { id: "demo-hint", role: "status" });
  const people = make("div", { id: "demo-people", role: "group", ariaLabel: "Play as" });
  const channels = make("select", { id: "demo-channels", ariaLabel: "Channel" });
  ui.viewer.closest("header").after(make("nav", { id: "demo-bar" }, hint, channels, people));
  document.title = "Call Break demo";

  let viewer = null;
  const dueIn = new Map();
  const go = (id, channel = channels.value) => {
    viewer = id;
    dispatch("viewer", { viewer_id: id, channel_id: channel });
  };
  channels.addEventListener("change", () => go(viewer));

  // Each button is made once: a tap is lost if its button is replaced under the finger.
  const buttonOf = ({ id, name }) => document.getElementById(`demo-${id}`) ?? people.appendChild(
    make("button", { id: `demo-${id}`, onclick: () => go(id, dueIn.get(id)) },
      make("b", {}, name), make("small")),
  );
  const drawPeople = (all) => {
    for (const person of all) {
      const button = buttonOf(person);
      button.ariaPressed = String(person.id === viewer);
      button.classList.toggle("due", Boolean(person.due));
      dueIn.set(person.id, person.due?.channel);
      const rank = person.admin ? "admin" : "member";
      button.lastChild.textContent = person.due ? `${rank} · turn` : rank;
    }
  };
  const advice = (all, here) => {
    const me = all.find((person) => person.id === viewer);
    const next = all.find((person) => person.due);
    if (me.due && (me.due.channel ?? here) === here) return `You are ${me.name}. Your turn.`;
    return `You are ${me.name}. Tap ${next ? `${next.name}, whose turn it is` : "a name to switch"}.`;
  };

  const drawn = new Map();
  const ifChanged = (part, value, draw) => {
    const text = JSON.stringify(value);
    if (drawn.get(part) !== text) draw(value);
    drawn.set(part, text);
  };
  const draw = () => {
    requestAnimationFrame(draw);
    const { demo, viewerId, channelId } = state.snapshot ?? {};
    if (demo) {
      viewer = viewerId;
      ifChanged("people", [demo.people, viewer], () => drawPeople(demo.people));
      ifChanged("channels", [demo.channels, channelId, viewer], () => {
        const option = ({ id, name }) => new Option(`# ${name}`, id, false, id === channelId);
        channels.replaceChildren(...demo.channels.map(option));
      });
    }
    const lost = state.closed || ["error", "uncertain"].includes(state.transport.state);
    const refused = state.lastAction?.rejected && !state.pendingAction;
    const text = lost || refused ? ui.action.textContent : demo && advice(demo.people, channelId);
    if (text) ifChanged("hint", text, () => { hint.textContent = text; });
  };
  draw();
}
