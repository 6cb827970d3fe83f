// The buttons for fewer and more pairs, on the page that starts an experiment.

import { enhanceSteppers } from "../web/stepper.js";

enhanceSteppers(document);
