/** The widget `ForecastQuiz`. */

import { smallWidget } from "../small-widget";
import { createQuiz } from "./quiz";

export default smallWidget(
  "_shown",
  { "aria-label": "Forecast quiz", "data-quiz": true },
  createQuiz,
);
