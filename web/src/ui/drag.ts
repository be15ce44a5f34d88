type Handlers = Record<
  "onPointerDown" | "onPointerMove",
  (event: PointerEvent & { currentTarget: SVGCircleElement }) => void
>;

/** Where a pointer is, in the units of the drawing that holds `element`. */
function pointIn(element: SVGGraphicsElement, event: MouseEvent): DOMPoint {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM()?.inverse());
}

/** Makes a handle in a drawing follow a mouse or a finger. */
export function draggable(onDrag: (point: DOMPoint) => void): Handlers {
  return {
    onPointerDown: (event) => event.currentTarget.setPointerCapture(event.pointerId),
    onPointerMove: (event) => {
      if (event.currentTarget.hasPointerCapture(event.pointerId)) onDrag(pointIn(event.currentTarget, event));
    },
  };
}
