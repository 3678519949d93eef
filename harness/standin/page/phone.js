// Draws each screen that the stand-in sends, and notes in `drawn` where everything was.
const EPHEMERAL = 64, LOADING = 128;
const LOADED = 2;
const socket = new WebSocket(`ws://${location.host}/phone/screen`);
const chat = document.querySelector("#chat");
const drawn = [];

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function relative(seconds) {
  const left = seconds - Date.now() / 1000;
  const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  const [unit, size] = units.find(([, size]) => Math.abs(left) >= size) ?? units[3];
  return new Intl.RelativeTimeFormat("en").format(Math.round(left / size), unit);
}

function line(source) {
  const [, mark, rest] = source.match(/^(#{1,3} |-# )?(.*)$/s);
  const made = element("div", !mark ? "" : mark === "-# " ? "small" : "heading");
  const entity = (character) => `&#${character.codePointAt(0)};`;
  made.innerHTML = rest
    .replace(/<t:(\d+)(:\w)?>/g, (_, seconds) => relative(seconds))
    .replace(/<@\d+>/g, "@Asha")
    .replace(/<@&\d+>/g, "@Players")
    .replace(/<\/([\w ]+):\d+>/g, "/$1")
    .replace(/\\([^\w\s]|_)|[&<]/gu, (whole, escaped) => entity(escaped ?? whole))
    .replace(/\*\*(.+?)\*\*/g, "<b>$1</b>")
    .replace(/__(.+?)__/g, "<u>$1</u>")
    .replace(/\*(.+?)\*/g, "<i>$1</i>")
    .replace(/~~(.+?)~~/g, "<s>$1</s>")
    .replace(/`(.+?)`/g, "<code>$1</code>") || "<br>";
  return made;
}

function text(source) {
  const pieces = source.split(/\n?```\w*\n?/);
  const draw = (piece, at) => (at % 2 ? element("pre", "", piece) : piece && piece.split("\n").map(line));
  return element("div", "", ...pieces.flatMap(draw));
}

function image(src) {
  return Object.assign(new Image(), { src });
}

function attachment(file) {
  return file.content_type.startsWith("image/") ? image(file.url) : element("div", "box", file.filename);
}

function component(part, message) {
  const inside = (part.components ?? []).map((it) => component(it, message));
  const picture = ({ media }) => (media.loading_state === LOADED ? image(media.url) : element("div", "blank"));
  switch (part.type) {
    case 1: return element("div", "row", ...inside);
    case 2: {
      const button = element("button", `style${part.style}`, part.label ?? part.emoji.name);
      button.disabled = Boolean(part.disabled);
      button.dataset.id = part.custom_id ?? "";
      button.onclick = () => socket.send(JSON.stringify({ message: message.id, id: part.custom_id }));
      return button;
    }
    case 9: return element("div", "row", ...inside, component(part.accessory, message));
    case 10: return text(part.content);
    case 11: return Object.assign(picture(part), { width: 85 });
    case 12: return element("div", "", ...part.items.map(picture));
    case 13: return element("div", "box", "A file");
    case 14: return element("hr", "");
    case 17: return element("div", "parts box", ...inside);
    default: return element("div", "menu", part.placeholder ?? "");
  }
}

function article(message) {
  const parts = message.flags & LOADING
    ? [text("Call Break is thinking…")]
    : [
      ...(message.content ? [text(message.content)] : []),
      ...message.attachments.map(attachment),
      ...message.components.map((it) => component(it, message)),
    ];
  const made = element("article", "", element("div", "author", "Call Break"), element("div", "parts", ...parts));
  if (message.flags & EPHEMERAL) {
    made.className = "private";
    const dismiss = element("a", "", "Dismiss message");
    dismiss.onclick = () => socket.send(JSON.stringify({ message: message.id, dismiss: true }));
    made.append(element("div", "only-you", "Only you can see this · ", dismiss));
  }
  return made;
}

function measure() {
  const box = (it) => {
    const { left, top, right, bottom } = it.getBoundingClientRect();
    return { left, top, right, bottom };
  };
  const hand = [...chat.querySelectorAll(".private:has(button) > .parts")].at(-1);
  const buttons = [...chat.querySelectorAll("button")].map((it) => (
    { id: it.dataset.id, enabled: !it.disabled, in_hand: Boolean(hand?.contains(it)), ...box(it) }
  ));
  return { view: box(chat.parentElement), hand: hand ? box(hand) : null, buttons };
}

async function draw(messages) {
  const articles = messages.map(article);
  // Discord knows a picture's size before it loads, so nothing moves when it does.
  const pictures = articles.flatMap((it) => [...it.querySelectorAll("img")]);
  await Promise.allSettled(pictures.map((it) => it.decode()));
  chat.replaceChildren(...articles);
  drawn.push(measure());
}

let drawing = Promise.resolve();
socket.onmessage = (event) => {
  drawing = drawing.then(() => draw(JSON.parse(event.data)));
};
