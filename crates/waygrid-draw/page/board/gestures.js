// Pans and zooms a view by mouse, wheel and touch.

/** @import { Pair } from "./types.js" */
/** @import { BoardView } from "./view.js" */

/** A press that moves no further than this, in CSS pixels, is a tap. A finger slides as it lands. */
const TAP_SLOP = 12;

/**
 * @param {BoardView} view
 * @param {(press: PointerEvent) => boolean} [isForPanning] Whether a press may begin a drag. Two fingers always do.
 */
export function enablePanAndZoom(view, isForPanning = () => true) {
  const { canvas } = view;
  /** @type {Map<number, Pair>} Where each finger or button that is down was last. */
  const pointers = new Map();
  let [dragging, mayDrag] = [false, false];
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, view.pointOf(event));
    [dragging, mayDrag] = [pointers.size > 1, isForPanning(event)];
  });
  canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    const [x, y] = view.pointOf(event);
    const last = pointers.get(event.pointerId);
    if (!last) return;
    dragging ||= mayDrag && Math.hypot(x - last[0], y - last[1]) > TAP_SLOP * view.camera.ratio;
    if (!dragging) return void (mayDrag || pointers.set(event.pointerId, [x, y]));
    const other = [...pointers.values()].find((point) => point !== last);
    pointers.set(event.pointerId, [x, y]);
    if (!other) return view.moveCamera((camera) => camera.pan(x - last[0], y - last[1]));
    const [before, now] = [last, [x, y]].map((point) => Math.hypot(point[0] - other[0], point[1] - other[1]));
    view.moveCamera((camera) => camera.zoomBy(now / Math.max(1, before), other));
  });
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const factor = Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002));
    view.moveCamera((camera) => camera.zoomBy(factor, view.pointOf(event)));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
