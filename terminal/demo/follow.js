
// The preview loses its place each time a picture is replaced. Stay at the buttons of the hand
// being played, or else at the foot of the channel, unless the reader has scrolled away.
{
  const timeline = document.getElementById("channel-timeline");
  const foot = () => timeline.scrollHeight - timeline.clientHeight;
  let following = true;
  let readerUntil = 0;
  let place = null;
  let due = null;
  let hand = null;
  const byReader = () => { readerUntil = performance.now() + 400; };
  for (const name of ["wheel", "touchmove", "keydown"]) {
    timeline.addEventListener(name, byReader, { passive: true });
  }
  // A press on the timeline itself is a press on its scroll bar.
  timeline.addEventListener("pointerdown", (event) => {
    if (event.target === timeline) following = false;
  });
  timeline.addEventListener("click", (event) => {
    if (!event.target.closest("button")) return;
    following = true;
    // Any tap but a move may be answered at the foot.
    if (event.target.closest("[data-message-id]")?.dataset.messageId !== due) hand = null;
  }, { capture: true });
  timeline.addEventListener("scroll", () => {
    if (performance.now() < readerUntil) following = foot() - timeline.scrollTop < 2;
  });
  const notice = ({ demo, viewerId, channelId }) => {
    if (place !== `${viewerId} ${channelId}`) {
      place = `${viewerId} ${channelId}`;
      [following, readerUntil, due, hand] = [true, 0, null, null];
    }
    const asking = demo.people.find((person) => person.id === viewerId).due?.hand;
    if (asking && asking !== due) hand = asking;
    due = asking ?? null;
  };
  const wanted = () => {
    const message = hand && timeline.querySelector(`[data-message-id="${hand}"]`);
    if (!message) return foot();
    const below = message.getBoundingClientRect().bottom - timeline.getBoundingClientRect().bottom;
    return timeline.scrollTop + below;
  };
  const follow = () => {
    requestAnimationFrame(follow);
    if (state.snapshot) notice(state.snapshot);
    if (["run_command", "send_message"].includes(state.pendingAction?.kind)) {
      [following, hand] = [true, null];
    }
    if (following && performance.now() >= readerUntil) timeline.scrollTop = wanted();
  };
  follow();
}
