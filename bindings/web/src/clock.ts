// Turns the time between a display's frames into steps of a sixtieth of a second.

const STEP_MILLISECONDS = 1000 / 60;
const MOST_STEPS = 8; // after a longer wait, as in a hidden tab, time is lost and not caught up

export class Clock {
  /**
   * How far the time is from the last step to the next. It starts in the middle, where the jitter
   * of a 60 Hz display cannot move a step into another frame.
   */
  fraction = 0.5;

  /** Gives the number of steps that are due. */
  advance(milliseconds: number): number {
    const time = this.fraction + (milliseconds > 0 ? milliseconds / STEP_MILLISECONDS : 0);
    this.fraction = time < MOST_STEPS ? time % 1 : 0.5;
    return Math.min(Math.floor(time), MOST_STEPS);
  }
}
