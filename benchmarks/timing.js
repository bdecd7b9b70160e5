// Clicks a button, and times the first change of an attribute and the frame that paints it.
async ({ button, watched, attribute }) => {
  // Start at a random point of a frame, as a person does.
  await new Promise((go) => setTimeout(go, 300 + 17 * Math.random()));
  const changed = new Promise((done) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      done(performance.now());
    });
    observer.observe(document.querySelector(watched), { attributeFilter: [attribute] });
  });
  let frames = 0;
  const counting = requestAnimationFrame(() => frames++);
  const start = performance.now();
  document.querySelector(button).click();
  const changedAt = await changed;
  cancelAnimationFrame(counting);
  // A message posted from a frame callback arrives once that frame has been laid out and painted.
  await new Promise((done) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = done;
    requestAnimationFrame(() => channel.port2.postMessage(0));
  });
  return { changed: changedAt - start, painted: performance.now() - start, late: frames };
};
