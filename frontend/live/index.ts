/** The widget that `draw.live()` gives. */

import { smallWidget } from "../small-widget";
import { createDealer } from "./dealer";

export default smallWidget(
  "_live",
  { "aria-label": "Live dealer", "data-live": true },
  createDealer,
);
