// The live picture, with corners that can be dragged or moved by the arrow keys.

import { film, pause } from "../api.js";
import { fill, svg } from "../dom.js";

const WIDTH = 1000;
const FRAME_GAP_MS = 400;
const RETRY_MS = 2000;
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `onTrouble` gets each refusal, and null once pictures come again. */
export function viewfinder(path, signal, onTrouble) {
  const [image, overlay] = [svg("image", { width: WIDTH }), svg("g")];
  const element = svg("svg.picture.viewfinder", { viewBox: `0 0 ${WIDTH} 750`, role: "group", "aria-label": "The camera’s picture" }, image, overlay);
  let height = 750;
  let corners = [];
  let redraw = () => {};

  function again(response, picture) {
    height = (WIDTH * picture.naturalHeight) / picture.naturalWidth;
    element.setAttribute("viewBox", `0 0 ${WIDTH} ${height}`);
    image.setAttribute("height", height);
    onTrouble(null);
    redraw();
    return !signal.aborted && !document.hidden;
  }

  async function run() {
    while (!signal.aborted) {
      if (!document.hidden) await film(image, path, FRAME_GAP_MS, again).catch((error) => signal.aborted || onTrouble(error));
      await pause(RETRY_MS);
    }
  }

  function handle(at) {
    const move = (x, y) => {
      corners[at] = [x, y].map((along) => Math.min(Math.max(along, 0), 1));
      redraw();
    };
    const place = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM().inverse());
    let grip;
    const onpointerdown = (event) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      grip = [place(event).x / WIDTH - corners[at][0], place(event).y / height - corners[at][1]];
    };
    const onpointermove = (event) => grip && move(place(event).x / WIDTH - grip[0], place(event).y / height - grip[1]);
    const onkeydown = (event) => {
      if (!NUDGES[event.key]) return;
      event.preventDefault();
      move(...NUDGES[event.key].map((way, axis) => corners[at][axis] + way * (event.shiftKey ? 0.02 : 0.002)));
    };
    return svg(
      "g.handle",
      { tabindex: 0, role: "button", "aria-label": `Corner ${at + 1}: drag it, or use the arrow keys`, onpointerdown, onpointermove, onkeydown, onlostpointercapture: () => (grip = null) },
      svg("circle", { r: 20 }),
      svg("text", { "font-size": 18 }, String(at + 1)),
    );
  }

  run();
  return {
    element,
    corners: () => corners,
    /** Corners are fractions of the frame. */
    outline(given, kind = "polygon") {
      corners = [...given];
      const [shape, handles] = [svg(kind), corners.map((_, at) => handle(at))];
      redraw = () => {
        const points = corners.map(([x, y]) => [x * WIDTH, y * height]);
        shape.setAttribute("points", points.join(" "));
        const fingerSized = 1 / (element.getScreenCTM()?.a || 1);
        handles.forEach((one, at) => one.setAttribute("transform", `translate(${points[at]}) scale(${fingerSized})`));
      };
      fill(overlay, shape, handles);
      redraw();
    },
  };
}
